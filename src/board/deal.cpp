#include "board/counts.hpp"
#include "board/stages.hpp"
#include "core/format.hpp"

namespace mapgen::board {

Board dealTiles(const Game& game, Board board, Stream stream) {
  const auto fields = static_cast<int>(board.fields().size());
  const CountPlan plan = planCounts(game, fields);
  if (!plan.possible()) refuse("these tiles cannot fill an outline of {} fields: {}", fields, plan.problem);
  Random random(stream);
  std::vector<int> hand = drawFromPool(game, plan, random);
  random.shuffle(hand);
  for (const TileId field : board.holding(kOpenField)) {
    board.tiles[field] = hand.back();
    hand.pop_back();
  }
  return board;
}

}  // namespace mapgen::board
