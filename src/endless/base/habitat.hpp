#pragma once

#include <array>

#include "endless/base/cell.hpp"
#include "preset/fields.hpp"

namespace mapgen::endless {

/// Height, moisture, settlement, road and wall at one spot.
using Conditions = std::array<double, 5>;

/// Indexes into Conditions, and into the ranges of a Habitat.
namespace condition {
inline constexpr int kHeight = 0, kMoisture = 1, kSettlement = 2, kRoad = 3, kWall = 4;
}  // namespace condition

/// A slot is a position on a tile: one of its sides (0 to 3), its corners clockwise from the north-west, or
/// its middle. Tiles that share a side or corner read the same there.
inline constexpr int kFirstCornerSlot = 4;
inline constexpr int kMiddleSlot = 8;
inline constexpr int kSlots = 9;

/// The patch must hold the tile's eight neighbours, unless the slot is the middle.
Conditions conditionsAt(const BasePatch& base, Point at, int slot);

/// The ranges of height, moisture and so on in which something belongs. A preset calls this "where".
struct Habitat {
  static constexpr std::array<Interval, 5> kAnywhere{{{-1, 1}, {-1, 1}, {0, 1}, {0, 1}, {0, 1}}};

  std::array<Interval, 5> ranges = kAnywhere;
  double softness = 0;

  bool isAnywhere() const;
  bool minds(int property) const;
  bool mindsTowns() const {
    return minds(condition::kSettlement) || minds(condition::kRoad) || minds(condition::kWall);
  }
  bool needsRoad() const { return ranges[condition::kRoad].low > 0; }
  bool needsWall() const { return ranges[condition::kWall].low > 0; }
  bool holds(const Conditions& conditions) const {
    const auto meets = [&](int property) { return ranges[property].contains(conditions[property]); };
    return meets(condition::kRoad) && meets(condition::kSettlement) && meets(condition::kMoisture) &&
           meets(condition::kHeight) && meets(condition::kWall);
  }
  /// How often a weight is halved here: never inside the ranges, and in step with the distance outside them,
  /// so that the nearest habitat wins even where none fits. Without softness it is kBanned outside.
  double halvings(const Conditions& conditions) const;
  static constexpr double kBanned = 1e6;
};

/// The conditions as materials meet them where rivers are drawn: in a river, the height is that of shallow
/// water.
Conditions floodedAt(const BasePatch& base, Point at, int slot);

/// 2 to the power of -count, in steps of a sixteenth, and 0 beyond 64.
double halved(double count);

/// Describes the ranges without the softness.
void describeRanges(Fields& fields, Habitat& habitat);
void describe(Fields& fields, Habitat& habitat);

}  // namespace mapgen::endless
