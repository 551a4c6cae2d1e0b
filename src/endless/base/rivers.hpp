#pragma once

#include "endless/base/cell.hpp"
#include "endless/base/landform.hpp"
#include "mapgen/geometry/vec2.hpp"

namespace mapgen::endless {

/// A river runs from corner to corner of the tiles. A corner has the place of the tile south-east of it.
struct River {
  struct CoursePoint {
    Point corner;      ///< one step on from the previous point
    Vec2 middle;       ///< the middle of the stream, as an offset from that corner
    double halfWidth;  ///< tiles; 0 out at sea
    double level;      ///< the height of the water, which never rises downstream
  };
  std::vector<CoursePoint> course;  ///< empty for no river
  Area bounds;                      ///< holds every tile that the river changes

  /// Sets the bits of BaseCell::river.
  void markCorners(Patch<std::uint8_t>& corners) const;
  /// Lowers `base` towards the river's level. `land` is the same before any valley.
  void carveValley(const BasePatch& land, BasePatch& base) const;
};

/// Each square of a lattice may hold a spring. Its river takes the cheapest way to the sea over one network
/// that all rivers share, so two that meet go on together.
class RiverPlanner {
 public:
  RiverPlanner(const RiverSettings& settings, const Landform& land, Stream stream);

  /// How far from its square a river can change a tile.
  int reach() const;
  River plan(Point square) const;

 private:
  std::optional<Point> spring(Point square) const;
  Point placeOf(Point node) const;
  std::vector<Point> nodesToSea(Point from) const;
  std::vector<Vec2> curveThrough(const std::vector<Point>& nodes, Point origin) const;

  const RiverSettings& settings_;
  const Landform& land_;
  Stream springs_;
  Stream network_;
  Noise swayX_;
  Noise swayY_;
};

}  // namespace mapgen::endless
