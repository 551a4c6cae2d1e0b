#pragma once

#include <vector>

#include "world/6_tiles/tiles.hpp"

namespace mapgen::world {

/// The tile that each tile drains to. Following these links always ends in the sea.
struct Drainage {
  PerTile<std::int32_t> level;  ///< the ground, with its depressions filled
  PerTile<TileId> downstream;
  std::vector<TileId> order;  ///< each tile after the one that it drains to
};

inline constexpr std::int64_t kMostFlow = 1'000'000'000;

/// The rain that does not evaporate, in mm a year.
int runoffOf(const Tile& tile);

/// What a tile adds to a basin, in hundredths of a tile. Dry or frozen land counts for less, but the wettest
/// for no more than the temperate, or it would have all the rivers.
int basinShareOf(const Tile& tile);

/// The land that drains through each tile.
PerTile<std::int32_t> measureBasins(const Drainage& drainage, const PerTile<Tile>& tiles);

/// Large streams cut down faster than small ones, and so capture their neighbours: slopes that drained in
/// parallel lines become trees of valleys.
void cutValleys(const TileScene& scene, const Drainage& drainage, PerTile<Tile>& tiles);

/// Makes rivers of the largest streams.
void traceRivers(const TileScene& scene, const Drainage& drainage, Stream stream, PerTile<Tile>& tiles);

/// On a large map, the greatest rivers fork into several mouths. For rivers through tiles.
void branchDeltas(const TileScene& scene, Stream stream, PerTile<Tile>& tiles);

/// Rivers along the tiles' sides, `length` tile widths in all. A bank's flow becomes that of its largest
/// river.
void traceEdgeRivers(const TileScene& scene, double length, Stream stream, PerTile<Tile>& tiles);

}  // namespace mapgen::world
