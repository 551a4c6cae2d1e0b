#include "render/poster/label_styles.hpp"

#include <array>

namespace mapgen::poster {
// A namespace of its own keeps the table's short names from the rest of the folder.
namespace styles {
namespace {

using enum places::PlaceKind;
using enum Placing;
using enum Face;

constexpr InkPair kLandInk{rgb(0x241a12), rgb(0xfff8e6)};
constexpr InkPair kWaterInk{rgb(0x0c3562), rgb(0xcfeafb)};
constexpr InkPair kRockInk{rgb(0x33190a), rgb(0xfbe9d0)};
constexpr InkPair kSandInk{rgb(0x63380e), rgb(0xfbe9c0)};
constexpr InkPair kLeafInk{rgb(0x12331a), rgb(0xe9f6cf)};
constexpr InkPair kWonderInk{rgb(0x6e1616), rgb(0xffe39a)};

// clang-format off
//                                   kind       placing          face, size, spacing, capitals  most growth span fit
constexpr LabelStyle kWonderStyle   {wonder,    beside,         {italic,  10.5, 0.02, false}, 10.5, 0,    0,   0,    kWonderInk};
constexpr LabelStyle kProvinceStyle {province,  acrossOrBeside, {serif,   8.5,  0.16, true},  24,   1.15, 22,  0.55, kLandInk};
constexpr LabelStyle kContinentStyle{continent, across,         {serif,   13,   0.6,  true},  44,   1.4,  60,  0.7,  kLandInk};
constexpr LabelStyle kOceanStyle    {ocean,     across,         {italic,  12,   0.45, true},  30,   0.9,  60,  0.85, kWaterInk};
constexpr LabelStyle kSeaStyle      {sea,       across,         {italic,  10.5, 0.18, false}, 22,   1.05, 45,  0.7,  kWaterInk};
constexpr LabelStyle kRangeStyle    {range,     along,          {serif,   9.5,  0.2,  true},  16,   1.2,  45,  0.45, kRockInk};
constexpr LabelStyle kRiverStyle    {river,     alongside,      {italic,  10.5, 0.08, false}, 13,   1.5,  32,  0,    kWaterInk};
constexpr LabelStyle kIslandStyle   {island,    acrossOrBeside, {serif,   10.5, 0.1,  false}, 20,   1.35, 27,  0.75, kLandInk};
constexpr LabelStyle kRegionStyle   {region,    acrossOrBeside, {serif,   9.5,  0.25, true},  18,   1.15, 20,  0.5,  kRockInk};
constexpr LabelStyle kGulfStyle     {gulf,      acrossOrBeside, {italic,  10,   0.05, false}, 15,   1.3,  34,  0.5,  kWaterInk};
constexpr LabelStyle kDesertStyle   {desert,    across,         {italic,  10,   0.22, false}, 19,   1.3,  42,  0.55, kSandInk};
constexpr LabelStyle kLakeStyle     {lake,      acrossOrBeside, {italic,  10,   0.02, false}, 15,   1.3,  24,  0.8,  kWaterInk};
constexpr LabelStyle kStraitStyle   {strait,    acrossOrBeside, {italic,  10,   0.02, false}, 11,   1.2,  20,  0.3,  kWaterInk};
constexpr LabelStyle kForestStyle   {forest,    across,         {italic,  10,   0.12, false}, 17,   1.15, 55,  0.6,  kLeafInk};
constexpr LabelStyle kPeakStyle     {peak,      beside,         {serif,   9,    0.02, false}, 9,    0,    0,   0,    kLandInk, 4};
constexpr LabelStyle kCapeStyle     {cape,      beside,         {serif,   9,    0.02, false}, 9,    0,    0,   0,    kLandInk, 6};
// clang-format on

}  // namespace
}  // namespace styles

std::span<const LabelStyle> labelStyles(bool ofProvinces) {
  using namespace styles;
  static constexpr std::array kPhysical{kWonderStyle, kContinentStyle, kOceanStyle,  kSeaStyle,  kRangeStyle,
                                        kRegionStyle, kIslandStyle,    kRiverStyle,  kGulfStyle, kDesertStyle,
                                        kLakeStyle,   kStraitStyle,    kForestStyle, kPeakStyle, kCapeStyle};
  static constexpr std::array kPolitical{kProvinceStyle, kWonderStyle, kOceanStyle, kSeaStyle,
                                         kGulfStyle,     kStraitStyle, kRiverStyle};
  if (ofProvinces) return kPolitical;
  return kPhysical;
}

}  // namespace mapgen::poster
