#pragma once

#include "endless/area.hpp"

namespace mapgen::endless {

/// Base properties are kept in thousandths.
inline constexpr int kBaseScale = 1000;

inline std::int16_t toThousandths(double value) {
  return static_cast<std::int16_t>(roundToInt(value * kBaseScale));
}

/// Whether the plan wants a tile to block or to be walkable.
enum class Footing : std::uint8_t {
  any,
  closed,  ///< ground that blocks
  open,    ///< ground that does not block, though a house or a boulder may stand on it
  kept,    ///< a road, trail or site: nothing on it blocks
};

struct BaseCell {
  std::int16_t height = 0;
  std::int16_t moisture = 0;
  std::int16_t settlement = 0;
  std::uint8_t roads = 0;  ///< bit s is set where a road's course leaves by side s
  std::uint8_t walls = 0;  ///< the same for a town's wall
  std::uint8_t river = 0;  ///< bit c is set where corner c, clockwise from the north-west, lies in a river
  Footing footing = Footing::any;
  std::uint16_t building = 0;  ///< the index of the tile of a building that stands here, plus 1; 0 for none
  bool operator==(const BaseCell&) const = default;
};

using BasePatch = Patch<BaseCell>;

/// From a tile to each of its corners, clockwise from the north-west. A corner has the place of the tile
/// south-east of it.
inline constexpr std::array<Point, 4> kCornerPlaces{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
/// From a tile to the north-west one of the four tiles around each of its corners.
inline constexpr std::array<Point, 4> kAroundCorner{{{-1, -1}, {0, -1}, {0, 0}, {-1, 0}}};

}  // namespace mapgen::endless
