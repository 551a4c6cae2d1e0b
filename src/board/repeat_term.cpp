#include <algorithm>
#include <vector>

#include "board/term.hpp"
#include "core/format.hpp"

namespace mapgen::board {
namespace {

/// Counts the tokens that a tile type has more than once. With "each", every number is counted by
/// itself, and otherwise the selected numbers are counted together.
class Repeats final : public Term {
 public:
  Repeats(const Game& game, const Rule& rule) : byNumber_(rule.each), types_(game.typeCount()) {
    pieceValues = amountsOf(game, rule.selection);
    for (Piece piece = 0; piece < std::ssize(pieceValues); ++piece) {
      const int token = tokenOf(game, piece);
      if (token == kNoToken) pieceValues[piece] = 0;
      // One more than the index of the piece's counter.
      pieceValues[piece] *= (byNumber_ ? token : 0) * types_ + typeOf(game, piece) + 1;
    }
    counts_.resize(byNumber_ ? game.numbers.size() * types_ : types_);
    for (const int type : game.typesIn(rule.selection)) {
      if (game.takesNumber(type)) candidates_.push_back(type);
    }
  }

  void reset(const BoardState& state) override {
    std::ranges::fill(counts_, 0);
    for (const TileId field : state.fields) add(state.pieces[field], 1);
    std::erase_if(candidates_, [&](int type) { return state.board.holding(type).empty(); });
  }
  void change(const BoardState& state, TileId field, Piece to) override {
    add(state.pieces[field], -1);
    add(to, 1);
  }

  double faults(const BoardState& /*state*/) override {
    int found = 0;
    for (std::size_t first = 0; first < counts_.size(); first += types_) found += avoidableFrom(first);
    return found;
  }

  void explain(const BoardState& state, RuleOutcome& outcome) override {
    for (std::size_t first = 0; first < counts_.size(); first += types_) {
      for (const int type : candidates_) {
        if (counts_[first + type] < 2 || avoidableFrom(first) == 0) continue;
        outcome.violations.push_back(
            formatted("{} has {}{}", state.game.types[type].name, counts_[first + type],
                      byNumber_ ? " of the number " + state.game.numbers[first / types_].id : ""));
      }
    }
  }

 private:
  void add(Piece piece, int sign) {
    if (pieceValues[piece] != 0) counts_[static_cast<std::size_t>(pieceValues[piece]) - 1] += sign;
  }

  /// A repeat is only a fault while another type has none, since the box may hold more tokens than types.
  int avoidableFrom(std::size_t first) const {
    int repeats = 0;
    int without = 0;
    for (const int type : candidates_) {
      repeats += std::max(counts_[first + type] - 1, 0);
      without += counts_[first + type] == 0 ? 1 : 0;
    }
    return std::min(repeats, without);
  }

  bool byNumber_;
  int types_;
  std::vector<int> candidates_;  ///< the selected types that are on the board and take a number
  std::vector<int> counts_;      ///< by number, then by type
};

}  // namespace

std::unique_ptr<Term> repeatTerm(const BoardState& state, const Rule& rule) {
  return std::make_unique<Repeats>(state.game, rule);
}

}  // namespace mapgen::board
