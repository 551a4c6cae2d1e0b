#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iterator>
#include <numeric>
#include <span>

#include "board/term.hpp"
#include "core/format.hpp"
#include "core/math.hpp"

// Terms that add up an amount for each of some holders, and then test the sums.
namespace mapgen::board {
namespace {

/// Sums are whole billionths, so that taking a move back restores them exactly.
using Sum = std::int64_t;
constexpr double kWhole = 1e9;
/// Below the sixth decimal, which is the last that a report keeps.
constexpr Sum kSlack = 500;
constexpr Sum kUnbounded = Sum{1} << 60;

Sum toSum(double amount) { return static_cast<Sum>(amount * kWhole); }
double fromSum(Sum sum) { return static_cast<double>(sum) / kWhole; }
Sum excessOf(Sum sum, Sum limit) { return sum - limit >= kSlack ? sum - limit : 0; }

Sum meanSum(std::span<const Sum> sums) {
  Sum mean = 0;
  for (const Sum sum : sums) mean += sum;
  return sums.empty() ? 0 : mean / std::ssize(sums);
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
class Tally : public Term {
 public:
  void lay(const Scene& scene) override {
    stakes_ = PerTile<std::vector<Stake>>(scene.board.grid.tileCount());
    sums_.assign(stake(scene), 0);
    for (const TileId field : scene.fields) {
      for (const Stake& one : stakes_[field])
        sums_[one.holder] += toSum(marks[scene.pieces[field]] * one.part);
    }
  }

  void change(const Scene& scene, TileId field, Piece to) override {
    const double before = marks[scene.pieces[field]];
    for (const Stake& one : stakes_[field])
      sums_[one.holder] += toSum(marks[to] * one.part) - toSum(before * one.part);
  }

 protected:
  /// Fills stakes_, and returns the number of holders.
  virtual int stake(const Scene& scene) = 0;

  int stakeZone(const Scene& scene, Zone zone, int steps) {
    const Survey& survey = scene.paths.survey;
    if (zone == Zone::shares) {
      stakes_ = scene.paths.shares;
      return survey.capitalCount();
    }
    for (const TileId field : scene.fields) {
      for (int capital = 0; capital < survey.capitalCount(); ++capital) {
        const bool owned = zone != Zone::exclusive || survey.exclusiveTo[field] == capital;
        if (owned && survey.steps[capital][field] <= steps) stakes_[field].push_back({capital});
      }
    }
    return survey.capitalCount();
  }

  Stakes stakes_;
  std::vector<Sum> sums_;
};

/// Each sum must lie within a rule's "least" and "most".
class BoundedTally : public Tally {
 public:
  explicit BoundedTally(const Rule& rule)
      : least_(rule.least ? toSum(*rule.least) : -kUnbounded),
        most_(rule.most ? toSum(*rule.most) : kUnbounded) {}

  double faults(const Scene& /*scene*/) override {
    Sum found = 0;
    for (const Sum sum : sums_) found += outside(sum);
    return fromSum(found);
  }

  void explain(const Scene& scene, Finding& finding) override {
    for (int holder = 0; holder < std::ssize(sums_); ++holder) {
      if (outside(sums_[holder]) > 0)
        finding.breaches.push_back(breach(scene, holder, roundTo(fromSum(sums_[holder]), 4)));
    }
  }

 private:
  virtual std::string breach(const Scene& scene, int holder, double sum) const = 0;
  Sum outside(Sum sum) const { return excessOf(least_, sum) + excessOf(sum, most_); }

  Sum least_;
  Sum most_;
};

class ZoneCount final : public BoundedTally {
 public:
  /// `what` follows the count in a breach.
  ZoneCount(const Rule& rule, int steps, std::string what)
      : BoundedTally(rule), zone_(rule.zone), steps_(steps), what_(std::move(what)) {}

 private:
  int stake(const Scene& scene) override { return stakeZone(scene, zone_, steps_); }
  std::string breach(const Scene& scene, int holder, double sum) const override {
    return formatted("the one at {} has {}{}", scene.board.placeOf(scene.paths.survey.capitals[holder]), sum,
                     what_);
  }

  Zone zone_;
  int steps_;
  std::string what_;
};

class CornerSums final : public BoundedTally {
 public:
  CornerSums(const Scene& scene, const Rule& rule) : BoundedTally(rule), corners_(cornersOf(scene.board)) {}

 private:
  int stake(const Scene& /*scene*/) override {
    for (int corner = 0; corner < std::ssize(corners_); ++corner) {
      for (const TileId field : corners_[corner].fields) stakes_[field].push_back({corner});
    }
    return static_cast<int>(corners_.size());
  }
  std::string breach(const Scene& scene, int holder, double sum) const override {
    std::string places;
    for (const TileId field : corners_[holder].fields) places += ' ' + scene.board.placeOf(field);
    return formatted("the corner of{} has {}", places, sum);
  }

  std::vector<Corner> corners_;
};

class ZoneSpread final : public Tally {
 public:
  ZoneSpread(Zone zone, int steps, SpreadTest test) : zone_(zone), steps_(steps), test_(test) {}

  double faults(const Scene& /*scene*/) override { return test_.faults(sums_, mean()); }

  void explain(const Scene& /*scene*/, Finding& finding) override {
    finding.spread = std::max(finding.spread, fromSum(test_.spread(sums_, mean())));
    if (finding.sums.empty())
      std::transform(sums_.begin(), sums_.end(), std::back_inserter(finding.sums), fromSum);
  }

 private:
  int stake(const Scene& scene) override { return stakeZone(scene, zone_, steps_); }
  Sum mean() const { return test_.fromMean ? meanSum(sums_) : 0; }

  Zone zone_;
  int steps_;
  SpreadTest test_;
};

/// One sum: the faults of the fields on which the tiles lie.
class Placement final : public Tally {
 public:
  explicit Placement(const Rule& rule) : rule_(rule) {}

  double faults(const Scene& /*scene*/) override { return fromSum(sums_.front()); }

  void explain(const Scene& scene, Finding& finding) override {
    std::vector<double> offered;
    int placed = 0;
    for (const TileId field : scene.fields) {
      const int type = scene.board.tiles[field];
      const double own = stakes_[field].front().part;
      const bool chosen = marks[scene.pieces[field]] != 0;
      if (chosen && own > 0)
        finding.breaches.push_back(
            formatted("{} at {}", scene.game.types[type].name, scene.board.placeOf(field)));
      if (!scene.game.movable(type)) continue;
      offered.push_back(own);
      placed += chosen ? 1 : 0;
    }
    if (!rule_.measuresDistance()) return;
    std::sort(offered.begin(), offered.end());
    finding.best += std::accumulate(offered.begin(), offered.begin() + placed, 0.0);
  }

 private:
  int stake(const Scene& scene) override {
    const Survey& survey = scene.paths.survey;
    for (const TileId field : scene.fields) {
      // A field that is cut off counts as further than any other.
      int steps = scene.board.grid.tileCount();
      if (rule_.from == Landmark::centre) steps = std::min(steps, survey.stepsFromCentre[field]);
      for (int capital = 0; capital < survey.capitalCount() && rule_.from == Landmark::capitals; ++capital)
        steps = std::min(steps, survey.steps[capital][field]);
      int own = std::max({0, rule_.least.value_or(steps) - steps, steps - rule_.most.value_or(steps)});
      if (survey.exclusiveTo[field] != Survey::kNobody) own += rule_.exclusive;
      if (survey.contested[field] == 0 && survey.farAway[field] == 0) own += rule_.claimed;
      stakes_[field].push_back({0, static_cast<double>(own)});
    }
    return 1;
  }

  const Rule& rule_;
};

/// The mean amount on the fields of each type, against that of them all.
class TypeSpread final : public Term {
 public:
  TypeSpread(const Scene& scene, const Rule& rule, SpreadTest test)
      : amounts_(amountsOf(scene.game, rule.selection, rule.value)), test_(test) {
    constexpr double kTypicalFieldsOfAType = 4;
    marks = amountsOf(scene.game, rule.selection);
    for (std::size_t piece = 0; piece < marks.size(); ++piece) marks[piece] *= static_cast<double>(piece + 1);
    unit = typicalAmount(scene, amounts_) / kTypicalFieldsOfAType;
  }

  void lay(const Scene& scene) override {
    totals_.assign(scene.game.types.size(), {});
    for (const TileId field : scene.fields) add(scene.game, scene.pieces[field], 1);
  }
  void change(const Scene& scene, TileId field, Piece to) override {
    add(scene.game, scene.pieces[field], -1);
    add(scene.game, to, 1);
  }
  double faults(const Scene& /*scene*/) override {
    const Sum mean = takeMeans();
    return test_.faults(means_, mean);
  }
  void explain(const Scene& /*scene*/, Finding& finding) override {
    const Sum mean = takeMeans();
    finding.spread = fromSum(test_.spread(means_, mean));
  }

 private:
  struct Total {
    Sum sum = 0;
    int fields = 0;
  };

  void add(const Game& game, Piece piece, int sign) {
    if (marks[piece] == 0) return;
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

struct TallyList {
  const Scene& scene;
  Terms terms{};

  void add(std::unique_ptr<Term> term, const Selection& selection, std::string_view value = {}) {
    term->marks = amountsOf(scene.game, selection, value);
    if (!value.empty()) term->unit = typicalAmount(scene, term->marks);
    terms.push_back(std::move(term));
  }

  void addCounts(const Rule& rule, int steps) {
    if (!rule.each) return add(std::make_unique<ZoneCount>(rule, steps, ""), rule.selection, rule.value);
    for (const int type : scene.game.typesIn(rule.selection)) {
      add(std::make_unique<ZoneCount>(rule, steps, " of " + scene.game.types[type].name), rule.selection,
          rule.value);
      std::vector<double>& marks = terms.back()->marks;
      for (Piece piece = 0; piece < std::ssize(marks); ++piece) {
        if (typeOf(scene.game, piece) != type) marks[piece] = 0;
      }
    }
  }
};

}  // namespace

Terms countTerms(const Scene& scene, const Rule& rule, int steps) {
  TallyList list{scene};
  list.addCounts(rule, steps);
  return std::move(list.terms);
}

Terms tallyTerms(const Scene& scene, const Rule& rule, double margin) {
  const Game& game = scene.game;
  const auto testWith = [&](double lowered) {
    return SpreadTest{toSum(std::max(widestSpread(game, rule) - lowered, 0.0)),
                      rule.fromMean || rule.kind == RuleKind::balance, rule.tier != Tier::score};
  };
  const int steps = rule.zone == Zone::exclusive ? game.exclusiveRadius() : rule.steps;
  if (rule.kind == RuleKind::count) return countTerms(scene, rule, steps);
  TallyList list{scene};
  if (rule.kind == RuleKind::corner) {
    list.add(std::make_unique<CornerSums>(scene, rule), rule.selection, rule.value);
  } else if (rule.kind == RuleKind::place) {
    list.add(std::make_unique<Placement>(rule), rule.selection);
    if (rule.even)
      list.add(std::make_unique<ZoneSpread>(Zone::exclusive, game.exclusiveRadius(), SpreadTest{}),
               rule.selection);
  } else if (rule.kind == RuleKind::balance) {
    list.add(std::make_unique<ZoneSpread>(Zone::shares, 0, testWith(margin)), {}, "weight");
  } else if (rule.between == Parties::types) {
    list.terms.push_back(std::make_unique<TypeSpread>(scene, rule, testWith(margin)));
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
