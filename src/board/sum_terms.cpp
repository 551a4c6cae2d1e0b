#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <span>

#include "board/term.hpp"
#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"

// Terms that add up an amount for each capital, each corner or the whole board, and then test the sums.
namespace mapgen::board {
namespace {

/// Sums are whole billionths, so that taking a move back restores them exactly.
using Sum = std::int64_t;
constexpr double kWhole = 1e9;
/// A smaller excess is ignored, since a report keeps only six decimals.
constexpr Sum kSlack = 500;
constexpr Sum kUnbounded = Sum{1} << 60;

Sum toSum(double amount) { return static_cast<Sum>(amount * kWhole); }
double fromSum(Sum sum) { return static_cast<double>(sum) / kWhole; }
Sum excessOf(Sum sum, Sum limit) { return sum - limit >= kSlack ? sum - limit : 0; }

Sum meanSum(std::span<const Sum> sums) {
  return sums.empty() ? 0 : std::accumulate(sums.begin(), sums.end(), Sum{0}) / std::ssize(sums);
}

struct SpreadTest {
  Sum limit = 0;
  bool fromMean = false;
  /// Every pair counts, and not only the widest, which gives the search a slope to follow.
  bool everyPair = false;

  Sum spread(std::span<const Sum> sums, Sum mean) const {
    if (sums.empty()) return 0;
    const auto [least, most] = std::minmax_element(sums.begin(), sums.end());
    return fromMean ? std::max(*most - mean, mean - *least) : *most - *least;
  }

  double faults(std::span<const Sum> sums, Sum mean) const {
    if (!fromMean && !everyPair) return fromSum(excessOf(spread(sums, mean), limit));
    double found = 0;
    for (std::size_t one = 0; one < sums.size(); ++one) {
      Sum own = fromMean ? excessOf(std::abs(sums[one] - mean), limit) : 0;
      for (std::size_t other = 0; other < one && !fromMean; ++other)
        own = std::max(own, excessOf(std::abs(sums[one] - sums[other]), limit));
      found += static_cast<double>(own);
    }
    return found / kWhole;
  }
};

/// Sums by capital, by corner or for the whole board.
class SumTerm : public Term {
 public:
  void reset(const BoardState& state) override {
    contributions_ = PerTile<std::vector<Contribution>>(state.board.grid.tileCount());
    sums_.assign(assignFields(state), 0);
    for (const TileId field : state.fields) {
      for (const Contribution& one : contributions_[field])
        sums_[one.sumIndex] += toSum(pieceValues[state.pieces[field]] * one.part);
    }
  }

  void change(const BoardState& state, TileId field, Piece to) override {
    const double before = pieceValues[state.pieces[field]];
    for (const Contribution& one : contributions_[field])
      sums_[one.sumIndex] += toSum(pieceValues[to] * one.part) - toSum(before * one.part);
  }

 protected:
  /// Records which sums each field counts toward, and returns the number of sums.
  virtual int assignFields(const BoardState& state) = 0;

  int assignZones(const BoardState& state, Zone zone, int steps) {
    const Distances& distances = state.paths.distances;
    if (zone == Zone::shares) {
      contributions_ = state.paths.shares;
      return distances.capitalCount();
    }
    for (const TileId field : state.fields) {
      for (int capital = 0; capital < distances.capitalCount(); ++capital) {
        const bool owned = zone != Zone::exclusive || distances.exclusiveTo[field] == capital;
        if (owned && distances.steps[capital][field] <= steps) contributions_[field].push_back({capital});
      }
    }
    return distances.capitalCount();
  }

  Contributions contributions_;
  std::vector<Sum> sums_;
};

/// Each sum must lie within a rule's "least" and "most".
class BoundedSums : public SumTerm {
 public:
  explicit BoundedSums(const Rule& rule)
      : least_(rule.least ? toSum(*rule.least) : -kUnbounded),
        most_(rule.most ? toSum(*rule.most) : kUnbounded) {}

  double faults(const BoardState& /*state*/) override {
    Sum found = 0;
    for (const Sum sum : sums_) found += outside(sum);
    return fromSum(found);
  }

  void explain(const BoardState& state, RuleOutcome& outcome) override {
    for (int sumIndex = 0; sumIndex < std::ssize(sums_); ++sumIndex) {
      if (outside(sums_[sumIndex]) > 0)
        outcome.violations.push_back(violation(state, sumIndex, roundTo(fromSum(sums_[sumIndex]), 4)));
    }
  }

 private:
  virtual std::string violation(const BoardState& state, int sumIndex, double sum) const = 0;
  Sum outside(Sum sum) const { return excessOf(least_, sum) + excessOf(sum, most_); }

  Sum least_;
  Sum most_;
};

class ZoneCount final : public BoundedSums {
 public:
  /// `what` is printed after the count when the rule is broken.
  ZoneCount(const Rule& rule, int steps, std::string what)
      : BoundedSums(rule), zone_(rule.zone), steps_(steps), what_(std::move(what)) {}

 private:
  int assignFields(const BoardState& state) override { return assignZones(state, zone_, steps_); }
  std::string violation(const BoardState& state, int sumIndex, double sum) const override {
    return formatted("the one at {} has {}{}", state.board.placeOf(state.paths.distances.capitals[sumIndex]),
                     sum, what_);
  }

  Zone zone_;
  int steps_;
  std::string what_;
};

class CornerSums final : public BoundedSums {
 public:
  CornerSums(const BoardState& state, const Rule& rule)
      : BoundedSums(rule), corners_(cornersOf(state.board)) {}

 private:
  int assignFields(const BoardState& /*state*/) override {
    for (int corner = 0; corner < std::ssize(corners_); ++corner) {
      for (const TileId field : corners_[corner].fields) contributions_[field].push_back({corner});
    }
    return static_cast<int>(corners_.size());
  }
  std::string violation(const BoardState& state, int sumIndex, double sum) const override {
    std::string places;
    for (const TileId field : corners_[sumIndex].fields) places += ' ' + state.board.placeOf(field);
    return formatted("the corner of{} has {}", places, sum);
  }

  std::vector<Corner> corners_;
};

class ZoneSpread final : public SumTerm {
 public:
  ZoneSpread(Zone zone, int steps, SpreadTest test) : zone_(zone), steps_(steps), test_(test) {}

  double faults(const BoardState& /*state*/) override { return test_.faults(sums_, mean()); }

  void explain(const BoardState& /*state*/, RuleOutcome& outcome) override {
    outcome.spread = std::max(outcome.spread, fromSum(test_.spread(sums_, mean())));
    if (outcome.sums.empty()) outcome.sums = transformed(sums_, fromSum);
  }

 private:
  int assignFields(const BoardState& state) override { return assignZones(state, zone_, steps_); }
  Sum mean() const { return test_.fromMean ? meanSum(sums_) : 0; }

  Zone zone_;
  int steps_;
  SpreadTest test_;
};

/// Gives each field a penalty for its position, and adds up those of the fields with a selected tile.
class Placement final : public SumTerm {
 public:
  explicit Placement(const Rule& rule) : rule_(rule) {}

  double faults(const BoardState& /*state*/) override { return fromSum(sums_.front()); }

  void explain(const BoardState& state, RuleOutcome& outcome) override {
    std::vector<double> offered;
    int placed = 0;
    for (const TileId field : state.fields) {
      const int type = state.board.tiles[field];
      const double own = contributions_[field].front().part;
      const bool chosen = pieceValues[state.pieces[field]] != 0;
      if (chosen && own > 0)
        outcome.violations.push_back(
            formatted("{} at {}", state.game.types[type].name, state.board.placeOf(field)));
      if (!state.game.movable(type)) continue;
      offered.push_back(own);
      placed += chosen ? 1 : 0;
    }
    if (!rule_.measuresDistance()) return;
    std::ranges::sort(offered);
    outcome.best += std::accumulate(offered.begin(), offered.begin() + placed, 0.0);
  }

 private:
  int assignFields(const BoardState& state) override {
    const Distances& distances = state.paths.distances;
    for (const TileId field : state.fields) {
      // A field that is cut off counts as further than any other.
      int steps = state.board.grid.tileCount();
      if (rule_.from == Landmark::centre) steps = std::min(steps, distances.stepsFromCentre[field]);
      for (int capital = 0; capital < distances.capitalCount() && rule_.from == Landmark::capitals; ++capital)
        steps = std::min(steps, distances.steps[capital][field]);
      int own = std::max({0, rule_.least.value_or(steps) - steps, steps - rule_.most.value_or(steps)});
      if (distances.exclusiveTo[field] != Distances::kNobody) own += rule_.exclusive;
      if (distances.contested[field] == 0 && distances.farAway[field] == 0) own += rule_.claimed;
      contributions_[field].push_back({0, static_cast<double>(own)});
    }
    return 1;
  }

  const Rule& rule_;
};

/// Compares the tile types by the mean amount on their fields.
class TypeSpread final : public Term {
 public:
  TypeSpread(const BoardState& state, const Rule& rule, SpreadTest test)
      : amounts_(amountsOf(state.game, rule.selection, rule.value)), test_(test) {
    constexpr double kTypicalFieldsOfAType = 4;
    pieceValues = amountsOf(state.game, rule.selection);
    for (std::size_t piece = 0; piece < pieceValues.size(); ++piece)
      pieceValues[piece] *= static_cast<double>(piece + 1);
    unit = typicalAmount(state, amounts_) / kTypicalFieldsOfAType;
  }

  void reset(const BoardState& state) override {
    totals_.assign(state.game.types.size(), {});
    for (const TileId field : state.fields) add(state.game, state.pieces[field], 1);
  }
  void change(const BoardState& state, TileId field, Piece to) override {
    add(state.game, state.pieces[field], -1);
    add(state.game, to, 1);
  }
  double faults(const BoardState& /*state*/) override {
    const Sum mean = takeMeans();
    return test_.faults(means_, mean);
  }
  void explain(const BoardState& /*state*/, RuleOutcome& outcome) override {
    const Sum mean = takeMeans();
    outcome.spread = fromSum(test_.spread(means_, mean));
  }

 private:
  struct Total {
    Sum sum = 0;
    int fields = 0;
  };

  void add(const Game& game, Piece piece, int sign) {
    if (pieceValues[piece] == 0) return;
    Total& total = totals_[typeOf(game, piece)];
    total.sum += sign * toSum(amounts_[piece]);
    total.fields += sign;
  }

  /// Fills means_, and returns the mean of all the fields.
  Sum takeMeans() {
    Total all;
    means_.clear();
    for (const Total& total : totals_) {
      if (total.fields > 0) means_.push_back(total.sum / total.fields);
      all = {all.sum + total.sum, all.fields + total.fields};
    }
    return all.sum / std::max(all.fields, 1);
  }

  std::vector<double> amounts_;
  SpreadTest test_;
  std::vector<Total> totals_;
  std::vector<Sum> means_;
};

struct SumTermList {
  const BoardState& state;
  Terms terms{};

  void add(std::unique_ptr<Term> term, const Selection& selection, std::string_view value = {}) {
    term->pieceValues = amountsOf(state.game, selection, value);
    if (!value.empty()) term->unit = typicalAmount(state, term->pieceValues);
    terms.push_back(std::move(term));
  }
};

}  // namespace

Terms countTerms(const BoardState& state, const Rule& rule, int steps) {
  SumTermList list{state};
  if (!rule.each) {
    list.add(std::make_unique<ZoneCount>(rule, steps, ""), rule.selection, rule.value);
    return std::move(list.terms);
  }
  for (const int type : state.game.typesIn(rule.selection)) {
    list.add(std::make_unique<ZoneCount>(rule, steps, " of " + state.game.types[type].name), rule.selection,
             rule.value);
    std::vector<double>& pieceValues = list.terms.back()->pieceValues;
    for (Piece piece = 0; piece < std::ssize(pieceValues); ++piece) {
      if (typeOf(state.game, piece) != type) pieceValues[piece] = 0;
    }
  }
  return std::move(list.terms);
}

Terms sumTerms(const BoardState& state, const Rule& rule, double margin) {
  const Game& game = state.game;
  const auto testWith = [&](double lowered) {
    return SpreadTest{toSum(std::max(widestSpread(game, rule) - lowered, 0.0)),
                      rule.fromMean || rule.kind == RuleKind::balance, rule.tier != Tier::score};
  };
  const int steps = rule.zone == Zone::exclusive ? game.exclusiveRadius() : rule.steps;
  if (rule.kind == RuleKind::count) return countTerms(state, rule, steps);
  SumTermList list{state};
  if (rule.kind == RuleKind::corner) {
    list.add(std::make_unique<CornerSums>(state, rule), rule.selection, rule.value);
  } else if (rule.kind == RuleKind::place) {
    list.add(std::make_unique<Placement>(rule), rule.selection);
    if (rule.even)
      list.add(std::make_unique<ZoneSpread>(Zone::exclusive, game.exclusiveRadius(), SpreadTest{}),
               rule.selection);
  } else if (rule.kind == RuleKind::balance) {
    list.add(std::make_unique<ZoneSpread>(Zone::shares, 0, testWith(margin)), {}, "weight");
  } else if (rule.between == Parties::types) {
    list.terms.push_back(std::make_unique<TypeSpread>(state, rule, testWith(margin)));
  } else {
    list.add(std::make_unique<ZoneSpread>(rule.zone, steps, testWith(rule.zone == Zone::shares ? margin : 0)),
             rule.selection, rule.value);
    for (const std::string& group : rule.groups)
      list.add(std::make_unique<ZoneSpread>(Zone::within, game.fairness.reach.radius(), testWith(0)),
               {group});
  }
  return std::move(list.terms);
}

}  // namespace mapgen::board
