#pragma once

#include "mapgen/map/map.hpp"

// Conversions between our coordinates and each game's. All of them keep neighbouring tiles adjacent.
namespace mapgen::games {

/// A world of hexes with x and y swapped: pointy-top ones become flat-top, and the other way round. North is
/// then on the left. It does not wrap.
Map transposed(const Map& map);

/// Civilization V and VII: pointy-top, with row 0 in the south and odd rows shifted east.
struct CivPlots {
  int width = 0;
  int height = 0;  ///< the game's

  /// Flipping a map of even height turns its odd rows into even ones. To correct that, a wrapping map shifts
  /// every other row, and a flat map gains a row in the south.
  explicit CivPlots(const Grid& grid)
      : width(grid.width()), height(grid.wrapsX() ? grid.height() : grid.height() | 1) {}

  Coord of(Coord ours) const {
    return {height % 2 == 0 ? (ours.x + ours.y % 2) % width : ours.x, height - 1 - ours.y};
  }
  int indexOf(Coord ours) const { return of(ours).y * width + of(ours).x; }
};

/// The game calls water of this many tiles or fewer a lake, and has no terrain for one.
inline constexpr int kCiv5LakeTiles = 9;

/// Civilization VII's units of height and rain.
inline constexpr int kCiv7ShoreHeight = 200;
inline constexpr int kCiv7MetresPerUnit = 3;
inline constexpr int kCiv7MmPerRainUnit = 10;

/// Freeciv's native coordinates. On ISO|HEX, each of our rows is two of its own: the even columns, and then
/// the odd ones.
constexpr Coord freecivPlace(Shape shape, Coord ours) {
  return shape == Shape::hexFlat ? Coord{ours.x / 2, 2 * ours.y + ours.x % 2} : ours;
}
constexpr Coord fromFreecivPlace(Shape shape, Coord native) {
  return shape == Shape::hexFlat ? Coord{2 * native.x + native.y % 2, native.y / 2} : native;
}

/// Unciv's axial position, from its column (east is +) and row (north is +). Odd columns lie further north.
constexpr Coord uncivPosition(int column, int row) {
  const int level = 2 * row + (column & 1);
  return {(level - column) / 2, (level + column) / 2};
}
/// The column and row of a position.
constexpr Coord uncivColumnAndRow(Coord position) {
  return {position.y - position.x, (position.x + position.y) >> 1};
}

/// The nation of a starting location that anyone may draw.
inline constexpr std::string_view kUncivAnyone = "Spectator";

/// The flags of a tile for rivers on its sides 0, 1 and 2: SE, S and SW.
inline constexpr std::array<std::string_view, 3> kUncivRiverKeys{"hasBottomRightRiver", "hasBottomRiver",
                                                                 "hasBottomLeftRiver"};

/// A tile's flags in a .Civ5Map. The first three bits are rivers on its sides 0, 1 and 2: E, SE and SW.
struct Civ5Flags {
  static constexpr int kOwnSides = 3;
  /// Bits 3 to 5 say that these flow south, north-east and north-west, which is clockwise but for the second.
  static constexpr int kFlowShift = 3;
  static constexpr int kAnticlockwise = 0b010;
  static constexpr int kPlayerStart = 0x40;
  static constexpr int kCityStateStart = 0x80;
};

}  // namespace mapgen::games
