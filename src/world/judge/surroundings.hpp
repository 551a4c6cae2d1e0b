#pragma once

#include <span>
#include <vector>

#include "world/judge/settings.hpp"
#include "world/world.hpp"

// What lies around a start, for the judge and for the search alike.
namespace mapgen::world {

/// What stage 7 works within, apart from the tiles.
struct StartContext {
  const Frame& frame;
  const Tables& tables;
  const FairnessSettings& settings;
  const PerTile<std::int32_t>& zones;  ///< empty where there are none

  const Grid& grid() const { return frame.grid; }
  int zoneOf(TileId tile) const { return zones.empty() ? -1 : zones[tile]; }
};

/// `amountOf(tile)` for each tile. It is asked once for a run of tiles with the same content, as in the sea.
template <class Amount, class AmountOf>
PerTile<Amount> byContent(const PerTile<Tile>& tiles, AmountOf amountOf) {
  PerTile<Amount> amounts(tiles.size());
  for (const TileId tile : tiles.ids()) {
    const TileId before(std::max(tile.index() - 1, 0));
    const Tile& a = tiles[tile];
    const Tile& b = tiles[before];
    const bool same = tile != before && a.terrain == b.terrain && a.feature == b.feature &&
                      a.resource == b.resource && a.relief == b.relief && a.onRiver() == b.onRiver() &&
                      a.blocked == b.blocked;
    amounts[tile] = same ? amounts[before] : static_cast<Amount>(amountOf(a));
  }
  return amounts;
}

Ground groundOf(const StartContext& context, const PerTile<Tile>& tiles);

/// What counts toward a start's floor of a yield.
int yieldNear(const StartContext& context, const PerTile<Tile>& tiles, TileId start, int yield);
int bestYieldBeside(const StartContext& context, const PerTile<Tile>& tiles, TileId start, int yield);

/// The tiles on which a key resource is within a start's reach.
std::vector<TileId> keyReach(const StartContext& context, const Ground& ground, TileId start);

inline bool givesWater(const Tables& tables, const Tile& tile) {
  return tile.onRiver() || tables.isWater(tile);
}

/// The tiles whose resource no start can walk or sail to.
std::vector<TileId> sealedResources(const StartContext& context, const PerTile<Tile>& tiles,
                                    const Ground& ground, std::span<const TileId> starts);

/// Tells whether a start has what its player wished for.
class BiasTest {
 public:
  BiasTest(const StartContext& context, const PerTile<Tile>& tiles);

  /// The open sea and a river are met on the start's own tile; the others on three of it and its neighbours.
  bool meets(TileId start, Bias bias) const;

 private:
  const Grid& grid_;
  const PerTile<Tile>& tiles_;
  PerTile<Flag> openSea_;  ///< empty unless someone wishes for it
};

}  // namespace mapgen::world
