#include "board/term.hpp"

#include <algorithm>
#include <cmath>

#include "core/ranges.hpp"

namespace mapgen::board {

Paths::Paths(const Game& game, const Board& board) : distances(game, board), shares(board.grid.tileCount()) {
  const std::vector<std::vector<Share>> measured = measureShares(groundOf(game, board), distances.capitals);
  for (int capital = 0; capital < distances.capitalCount(); ++capital) {
    for (const Share& share : measured[capital]) shares[share.tile].push_back({capital, share.fraction});
  }
}

BoardState::BoardState(const Game& played, Board laid)
    : game(played),
      board(std::move(laid)),
      fields(board.fields()),
      pieces(board.grid.tileCount(), kNoPiece),
      paths(game, board) {
  for (const TileId field : fields) pieces[field] = pieceOf(game, board.tiles[field], board.tokens[field]);
}

std::vector<double> amountsOf(const Game& game, const Selection& selection, std::string_view value) {
  const std::vector<int>& numbers = selection.numbers;
  std::vector<double> amounts(game.types.size() * piecesPerType(game));
  for (const int type : game.typesIn(selection)) {
    for (int token = kNoToken; token < std::ssize(game.numbers); ++token) {
      const int number = token == kNoToken ? 0 : game.numbers[token].number;
      if (!numbers.empty() && !contains(numbers, number)) continue;
      amounts[pieceOf(game, type, token)] = value.empty() ? 1 : game.amountOf(value, type, token);
    }
  }
  return amounts;
}

double typicalAmount(const BoardState& state, const std::vector<double>& amounts) {
  constexpr double kSmallest = 1e-3;
  double sum = 0;
  int count = 0;
  for (const TileId field : state.fields) {
    if (!state.game.movable(state.board.tiles[field])) continue;
    sum += std::abs(amounts[state.pieces[field]]);
    ++count;
  }
  return std::max(sum / std::max(count, 1), kSmallest);
}

double widestSpread(const Game& game, const Rule& rule) {
  if (rule.kind == RuleKind::balance) return game.fairness.tolerance;
  const auto* row =
      findBy(rule.widestByPlayers, std::to_string(game.players), &Table<double>::value_type::first);
  return row == nullptr ? rule.widest : row->second;
}

}  // namespace mapgen::board
