#include "board/distances.hpp"

#include <algorithm>

#include "geometry/linked_grid.hpp"

namespace mapgen::board {
namespace {

PerTile<int> walkOn(const LinkedGrid& ways, const Game& game, const Board& board, TileId start) {
  return stepsFrom(ways, std::vector{start}, [&](TileId tile) { return game.walkable(board, tile); });
}

}  // namespace

std::vector<std::vector<TileId>> linkedFields(const Game& game, const Board& board) {
  std::vector<std::vector<TileId>> linked(game.links.size());
  for (const auto [one, other] : laneEnds(game, board)) linked.push_back({one, other});
  if (game.links.empty()) return linked;
  for (const TileId tile : board.grid.tiles()) {
    const int own = board.tiles[tile] >= 0 ? game.linkOfType[board.tiles[tile]] : -1;
    if (own >= 0) linked[own].push_back(tile);
    for (const Fixture& link : game.fixedLinks) {
      if (link.index != own && link.at == board.grid.coord(tile) && board.isField(tile))
        linked[link.index].push_back(tile);
    }
  }
  return linked;
}

PerTile<int> walkFrom(const Game& game, const Board& board, TileId start) {
  return walkOn(LinkedGrid(board.grid, linkedFields(game, board)), game, board, start);
}

int countParts(const Game& game, const Board& board) {
  return findComponents(LinkedGrid(board.grid, linkedFields(game, board)),
                        [&](TileId tile) { return game.walkable(board, tile); })
      .count();
}

Ground groundOf(const Game& game, const Board& board) {
  const int count = board.grid.tileCount();
  Ground ground{board.grid,        PerTile<double>(count), PerTile<Flag>(count),
                StepRule::walking, game.fairness.reach,    linkedFields(game, board)};
  for (const TileId tile : board.grid.tiles()) {
    if (board.tiles[tile] >= 0)
      ground.weight[tile] = game.amountOf("weight", board.tiles[tile], board.tokens[tile]);
    ground.passable[tile] = static_cast<Flag>(game.walkable(board, tile));
  }
  return ground;
}

Distances::Distances(const Game& game, const Board& board)
    : capitals(board.holding(game.capitalType)),
      exclusiveTo(board.grid.tileCount(), kNobody),
      contested(board.grid.tileCount()),
      farAway(board.grid.tileCount(), 1) {
  for (const TileId field : game.centralFieldsOf(board)) {
    if (!centre.valid() || board.tiles[field] == game.centreType) centre = field;
  }
  if (!centre.valid()) return;
  if (game.capitalOrder == CapitalOrder::clockwise) sortClockwise(board.grid, centre, capitals);
  const LinkedGrid ways(board.grid, linkedFields(game, board));
  stepsFromCentre = walkOn(ways, game, board, centre);
  for (const TileId capital : capitals) steps.push_back(walkOn(ways, game, board, capital));
  for (const TileId tile : board.grid.tiles()) {
    int claims = 0;
    int closeClaims = 0;
    for (int capital = 0; capital < capitalCount(); ++capital) {
      if (steps[capital][tile] < game.farAway) farAway[tile] = 0;
      if (steps[capital][tile] <= game.layout.radius) ++claims;
      if (steps[capital][tile] <= game.exclusiveRadius())
        exclusiveTo[tile] = ++closeClaims == 1 ? capital : kNobody;
    }
    contested[tile] = static_cast<Flag>(claims > 1);
  }
}

int Distances::nearestRival(int capital) const {
  int nearest = kUnreached;
  for (int other = 0; other < capitalCount(); ++other) {
    if (other != capital) nearest = std::min(nearest, steps[capital][capitals[other]]);
  }
  return nearest;
}

int Distances::spacing() const {
  int least = kUnreached;
  for (int capital = 0; capital < capitalCount(); ++capital) least = std::min(least, nearestRival(capital));
  return least;
}

}  // namespace mapgen::board
