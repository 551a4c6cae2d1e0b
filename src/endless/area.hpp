#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "core/math.hpp"
#include "core/noise.hpp"
#include "mapgen/endless/road_map.hpp"
#include "mapgen/geometry/vec2.hpp"

namespace mapgen::endless {

/// A place on the plane. 64 bits wide, so that margins around the last 32-bit coordinate cannot overflow.
using Point = WorldPoint;

/// Sides run clockwise from east, as directions do on a square Grid.
inline constexpr int kSides = 4;
inline constexpr int kEast = 0, kSouth = 1, kWest = 2, kNorth = 3;
inline constexpr std::array<Point, kSides> kSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
inline constexpr std::array<std::string_view, kSides> kSideNames{"east", "south", "west", "north"};
constexpr int oppositeSide(int side) { return side ^ 2; }

inline Vec2 offsetOf(Point at, Point from) {
  return {static_cast<double>(at.x - from.x), static_cast<double>(at.y - from.y)};
}
inline double noiseAt(const Noise& noise, Point at) {
  return noise.at(static_cast<double>(at.x), static_cast<double>(at.y));
}
inline std::int64_t stepsBetween(Point a, Point b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }
/// The side of `from` that faces `to`, along the axis on which the two lie further apart.
inline int sideTowards(Point from, Point to) {
  if (std::abs(to.x - from.x) >= std::abs(to.y - from.y)) return to.x > from.x ? kEast : kWest;
  return to.y > from.y ? kSouth : kNorth;
}
inline Point stepTowards(Point from, Point to) {
  return from == to ? to : from + kSteps[sideTowards(from, to)];
}

/// A rectangle of tiles.
struct Area {
  std::int64_t x = 0;
  std::int64_t y = 0;
  int width = 0;
  int height = 0;
  bool operator==(const Area&) const = default;

  static Area around(Point middle, int margin) { return Area{middle.x, middle.y, 1, 1}.grown(margin); }
  /// One square of a lattice whose squares have this side.
  static Area ofSquare(Point square, int side) { return {square.x * side, square.y * side, side, side}; }
  /// The smallest area that holds both points.
  static Area spanning(Point a, Point b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), static_cast<int>(std::abs(a.x - b.x)) + 1,
            static_cast<int>(std::abs(a.y - b.y)) + 1};
  }

  /// Its north-west tile.
  Point corner() const { return {x, y}; }
  std::int64_t right() const { return x + width; }
  std::int64_t bottom() const { return y + height; }
  int count() const { return width * height; }
  bool contains(Point at) const { return at.x >= x && at.x < right() && at.y >= y && at.y < bottom(); }
  bool covers(const Area& other) const { return within(other) == other; }
  /// Its tile that is nearest to a place.
  Point nearestTo(Point at) const {
    return {std::clamp(at.x, x, right() - 1), std::clamp(at.y, y, bottom() - 1)};
  }
  /// Tiles count in rows from the top.
  int indexOf(Point at) const { return static_cast<int>((at.y - y) * width + (at.x - x)); }
  Point pointAt(int index) const { return {x + index % width, y + index / width}; }
  Area grown(int margin) const { return {x - margin, y - margin, width + 2 * margin, height + 2 * margin}; }

  /// The tiles of some squares of a lattice, which this area gives in the lattice's own coordinates.
  Area tilesOfSquares(int side) const { return {x * side, y * side, width * side, height * side}; }
  /// The part that this area shares with another.
  Area within(const Area& other) const {
    const Point low{std::max(x, other.x), std::max(y, other.y)};
    const Point high{std::min(right(), other.right()), std::min(bottom(), other.bottom())};
    if (high.x <= low.x || high.y <= low.y) return {};
    return {low.x, low.y, static_cast<int>(high.x - low.x), static_cast<int>(high.y - low.y)};
  }

  bool touches(const Area& other) const { return within(other).width > 0; }

  /// The smallest area that holds both. An empty one adds nothing.
  Area joinedWith(const Area& other) const {
    if (width == 0) return other;
    return spanning({std::min(x, other.x), std::min(y, other.y)},
                    {std::max(right(), other.right()) - 1, std::max(bottom(), other.bottom()) - 1});
  }

  /// The squares of a lattice that this area touches, in the lattice's own coordinates.
  Area squares(int side, int offset = 0) const {
    const auto index = [&](std::int64_t at) { return floorDiv<std::int64_t>(at - offset, side); };
    return {index(x), index(y), static_cast<int>(index(right() - 1) - index(x)) + 1,
            static_cast<int>(index(bottom() - 1) - index(y)) + 1};
  }

  template <class Visit>
  void forEach(const Visit& visit) const {
    for (Point at{x, y}; at.y < bottom(); ++at.y) {
      for (at.x = x; at.x < right(); ++at.x) visit(at);
    }
  }

  template <class Test>
  bool allOf(const Test& test) const {
    for (int index = 0; index < count(); ++index) {
      if (!test(pointAt(index))) return false;
    }
    return true;
  }

  template <class Test>
  std::vector<Point> pointsWhere(const Test& test) const {
    std::vector<Point> points;
    forEach([&](Point at) {
      if (test(at)) points.push_back(at);
    });
    return points;
  }
};

/// One value for each tile of an area.
template <class T>
struct Patch {
  Area area;
  std::vector<T> values;

  Patch() = default;
  explicit Patch(const Area& covered, const T& value = T())
      : area(covered), values(static_cast<std::size_t>(covered.count()), value) {}
  bool operator==(const Patch&) const = default;

  T& operator[](Point at) { return values[area.indexOf(at)]; }
  const T& operator[](Point at) const { return values[area.indexOf(at)]; }

  /// Sets whatever part of an area lies in this patch.
  void fill(const Area& part, const T& value) {
    part.within(area).forEach([&](Point at) { (*this)[at] = value; });
  }

  /// A copy of a part of it.
  Patch cut(const Area& part) const {
    Patch copy(part);
    copy.paste(*this);
    return copy;
  }

  /// Copies whatever part of another patch overlaps this one.
  void paste(const Patch& source) {
    const Area shared = area.within(source.area);
    for (std::int64_t y = shared.y; y < shared.bottom(); ++y) {
      std::copy_n(&source[{shared.x, y}], shared.width, &(*this)[{shared.x, y}]);
    }
  }
};

}  // namespace mapgen::endless
