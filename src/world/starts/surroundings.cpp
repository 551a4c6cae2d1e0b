#include "world/starts/surroundings.hpp"

namespace mapgen::world {

Ground groundOf(const StartContext& context, const PerTile<Tile>& tiles) {
  Ground ground{context.frame.grid, PerTile<double>(tiles.size()), PerTile<Flag>(tiles.size()),
                StepRule::straight, context.settings.reach};
  double weight = 0;
  bool passable = false;
  for (const TileId tile : tiles.ids()) {
    if (!repeatsPrevious(tiles, tile)) {
      weight = context.tables.weightOf(tiles[tile]);
      passable = context.tables.isPassable(tiles[tile]);
    }
    ground.weight[tile] = weight;
    ground.passable[tile] = static_cast<Flag>(passable);
  }
  return ground;
}

Yields yieldsNear(const StartContext& context, const PerTile<Tile>& tiles, TileId start) {
  Yields sum;
  for (const TileId tile : context.frame.grid.within(start, context.settings.rules.yieldSteps)) {
    const Yields yields = yieldsOf(context.tables, tiles[tile]);
    sum.food += yields.food;
    sum.production += yields.production;
  }
  return sum;
}

std::vector<TileId> depositsNear(const StartContext& context, const PerTile<Tile>& tiles, TileId start,
                                 ResourceId resource) {
  std::vector<TileId> deposits = context.frame.grid.within(start, context.settings.reach.radius());
  std::erase_if(deposits, [&](TileId tile) { return tiles[tile].resource != resource; });
  return deposits;
}

bool meetsBias(const Grid& grid, const PerTile<Tile>& tiles, TileId start, Bias bias) {
  const auto surrounded = [&](auto rowOf) {
    int count = rowOf(tiles[start]) == bias.row ? 1 : 0;
    for (const TileId next : grid.neighbours(start)) count += rowOf(tiles[next]) == bias.row ? 1 : 0;
    return count >= 3;
  };
  switch (bias.kind) {
    case Bias::Kind::none:
      return true;
    case Bias::Kind::coast:
      return tiles[start].besideSea;
    case Bias::Kind::river:
      return tiles[start].river != kNoRiver;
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
