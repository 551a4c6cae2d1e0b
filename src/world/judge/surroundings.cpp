#include "world/judge/surroundings.hpp"

#include <algorithm>

#include "fairness/holdings.hpp"
#include "geometry/routes.hpp"

namespace mapgen::world {

Ground groundOf(const StartContext& context, const PerTile<Tile>& tiles) {
  const Tables& tables = context.tables;
  return {context.grid(), byContent<double>(tiles, [&](const Tile& tile) { return tables.weightOf(tile); }),
          byContent<Flag>(tiles, [&](const Tile& tile) { return tables.isPassable(tile); }),
          StepRule::straight, context.settings.reach};
}

int yieldNear(const StartContext& context, const PerTile<Tile>& tiles, TileId start, int yield) {
  int sum = 0;
  for (const TileId tile : context.grid().within(start, context.settings.rules.yieldSteps))
    sum += context.tables.yieldOf(tiles[tile], yield);
  return sum;
}

int bestYieldBeside(const StartContext& context, const PerTile<Tile>& tiles, TileId start, int yield) {
  int best = 0;
  for (const TileId tile : context.grid().neighbours(start))
    best = std::max(best, context.tables.yieldOf(tiles[tile], yield));
  return best;
}

std::vector<TileId> keyReach(const StartContext& context, const Ground& ground, TileId start) {
  const int radius = context.settings.reach.radius();
  return context.settings.rules.keysOnFoot ? withinWalk(ground, start, radius)
                                           : context.grid().within(start, radius);
}

std::vector<TileId> sealedResources(const StartContext& context, const PerTile<Tile>& tiles,
                                    const Ground& ground, std::span<const TileId> starts) {
  const PerTile<int> steps =
      stepsFrom(context.grid(), tiles.size(), std::vector(starts.begin(), starts.end()),
                [&](TileId tile) { return ground.passable[tile] || context.tables.isSailable(tiles[tile]); });
  const auto reached = [&](TileId tile) { return steps[tile] != kUnreached; };
  return idsWhere(tiles.ids(), [&](TileId tile) {
    return tiles[tile].resource.valid() && !reached(tile) && countAround(context.grid(), tile, reached) == 0;
  });
}

BiasTest::BiasTest(const StartContext& context, const PerTile<Tile>& tiles)
    : grid_(context.grid()), tiles_(tiles) {
  const std::vector<Bias>& biases = context.settings.biases;
  if (std::count(biases.begin(), biases.end(), Bias{Bias::Kind::coast}) == 0) return;
  // A sea is open if it is at least this share of the largest.
  constexpr double kOpenSeaShare = 0.25;
  const Tables& tables = context.tables;
  const auto seas = findComponents<TileId>(grid_, tiles.size(), [&](TileId tile) {
    return tables.isSailable(tiles[tile]) && tiles[tile].terrain != tables.lake;
  });
  const int largest = seas.sizes.empty() ? 0 : *std::max_element(seas.sizes.begin(), seas.sizes.end());
  openSea_ = PerTile<Flag>(tiles.size());
  for (const TileId tile : tiles.ids())
    openSea_[tile] = static_cast<Flag>(seas.of[tile] >= 0 && seas.sizeAt(tile) >= kOpenSeaShare * largest);
}

bool BiasTest::meets(TileId start, Bias bias) const {
  const auto surrounded = [&](auto rowOf) {
    const auto matches = [&](TileId tile) { return rowOf(tiles_[tile]) == bias.row; };
    return (matches(start) ? 1 : 0) + countAround(grid_, start, matches) >= 3;
  };
  switch (bias.kind) {
    case Bias::Kind::none:
      return true;
    case Bias::Kind::coast:
      return countAround(grid_, start, [&](TileId tile) { return openSea_[tile] != 0; }) > 0;
    case Bias::Kind::river:
      return tiles_[start].onRiver();
    case Bias::Kind::terrain:
      return surrounded([](const Tile& tile) { return tile.terrain.index(); });
    case Bias::Kind::relief:
      return surrounded([](const Tile& tile) { return static_cast<int>(tile.relief); });
    case Bias::Kind::feature:
      return surrounded([](const Tile& tile) { return tile.feature.index(); });
  }
  return false;
}

}  // namespace mapgen::world
