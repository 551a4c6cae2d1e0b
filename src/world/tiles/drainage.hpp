#pragma once

#include <vector>

#include "world/tiles/tiles.hpp"

namespace mapgen::world {

/// Where water goes: a forest of trees that stand in the sea.
struct Drainage {
  PerTile<std::int32_t> level;  ///< the ground, with its depressions filled
  PerTile<TileId> downstream;
  std::vector<TileId> order;  ///< each tile after the one that it drains to
};

/// The land that drains through each tile, in hundredths of a tile. Dry or frozen land counts for less, but
/// the wettest for no more than the temperate, or it would have all the rivers.
PerTile<std::int32_t> measureBasins(const Drainage& drainage, const PerTile<Tile>& tiles);

/// Makes rivers of the largest streams.
void traceRivers(const TileScene& scene, const Drainage& drainage, PerTile<Tile>& tiles);

}  // namespace mapgen::world
