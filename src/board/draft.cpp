#include "board/draft.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>

#include "core/math.hpp"

namespace mapgen::board {
namespace {

/// Amounts are added as whole ten-thousandths, so that ties are exact.
constexpr double kDraftUnits = 1e4;
/// Only a board whose corners are nearly all equal has more ways to play out.
constexpr int kMostDrafts = 2000;

/// Its spread is the widest that any way of breaking the ties gives, since players do not choose by our
/// order.
class Draft final : public Term {
 public:
  Draft(const BoardState& state, const Rule& rule)
      : corners_(cornersOf(state.board)),
        seats_(state.game.players),
        turns_(seats_ * rule.picks),
        limit_(roundToInt(widestSpread(state.game, rule) * kDraftUnits)),
        worth_(corners_.size()),
        barred_(corners_.size()),
        order_(corners_.size()) {
    pieceValues = amountsOf(state.game, rule.selection, rule.value);
    unit = typicalAmount(state, pieceValues);
    slow = true;
    std::iota(order_.begin(), order_.end(), 0);
  }

  double faults(const BoardState& state) override {
    return std::max(0, playAll(state) - limit_) / kDraftUnits;
  }
  void explain(const BoardState& state, RuleOutcome& outcome) override {
    outcome.spread = playAll(state) / kDraftUnits;
  }

  std::vector<Pick> firstDraft(const BoardState& state) {
    rank(state);
    std::vector<Pick> picks;
    for (const int corner : order_) {
      const auto turn = static_cast<int>(picks.size());
      if (barred_[corner] > 0 || turn == turns_) continue;
      picks.push_back({seatAt(turn), corners_[corner].fields.front(), corners_[corner].index,
                       worth_[corner] / kDraftUnits});
      take(corner, turn, 1);
    }
    return picks;
  }

 private:
  int seatAt(int turn) const { return turn / seats_ % 2 == 0 ? turn % seats_ : seats_ - 1 - turn % seats_; }

  void rank(const BoardState& state) {
    for (std::size_t corner = 0; corner < corners_.size(); ++corner) {
      double sum = 0;
      for (const TileId field : corners_[corner].fields) sum += pieceValues[state.pieces[field]];
      worth_[corner] = roundToInt(sum * kDraftUnits);
    }
    std::sort(order_.begin(), order_.end(),
              [&](int a, int b) { return worth_[a] != worth_[b] ? worth_[a] > worth_[b] : a < b; });
  }

  /// A sign of -1 gives the corner back.
  void take(int corner, int turn, int sign) {
    totals_[seatAt(turn)] += sign * worth_[corner];
    barred_[corner] += sign;
    for (const int next : corners_[corner].neighbours) barred_[next] += sign;
  }

  int playAll(const BoardState& state) {
    rank(state);
    widest_ = 0;
    draftsLeft_ = kMostDrafts;
    play(0, 0);
    return widest_;
  }

  /// The order among equal corners changes no total. All that matters is whether the first of them is taken,
  /// or lost to an equal neighbour.
  void play(int turn, std::size_t from) {
    while (from < order_.size() && barred_[order_[from]] > 0) ++from;
    if (turn == turns_ || from == order_.size()) {
      const auto [least, most] = std::minmax_element(totals_.begin(), totals_.begin() + seats_);
      widest_ = std::max(widest_, *most - *least);
      --draftsLeft_;
      return;
    }
    const int best = order_[from];
    playWith(best, turn, from);
    for (const int next : corners_[best].neighbours) {
      if (barred_[next] == 0 && worth_[next] == worth_[best] && draftsLeft_ > 0) playWith(next, turn, from);
    }
  }

  void playWith(int corner, int turn, std::size_t from) {
    take(corner, turn, 1);
    play(turn + 1, from);
    take(corner, turn, -1);
  }

  std::vector<Corner> corners_;
  int seats_;
  int turns_;
  int limit_;
  std::vector<int> worth_;
  std::vector<int> barred_;
  std::vector<int> order_;  ///< the best corner first
  std::array<int, kMostPlayers> totals_{};
  int widest_ = 0;
  int draftsLeft_ = 0;
};

}  // namespace

std::unique_ptr<Term> draftTerm(const BoardState& state, const Rule& rule) {
  return std::make_unique<Draft>(state, rule);
}

std::vector<Pick> playDraft(const BoardState& state, const Rule& rule) {
  return Draft(state, rule).firstDraft(state);
}

}  // namespace mapgen::board
