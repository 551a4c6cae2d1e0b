#pragma once

#include <functional>
#include <vector>

#include "mapgen/geometry/grid.hpp"

namespace mapgen {

/// A closed curve in map positions. It runs clockwise round an area, and anticlockwise round a hole.
using Outline = std::vector<Vec2>;

struct OutlineStyle {
  bool joinsCorners = false;  ///< squares that touch only at a corner are one area
  double inset = 0;           ///< in tiles
};

/// The outlines of the tiles that are `inside`, rounded so that the grid does not show. Each tile's centre
/// stays on its own side. They run on for a few tiles beyond the map's edges.
std::vector<Outline> smoothOutlines(const Grid& grid, const std::function<bool(TileId)>& inside,
                                    OutlineStyle style);

bool isHole(const Outline& outline);

/// One polygon that fills the outlines and leaves their holes open. The lines that join them have no width.
std::vector<Vec2> joinOutlines(const std::vector<Outline>& outlines);

}  // namespace mapgen
