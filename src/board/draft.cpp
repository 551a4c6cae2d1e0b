#include "board/draft.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/math.hpp"
#include "core/ranges.hpp"

namespace mapgen::board {
namespace {

/// Amounts are added as whole ten-thousandths, so that ties are exact.
constexpr double kDraftUnits = 1e4;
/// Only a board whose corners are nearly all equal has more ways to play out.
constexpr int kMostDrafts = 20000;
/// The search only needs a rough size for a miss, so it stops after this many drafts once it has found one.
constexpr int kDraftsToSizeAMiss = 8;

int toUnits(double amount) { return roundToInt(amount * kDraftUnits); }

/// Plays the opening draft. Its spread is the widest that any way of breaking ties gives, because players do
/// not choose among equal corners in our order.
class Draft final : public Term {
 public:
  Draft(const BoardState& state, const Rule& rule)
      : corners_(cornersOf(state.board)),
        seats_(state.game.players),
        turns_(seats_ * rule.picks),
        limit_(toUnits(widestSpread(state.game, rule))),
        variety_(toUnits(rule.variety)),
        plenty_(toUnits(rule.plenty)),
        amounts_(amountsOf(state.game, rule.selection, rule.value)),
        income_(corners_.size()),
        ceiling_(corners_.size()),
        barred_(corners_.size()),
        order_(corners_.size()),
        ties_(turns_),
        held_(seats_, std::vector<int>(state.game.types.size())) {
    pieceValues = amounts_;
    // Where the mix counts, two pieces of equal amount may still differ.
    if (valuesMix()) std::iota(pieceValues.begin(), pieceValues.end(), 0.0);
    unit = typicalAmount(state, amounts_);
    slow = true;
    std::iota(order_.begin(), order_.end(), 0);
  }

  double faults(const BoardState& state) override {
    return std::max(0, playAll(state, kDraftsToSizeAMiss) - limit_) / kDraftUnits;
  }
  void explain(const BoardState& state, RuleOutcome& outcome) override {
    outcome.spread = playAll(state, kMostDrafts) / kDraftUnits;
  }

  std::vector<Pick> firstDraft(const BoardState& state) {
    rankCorners(state);
    std::vector<Pick> picks;
    for (int turn = 0; turn < turns_; ++turn) {
      const int gain = findBestCorners(turn);
      if (ties_[turn].empty()) break;
      const int corner = *std::ranges::min_element(ties_[turn]);
      picks.push_back(
          {seatAt(turn), corners_[corner].fields.front(), corners_[corner].index, gain / kDraftUnits});
      take(corner, turn, gain, 1);
    }
    return picks;
  }

 private:
  /// What a corner yields of one tile type.
  struct Income {
    int type;
    int amount;
  };

  bool valuesMix() const { return variety_ > 0 || plenty_ > 0; }
  int seatAt(int turn) const { return turn / seats_ % 2 == 0 ? turn % seats_ : seats_ - 1 - turn % seats_; }

  /// What a seat's whole amount of one tile type is worth to it.
  int worthOf(int amount) const {
    const int surplus = plenty_ > 0 ? std::max(amount - plenty_, 0) : 0;
    return amount - surplus / 2 + (amount > 0 ? variety_ : 0);
  }

  /// Sorts the corners by the most that they can be worth to any seat.
  void rankCorners(const BoardState& state) {
    for (std::size_t corner = 0; corner < corners_.size(); ++corner) {
      std::vector<Income>& income = income_[corner];
      income.clear();
      for (const TileId field : corners_[corner].fields) {
        const int type = state.board.tiles[field];
        auto same = std::ranges::find(income, type, &Income::type);
        if (same == income.end()) same = income.insert(same, {type, 0});
        same->amount += toUnits(amounts_[state.pieces[field]]);
      }
      ceiling_[corner] = 0;
      for (const Income one : income) ceiling_[corner] += worthOf(one.amount);
    }
    std::ranges::sort(
        order_, [&](int a, int b) { return ceiling_[a] != ceiling_[b] ? ceiling_[a] > ceiling_[b] : a < b; });
  }

  /// Lists in ties_[turn] the free corners that add most for the seat whose turn it is, and returns that
  /// gain.
  int findBestCorners(int turn) {
    const std::vector<int>& held = held_[seatAt(turn)];
    std::vector<int>& best = ties_[turn];
    best.clear();
    int most = 0;
    for (const int corner : order_) {
      if (barred_[corner] > 0) continue;
      if (!best.empty() && ceiling_[corner] < most) break;
      int gain = 0;
      for (const Income one : income_[corner])
        gain += worthOf(held[one.type] + one.amount) - worthOf(held[one.type]);
      if (best.empty() || gain > most) {
        best.clear();
        most = gain;
      }
      if (gain == most) best.push_back(corner);
    }
    return most;
  }

  /// A sign of -1 gives the corner back.
  void take(int corner, int turn, int gain, int sign) {
    totals_[seatAt(turn)] += sign * gain;
    for (const Income one : income_[corner]) held_[seatAt(turn)][one.type] += sign * one.amount;
    barred_[corner] += sign;
    for (const int next : corners_[corner].neighbours) barred_[next] += sign;
  }

  int playAll(const BoardState& state, int draftsAfterAMiss) {
    rankCorners(state);
    widest_ = 0;
    played_ = 0;
    play(0, draftsAfterAMiss);
    return widest_;
  }

  void play(int turn, int draftsAfterAMiss) {
    const int gain = turn < turns_ ? findBestCorners(turn) : 0;
    if (turn == turns_ || ties_[turn].empty()) {
      const auto [least, most] = std::minmax_element(totals_.begin(), totals_.begin() + seats_);
      widest_ = std::max(widest_, *most - *least);
      ++played_;
      return;
    }
    const int first = ties_[turn].front();
    const std::vector<int>& rivals = corners_[first].neighbours;
    for (const int corner : ties_[turn]) {
      if (played_ >= (widest_ > limit_ ? draftsAfterAMiss : kMostDrafts)) return;
      // Unless the mix counts, the order among equal corners changes no total. All that matters then is
      // whether the first of them is taken, or lost to an equal neighbour.
      if (!valuesMix() && corner != first && !contains(rivals, corner)) continue;
      take(corner, turn, gain, 1);
      play(turn + 1, draftsAfterAMiss);
      take(corner, turn, gain, -1);
    }
  }

  std::vector<Corner> corners_;
  int seats_;
  int turns_;
  int limit_;
  int variety_;
  int plenty_;
  std::vector<double> amounts_;  ///< by piece
  // By corner.
  std::vector<std::vector<Income>> income_;
  std::vector<int> ceiling_;
  std::vector<int> barred_;
  std::vector<int> order_;              ///< the corners, the highest ceiling first
  std::vector<std::vector<int>> ties_;  ///< by turn
  std::vector<std::vector<int>> held_;  ///< by seat, then by tile type
  std::array<int, kMostPlayers> totals_{};
  int widest_ = 0;
  int played_ = 0;
};

}  // namespace

std::unique_ptr<Term> draftTerm(const BoardState& state, const Rule& rule) {
  return std::make_unique<Draft>(state, rule);
}

std::vector<Pick> playDraft(const BoardState& state, const Rule& rule) {
  return Draft(state, rule).firstDraft(state);
}

}  // namespace mapgen::board
