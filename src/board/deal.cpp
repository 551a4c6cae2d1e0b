#include <algorithm>

#include "board/counts.hpp"
#include "board/stages.hpp"
#include "core/format.hpp"

namespace mapgen::board {
namespace {

void dealTokens(const Game& game, Board& board, Random random) {
  std::vector<TileId> fields = board.fields();
  std::erase_if(fields, [&](TileId field) { return !game.takesNumber(board.tiles[field]); });
  std::vector<int> hand = game.tokenHand;
  if (hand.size() != fields.size()) {
    refuse("layouts.{}.numbers: it has {} tokens for {} tiles that take a number; change one or the other",
           game.layout.id, hand.size(), fields.size());
  }
  random.shuffle(hand);
  for (std::size_t index = 0; index < hand.size(); ++index) board.tokens[fields[index]] = hand[index];
}

void dealBorder(const Game& game, Board& board, Random random) {
  std::vector<int> hand = game.borderHand;
  const std::vector<Side> slots = borderSlots(board, static_cast<int>(hand.size()));
  if (slots.size() != hand.size()) {
    refuse("layouts.{}.border: the board's edge has fewer sides than these {} pieces; lay fewer",
           game.layout.id, hand.size());
  }
  random.shuffle(hand);
  for (std::size_t index = 0; index < hand.size(); ++index)
    board.border.push_back({slots[index], hand[index]});
}

}  // namespace

Board dealTiles(const Game& game, Board board, Stream stream) {
  const auto fields = static_cast<int>(board.fields().size());
  const CountPlan plan = planCounts(game, fields);
  if (!plan.possible()) refuse("these tiles cannot fill an outline of {} fields: {}", fields, plan.problem);
  if (const std::string problem = pinProblem(game, board, plan); !problem.empty())
    refuse("--pin (tiles.pins): {}; pin another tile or field", problem);
  Random random(stream);
  std::vector<int> hand = drawFromPool(game, plan, random);
  random.shuffle(hand);
  for (const Fixture& pin : game.pins) {
    board.tiles[board.grid.at(pin.at)] = pin.index;
    hand.erase(std::find(hand.begin(), hand.end(), pin.index));
  }
  for (const TileId field : board.holding(kOpenField)) {
    board.tiles[field] = hand.back();
    hand.pop_back();
  }
  dealTokens(game, board, Random(stream.named("numbers")));
  dealBorder(game, board, Random(stream.named("border")));
  return board;
}

}  // namespace mapgen::board
