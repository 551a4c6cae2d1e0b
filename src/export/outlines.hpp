#pragma once

#include <map>
#include <vector>

#include "mapgen/geometry/grid.hpp"

// Shapes on a map of hexes, cut where it wraps. Positions are exact: x counts half tiles from the west edge,
// and y thirds of a row from the north edge.
namespace mapgen {

using Polyline = std::vector<Vec2>;
/// Closed rings: the outside, anticlockwise as seen on the map, and then the holes, clockwise.
using Polygon = std::vector<Polyline>;

Vec2 outlineExtent(const Grid& grid);
Vec2 outlineCentre(const Grid& grid, TileId tile);

/// The polygons of each label from 0 up. No two of one label touch.
std::map<int, std::vector<Polygon>> traceAreas(const Grid& grid, const PerTile<int>& labels);

/// The line from a tile's centre that takes these steps. It has several parts where it crosses an edge.
std::vector<Polyline> tracePath(const Grid& grid, TileId first, std::span<const int> directions);

}  // namespace mapgen
