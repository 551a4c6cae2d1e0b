#pragma once

#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include "geometry/paths.hpp"
#include "mapgen/geometry/grid.hpp"

// Tools for a map that is divided into numbered areas, with -1 outside them all.
namespace mapgen::places {

using Areas = PerTile<std::int32_t>;

/// Leaves each of `count` areas its largest connected piece. Returns their sizes.
std::vector<int> keepLargestPieces(const Grid& grid, Areas& areas, int count);

/// The tiles that lie in any area.
std::vector<TileId> heldTiles(const Areas& areas);

/// The indexes of `sizes`, with the largest first and equal ones in their own order.
std::vector<int> largestFirst(const std::vector<int>& sizes);

/// Spreads the areas of `sources` over the free tiles for which `open(tile)`, a step at a time. Returns the
/// sources and then the tiles that were taken, nearest first.
template <class Open>
std::vector<TileId> spreadAreas(const Grid& grid, Areas& areas, std::vector<TileId> sources, Open open) {
  return floodFrom(grid, std::move(sources), [&](TileId here, TileId next) {
    if (areas[next] >= 0 || !open(next)) return false;
    areas[next] = areas[here];
    return true;
  });
}

/// For each of `count` areas, the others that it touches.
std::vector<std::set<int>> touchingAreas(const Grid& grid, const Areas& areas, int count);

/// For each tile in an area, the steps to the nearest tile on its border.
PerTile<int> stepsFromBorder(const Grid& grid, const Areas& areas);

/// For each of `count` areas, its tile that lies furthest from its border; none for one without tiles.
std::vector<TileId> innermostTiles(const Grid& grid, const Areas& areas, int count);

}  // namespace mapgen::places
