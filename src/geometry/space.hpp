#pragma once

#include "core/math.hpp"
#include "mapgen/geometry/grid.hpp"

namespace mapgen {

/// The rectangle that a map covers, in tile widths, and which of its sides join.
struct Space {
  Vec2 extent;
  bool wrapsX = false;
  bool wrapsY = false;
  double south = -90;  ///< the latitudes that it spans; see latitudeAt()
  double north = 90;

  Space() = default;
  explicit Space(const Grid& grid) : extent(grid.extent()), wrapsX(grid.wrapsX()), wrapsY(grid.wrapsY()) {}

  double area() const { return extent.x * extent.y; }
  Vec2 centre() const { return extent * 0.5; }

  /// The shortest way from one position in the rectangle to another.
  Vec2 offset(Vec2 from, Vec2 to) const {
    return {shortest(to.x - from.x, extent.x, wrapsX), shortest(to.y - from.y, extent.y, wrapsY)};
  }
  double distance(Vec2 from, Vec2 to) const { return length(offset(from, to)); }

  /// Brings a position back into the rectangle along the sides that join.
  Vec2 wrapped(Vec2 position) const {
    if (wrapsX && (position.x < 0 || position.x >= extent.x))
      position.x -= extent.x * std::floor(position.x / extent.x);
    if (wrapsY && (position.y < 0 || position.y >= extent.y))
      position.y -= extent.y * std::floor(position.y / extent.y);
    return position;
  }
  bool contains(Vec2 position) const {
    return position.x >= 0 && position.y >= 0 && position.x < extent.x && position.y < extent.y;
  }

 private:
  static double shortest(double delta, double period, bool wraps) {
    if (!wraps) return delta;
    return delta > period / 2 ? delta - period : delta < -period / 2 ? delta + period : delta;
  }
};

/// The direction at an angle in turns, clockwise from the east.
inline Vec2 unitVector(double turns) { return {cosTurns(turns), sinTurns(turns)}; }

}  // namespace mapgen
