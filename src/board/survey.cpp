#include "board/survey.hpp"

#include <algorithm>

namespace mapgen::board {

PerTile<int> walkFrom(const Game& game, const Board& board, TileId start) {
  return stepsFrom(board.grid, board.grid.tileCount(), std::vector{start},
                   [&](TileId tile) { return game.walkable(board, tile); });
}

int countParts(const Game& game, const Board& board) {
  return findComponents<TileId>(board.grid, board.grid.tileCount(),
                                [&](TileId tile) { return game.walkable(board, tile); })
      .count();
}

Ground groundOf(const Game& game, const Board& board) {
  const int count = board.grid.tileCount();
  Ground ground{board.grid, PerTile<double>(count), PerTile<Flag>(count), StepRule::walking,
                game.fairness.reach};
  for (const TileId tile : board.grid.tiles()) {
    if (board.tiles[tile] >= 0) ground.weight[tile] = game.types[board.tiles[tile]].weight;
    ground.passable[tile] = static_cast<Flag>(game.walkable(board, tile));
  }
  return ground;
}

Survey::Survey(const Game& game, const Board& board)
    : capitals(board.holding(game.capitalType)),
      exclusiveTo(board.grid.tileCount(), kNobody),
      contested(board.grid.tileCount()),
      farAway(board.grid.tileCount(), 1) {
  for (const TileId capital : capitals) steps.push_back(walkFrom(game, board, capital));
  for (const TileId tile : board.grid.tiles()) {
    int claims = 0;
    for (int capital = 0; capital < capitalCount(); ++capital) {
      if (steps[capital][tile] < game.rules.farAway) farAway[tile] = 0;
      if (steps[capital][tile] <= game.layout.radius) exclusiveTo[tile] = ++claims == 1 ? capital : kNobody;
    }
    contested[tile] = static_cast<Flag>(claims > 1);
  }
  for (const TileId field : centralFields(board)) {
    if (!centre.valid() || board.tiles[field] == game.centreType) centre = field;
  }
  if (centre.valid()) stepsFromCentre = walkFrom(game, board, centre);
}

int Survey::nearestRival(int capital) const {
  int nearest = kUnreached;
  for (int other = 0; other < capitalCount(); ++other) {
    if (other != capital) nearest = std::min(nearest, steps[capital][capitals[other]]);
  }
  return nearest;
}

int Survey::spacing() const {
  int least = kUnreached;
  for (int capital = 0; capital < capitalCount(); ++capital) least = std::min(least, nearestRival(capital));
  return least;
}

int Survey::promoPenalty(const Game& game, TileId field) const {
  // A field that is cut off counts as further than any other.
  return std::min(stepsFromCentre[field], stepsFromCentre.size()) +
         (exclusiveTo[field] != kNobody ? game.rules.exclusivePromo : 0);
}

}  // namespace mapgen::board
