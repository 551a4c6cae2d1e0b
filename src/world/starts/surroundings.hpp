#pragma once

#include "world/starts/settings.hpp"
#include "world/world.hpp"

namespace mapgen::world {

/// What stage 7 works within, apart from the tiles.
struct StartContext {
  const Frame& frame;
  const Tables& tables;
  const FairnessSettings& settings;
};

/// Whether a tile has the same yields, weight and passability as the one before it, as most of the sea does.
inline bool repeatsPrevious(const PerTile<Tile>& tiles, TileId tile) {
  if (tile.index() == 0) return false;
  const Tile& a = tiles[tile];
  const Tile& b = tiles[TileId(tile.index() - 1)];
  return a.terrain == b.terrain && a.feature == b.feature && a.resource == b.resource &&
         a.relief == b.relief && a.onRiver() == b.onRiver() && a.navigable == b.navigable &&
         a.blocked == b.blocked;
}

struct Yields {
  int food = 0;
  int production = 0;
};

inline Yields yieldsOf(const Tables& tables, const Tile& tile) {
  Yields result;
  for (int yield = 0; yield < tables.yieldCount(); ++yield) {
    if (tables.yields[yield].id == "food") result.food = tables.yieldOf(tile, yield);
    if (tables.yields[yield].id == "production") result.production = tables.yieldOf(tile, yield);
  }
  return result;
}

Ground groundOf(const StartContext& context, const PerTile<Tile>& tiles);

/// The yields that count toward a start's floors.
Yields yieldsNear(const StartContext& context, const PerTile<Tile>& tiles, TileId start);

/// The tiles with a resource within a start's reach.
std::vector<TileId> depositsNear(const StartContext& context, const PerTile<Tile>& tiles, TileId start,
                                 ResourceId resource);

inline bool givesWater(const Tables& tables, const Tile& tile) {
  return tile.onRiver() || tables.isWater(tile);
}

/// Coast and river are met on the start's own tile; the others on three of it and its neighbours.
bool meetsBias(const Grid& grid, const PerTile<Tile>& tiles, TileId start, Bias bias);

}  // namespace mapgen::world
