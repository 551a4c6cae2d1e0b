#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "mapgen/core/id.hpp"

namespace mapgen::world {

/// Indexes Tables::regions, to which a layout may add.
enum class Region : std::int8_t { none = -1, homelands, distantLands };
inline constexpr std::array<std::string_view, 2> kRegionNames{"homelands", "distant_lands"};

enum class Relief : std::uint8_t { flat, hills, mountain, volcano };
inline constexpr std::array<std::string_view, 4> kReliefNames{"flat", "hills", "mountain", "volcano"};
constexpr bool isPeak(Relief relief) { return relief == Relief::mountain || relief == Relief::volcano; }

/// Rows of the preset's tables.
using TerrainId = Id<struct TerrainTag>;
using FeatureId = Id<struct FeatureTag>;
using ResourceId = Id<struct ResourceTag>;

inline constexpr std::int8_t kNoRiver = -1;

/// More steps than any habitat can ask about.
inline constexpr std::uint8_t kFarSteps = 32;

/// All that is on one tile. Its yields, weight and passability follow from this and the tables alone.
struct Tile {
  TerrainId terrain;
  FeatureId feature;
  ResourceId resource;
  std::int32_t elevationMetres = 0;
  std::int32_t temperatureTenths = 0;  ///< tenths of a degree Celsius
  std::int32_t rainfallMm = 0;         ///< a year
  std::int32_t flow = 0;               ///< the runoff of all tiles upstream, in mm a year times tiles
  // The rows of the preset's layout that it lies in, as indexes of Tables::layoutPlaces, or -1.
  std::int16_t layoutArea = -1;   ///< a land or a sea
  std::int16_t layoutPatch = -1;  ///< a patch of terrain
  std::int16_t layoutLine = -1;   ///< a range or a river
  Relief relief = Relief::flat;
  Region region = Region::none;     ///< of land, lakes and coast; none in the ocean, or if a layout says so
  std::int8_t river = kNoRiver;     ///< the direction downstream
  std::uint8_t riverEdges = 0;      ///< bit d: a river runs along side d
  std::uint8_t riverClockwise = 0;  ///< bit d: and flows from this tile's corner d to its corner d + 1
  std::int8_t climate = -1;         ///< indexes kKoppenClasses; -1 on water
  bool navigable = false;
  bool road = false;
  bool blocked = false;  ///< by an obstacle
  // These follow from the tile's neighbours; see markShores().
  bool besideSea = false;
  bool freshWater = false;  ///< a river or lake is on it or beside it

  std::uint8_t stepsToSea = kFarSteps;
  std::uint8_t stepsToVolcano = kFarSteps;

  /// A river runs through it, or along one of its sides.
  bool onRiver() const { return river != kNoRiver || riverEdges != 0; }
  bool operator==(const Tile&) const = default;
};

}  // namespace mapgen::world
