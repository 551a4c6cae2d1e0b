#include "fairness/levelling.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mapgen/core/id.hpp"

namespace mapgen {
namespace {

constexpr double kRoundingError = 1e-6;
constexpr int kWindowsTried = 5;
/// How much more a figure counts once its phase is over.
constexpr double kSettledUrgency = 5;
/// So little that no gain pays for any miss of another figure.
constexpr double kConcededUrgency = 0.02;
/// Of a miss by 1 at full urgency.
constexpr double kReluctanceCost = 0.2;
/// Any miss at all costs this much, so that one edit that ends it beats two.
constexpr double kMissCost = 0.3;

class Leveller {
 public:
  Leveller(std::vector<LevelledFigure>& figures, std::span<const Offer> offers, OfferTaker& taker)
      : figures_(figures),
        offers_(offers),
        taker_(taker),
        floors_(figures.size()),
        byStart_(figures.front().totals.size()) {
    for (int index = 0; index < std::ssize(offers); ++index) byStart_[offers[index].start].push_back(index);
  }

  /// Tries a few windows for the figures of one phase, each from a fresh start, and keeps the best.
  void runPhase(bool last, std::vector<int>& outliers) {
    lastPhase_ = last;
    for (int index = 0; index < std::ssize(figures_); ++index) {
      if (figures_[index].last == last) floors_[index] = firstFloor(index);
    }
    const std::size_t settled = made_.size();
    std::vector<std::pair<double, std::vector<double>>> tried;
    const auto isNew = [&] {
      return std::none_of(tried.begin(), tried.end(),
                          [&](const auto& trial) { return trial.second == floors_; });
    };
    while (std::ssize(tried) < kWindowsTried && isNew()) {
      takeBackTo(settled);
      tried.emplace_back(approach(), floors_);
      if (tried.back().first == 0 || concedes()) return;
      giveWay();
    }
    takeBackTo(settled);
    floors_ = std::min_element(tried.begin(), tried.end())->second;
    approach();
    for (int start = 0; start < starts() && !concedes(); ++start) {
      if (costOf(start) > 0) outliers.push_back(start);
    }
  }

 private:
  bool concedes() const {
    return std::any_of(figures_.begin(), figures_.end(), [&](const LevelledFigure& figure) {
      return figure.last == lastPhase_ && figure.concedes;
    });
  }

  /// Returns the cost that is left. Each edit uses up an offer, so this ends.
  double approach() {
    spent_.assign(offers_.size(), 0);
    double left = 0;
    for (int start = 0; start < starts(); ++start) {
      while (costOf(start) > 0 && (improve(start) || improveByDetour(start))) {
      }
    }
    for (int start = 0; start < starts(); ++start) left += costOf(start);
    return left;
  }

  void book(int offer, double sign) {
    for (const Offer::Effect& effect : offers_[offer].effects)
      figures_[effect.figure].totals[effect.start] += sign * effect.change;
  }

  void takeBackTo(std::size_t count) {
    for (; made_.size() > count; made_.pop_back()) {
      book(made_.back(), -1);
      taker_.takeBackLast();
    }
  }

  int starts() const { return static_cast<int>(byStart_.size()); }

  /// The window that is easiest for all to reach.
  double firstFloor(int index) const {
    const LevelledFigure& figure = figures_[index];
    std::vector<std::pair<double, double>> choices;
    const auto [least, most] = std::minmax_element(figure.totals.begin(), figure.totals.end());
    if (*most - *least <= figure.width) {
      const double spare = (figure.width - (*most - *least)) / 2;
      return *least - (figure.whole ? std::floor(spare) : spare);
    }
    constexpr int kChoices = 32;
    for (int choice = 0; choice <= kChoices; ++choice) {
      const double floor = *least + (*most - figure.width - *least) * choice / kChoices;
      const double low = figure.whole ? std::floor(floor + 0.5) : floor;
      double effort = 0;
      for (int start = 0; start < starts(); ++start) {
        const LevelledFigure::Leeway leeway =
            figure.leeways.empty() ? LevelledFigure::Leeway() : figure.leeways[start];
        const double up = std::max(low - figure.totals[start], 0.0) / (leeway.up + 0.1);
        const double down = std::max(figure.totals[start] - low - figure.width, 0.0) / (leeway.down + 0.1);
        effort += (up + down) * (1 + 2 * (up + down));
      }
      choices.emplace_back(effort, low);
    }
    return std::min_element(choices.begin(), choices.end())->second;
  }

  /// Where the starts that could not be moved all lie on one side, the others move toward them.
  void giveWay() {
    for (std::size_t index = 0; index < figures_.size(); ++index) {
      const LevelledFigure& figure = figures_[index];
      const auto [least, most] = std::minmax_element(figure.totals.begin(), figure.totals.end());
      const double below = floors_[index] - *least;
      const double above = *most - floors_[index] - figure.width;
      if (figure.last != lastPhase_ || std::max(below, above) <= kRoundingError) continue;
      const double shift = std::max(above, 0.0) - std::max(below, 0.0);
      floors_[index] += figure.whole ? shift : 1.05 * shift;
    }
  }

  double missCost(int index, double total) const {
    const LevelledFigure& figure = figures_[index];
    const double miss = std::max(floors_[index] - total, total - floors_[index] - figure.width);
    if (miss <= kRoundingError || (figure.last && !lastPhase_)) return 0;
    const double scaled = miss * figure.urgency;
    return (figure.concedes             ? kConcededUrgency
            : figure.last == lastPhase_ ? 1
                                        : kSettledUrgency) *
           (kMissCost + scaled + scaled * scaled / 8);
  }

  double costOf(int start) const {
    double cost = 0;
    for (int index = 0; index < std::ssize(figures_); ++index)
      cost += missCost(index, figures_[index].totals[start]);
    return cost;
  }

  double gainOf(const Offer& offer) const {
    double gain = 0;
    for (const auto& [index, start, change] : offer.effects) {
      const double total = figures_[index].totals[start];
      gain += missCost(index, total) - missCost(index, total + change);
    }
    return gain;
  }

  bool improve(int start) {
    std::vector<std::pair<double, int>> ranked;
    for (const int index : byStart_[start]) {
      const double gain = spent_[index] ? 0 : gainOf(offers_[index]);
      if (gain > kRoundingError)
        ranked.emplace_back(kReluctanceCost * offers_[index].reluctance - gain, index);
    }
    std::sort(ranked.begin(), ranked.end());
    return std::any_of(ranked.begin(), ranked.end(), [&](const auto& choice) { return take(choice.second); });
  }

  /// Where every edit that mends one figure spoils another, a second and third may make up for it.
  bool improveByDetour(int start) {
    constexpr int kFollowingEdits = 2;
    const double before = costOf(start);
    const std::size_t settled = made_.size();
    std::vector<int> tried;
    for (const int index : byStart_[start]) {
      const auto isAlike = [&](int other) { return offers_[other].effects == offers_[index].effects; };
      if (spent_[index] || !mendsAnything(offers_[index]) || std::any_of(tried.begin(), tried.end(), isAlike))
        continue;
      const std::vector<Flag> spent = spent_;
      if (!take(index)) continue;
      tried.push_back(index);
      for (int edit = 0;
           edit < kFollowingEdits && costOf(start) >= before - kRoundingError && improve(start);)
        ++edit;
      if (costOf(start) < before - kRoundingError) return true;
      takeBackTo(settled);
      spent_ = spent;
    }
    return false;
  }

  bool mendsAnything(const Offer& offer) const {
    return std::any_of(offer.effects.begin(), offer.effects.end(), [&](const Offer::Effect& effect) {
      const double total = figures_[effect.figure].totals[effect.start];
      return missCost(effect.figure, total + effect.change) < missCost(effect.figure, total);
    });
  }

  bool take(int index) {
    spent_[index] = 1;
    if (!taker_.make(index)) return false;
    book(index, 1);
    made_.push_back(index);
    return true;
  }

  std::vector<LevelledFigure>& figures_;
  std::span<const Offer> offers_;
  OfferTaker& taker_;
  bool lastPhase_ = false;
  std::vector<int> made_;
  std::vector<double> floors_;  ///< of each figure's window
  std::vector<Flag> spent_;
  std::vector<std::vector<int>> byStart_;
};

}  // namespace

std::vector<int> level(std::vector<LevelledFigure>& figures, std::span<const Offer> offers,
                       OfferTaker& taker) {
  std::vector<int> outliers;
  Leveller leveller(figures, offers, taker);
  for (const bool last : {false, true}) leveller.runPhase(last, outliers);
  return outliers;
}

}  // namespace mapgen
