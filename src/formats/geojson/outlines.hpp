#pragma once

#include <map>
#include <vector>

#include "mapgen/geometry/grid.hpp"

// Shapes on a map, cut where it wraps.
namespace mapgen {

using Polyline = std::vector<Vec2>;
/// Closed rings: the outside, anticlockwise as seen on the map, and then the holes, clockwise.
using Polygon = std::vector<Polyline>;

/// A grid's positions as exact numbers, from its north-west corner. They count half tiles, and thirds of a
/// row or column along the axis on which hexes interlock.
class Lattice {
 public:
  explicit Lattice(const Grid& grid);

  const Grid& grid() const { return grid_; }
  Vec2 extent() const { return extent_; }
  Vec2 centre(Coord at) const;
  /// From a tile's centre.
  Vec2 corner(int index) const { return corners_[index % corners_.size()]; }
  Vec2 stride(int direction) const { return corner(direction) + corner(direction + 1); }
  /// A centre or corner, from where Grid has it.
  Vec2 pointOf(Vec2 position) const;
  /// Not wrapped.
  Coord beside(Coord at, int direction) const;
  Vec2 wrapped(Vec2 point) const;

 private:
  const Grid& grid_;
  Vec2 unit_;  ///< a column's width and a row's height
  Vec2 extent_;
  std::vector<Vec2> corners_;
};

/// The polygons of each label from 0 up. Those of one label touch at most at points.
std::map<int, std::vector<Polygon>> traceAreas(const Lattice& lattice, const PerTile<int>& labels);

/// A step between the centres of neighbours, or along a side.
struct Segment {
  Vec2 from;
  Vec2 to;
};

/// Joins segments that follow each other into lines, which end at the map's edges.
std::vector<Polyline> traceLines(const Lattice& lattice, std::span<const Segment> segments);

}  // namespace mapgen
