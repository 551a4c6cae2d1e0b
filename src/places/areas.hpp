#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "mapgen/geometry/grid.hpp"

// Tools for a map that is divided into numbered areas, with -1 outside them all.
namespace mapgen::places {

using Areas = PerTile<std::int32_t>;

/// Leaves each of `count` areas its largest connected piece. Returns their sizes.
std::vector<int> keepLargestPieces(const Grid& grid, Areas& areas, int count);

/// Spreads the areas of `sources` over the free tiles for which `open(tile)`, a step at a time.
template <class Open>
void spreadAreas(const Grid& grid, Areas& areas, std::vector<TileId> sources, Open open) {
  for (std::size_t head = 0; head < sources.size(); ++head) {
    const TileId here = sources[head];
    for (const TileId next : grid.neighbours(here)) {
      if (areas[next] >= 0 || !open(next)) continue;
      areas[next] = areas[here];
      sources.push_back(next);
    }
  }
}

/// For each tile in an area, the steps to the nearest tile on its border.
PerTile<int> stepsFromBorder(const Grid& grid, const Areas& areas);

/// For each of `count` areas, its tile that lies furthest from its border; none for one without tiles.
std::vector<TileId> innermostTiles(const Grid& grid, const Areas& areas, int count);

}  // namespace mapgen::places
