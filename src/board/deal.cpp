#include <algorithm>

#include "board/counts.hpp"
#include "board/distances.hpp"
#include "board/stages.hpp"
#include "core/format.hpp"
#include "core/ranges.hpp"

namespace mapgen::board {
namespace {

/// Whether some link would have just one field on the board.
bool leavesLinkUnpaired(const Game& game, const Board& board, const std::vector<int>& hand) {
  std::vector<std::vector<TileId>> linked = linkedFields(game, board);
  for (const int type : hand) {
    if (game.linkOfType[type] >= 0) linked[game.linkOfType[type]].emplace_back();
  }
  return std::ranges::any_of(linked, [](const auto& fields) { return fields.size() == 1; });
}

bool exceedsDrawLimit(const Game& game, const std::vector<int>& hand) {
  return std::ranges::any_of(game.layout.drawLimits, [&](const auto& limit) {
    const auto limited = [&](int type) { return contains(namesOf(game.types[type]), limit.first); };
    return static_cast<double>(std::ranges::count_if(hand, limited)) > limit.second;
  });
}

/// Swaps cannot change which tiles were drawn. So they are drawn again until they keep the layout's limits
/// and, under a "pairs" rule, every link has a partner.
std::vector<int> drawHand(const Game& game, const Board& board, const CountPlan& plan, Random& random) {
  constexpr int kMostDraws = 1000;
  const bool paired = contains(game.rules, RuleKind::pairs, &Rule::kind);
  std::vector<int> unpaired;
  for (int draw = 0; draw < kMostDraws; ++draw) {
    std::vector<int> hand = drawFromPool(game, plan, random);
    if (exceedsDrawLimit(game, hand)) continue;
    if (!paired || !leavesLinkUnpaired(game, board, hand)) return hand;
    unpaired = std::move(hand);
  }
  if (unpaired.empty()) {
    refuse("layouts.{}.draw_limits: none of {} draws from the box kept them; raise them, or draw fewer tiles",
           game.layout.id, kMostDraws);
  }
  // The report will name the link that has no partner.
  return unpaired;
}

void dealTokens(const Game& game, Board& board, Random random) {
  const std::vector<TileId> fields =
      filtered(board.fields(), [&](TileId field) { return game.takesNumber(board.tiles[field]); });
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
  const int fields = board.fieldCount();
  const CountPlan plan = planCounts(game, fields);
  if (!plan.possible()) refuse("these tiles cannot fill an outline of {} fields: {}", fields, plan.problem);
  if (const std::string problem = pinProblem(game, board, plan); !problem.empty())
    refuse("--pin (tiles.pins): {}; pin another tile or field", problem);
  Random random(stream);
  std::vector<int> hand = drawHand(game, board, plan, random);
  random.shuffle(hand);
  for (const Fixture& pin : game.pins) {
    board.tiles[board.grid.at(pin.at)] = pin.index;
    hand.erase(std::ranges::find(hand, pin.index));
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
