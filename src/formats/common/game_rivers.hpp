#pragma once

#include <cstdint>

#include "formats/common/losses.hpp"
#include "mapgen/map/map.hpp"

// Conversions of rivers. Games differ in whether rivers run through tiles or along edges, and in whether they
// store the direction of flow.
namespace mapgen::games {

/// Rivers along edges, in the form of the layers "river_edges" and "river_clockwise".
struct EdgeRivers {
  PerTile<std::int32_t> edges;
  PerTile<std::int32_t> clockwise;
};

struct TileRivers {
  PerTile<std::int32_t> downstream;  ///< a direction, or -1
  std::vector<TileId> fromMouths;    ///< every river tile, each after the one that it drains into
};

constexpr bool hasSide(std::int32_t bits, int side) { return (bits >> side & 1) != 0; }

/// Marks a side on both of its tiles. False at the map's edge, where there is no other tile.
bool addRiverEdge(const Grid& grid, TileId tile, int side, PerTile<std::int32_t>& edges);

/// Makes each river edge flow the shortest way to water. Returns the layer "river_clockwise".
PerTile<std::int32_t> drainEdges(const Grid& grid, const PerTile<std::int32_t>& edges,
                                 const PerTile<Flag>& water);
/// The same for rivers through tiles. Those in `known` keep their direction.
TileRivers drainTiles(const Grid& grid, const PerTile<Flag>& river, const PerTile<Flag>& water,
                      const PerTile<std::int32_t>& known = {});

/// The rivers of a world of hexes along edges. Those that run through tiles move to edges beside them, which
/// is noted.
EdgeRivers riversAlongEdges(const Map& map, Losses& losses);
/// A world's rivers through tiles. Those that run along edges move to their right banks, which is noted.
TileRivers riversThroughTiles(const Map& map, Losses& losses);

}  // namespace mapgen::games
