#include "fairness/levelling.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "mapgen/core/id.hpp"

namespace mapgen {
namespace {

constexpr double kRoundingError = 1e-6;
constexpr int kLevellingPasses = 4;
/// Of a miss by 1 at full urgency.
constexpr double kReluctanceCost = 0.2;
/// Any miss at all costs this much, so that one edit that ends it beats two.
constexpr double kMissCost = 0.3;

class Leveller {
 public:
  Leveller(std::vector<LevelledFigure>& figures, std::span<const Offer> offers,
           const std::function<bool(int)>& make)
      : figures_(figures),
        offers_(offers),
        make_(make),
        spent_(offers.size()),
        byStart_(figures.front().totals.size()) {
    for (const LevelledFigure& figure : figures) floors_.push_back(firstFloor(figure));
    for (std::size_t index = 0; index < offers.size(); ++index)
      byStart_[offers[index].start].push_back(static_cast<int>(index));
  }

  std::vector<int> run() {
    std::vector<int> outliers;
    for (int pass = 0; pass < kLevellingPasses; ++pass) {
      if (pass > 0) giveWay();
      // Each edit uses up an offer, so this ends.
      for (bool progress = true; progress;) {
        progress = false;
        for (int start = 0; start < starts(); ++start)
          progress = (standsOut(start) && improve(start)) || progress;
      }
      std::vector<int> left;
      for (int start = 0; start < starts(); ++start) {
        if (standsOut(start)) left.push_back(start);
      }
      if (left.empty()) return {};
      if (pass == 0) outliers = std::move(left);
    }
    return outliers;
  }

 private:
  int starts() const { return static_cast<int>(byStart_.size()); }

  /// The window that needs the least change.
  static double firstFloor(const LevelledFigure& figure) {
    std::vector<std::pair<double, double>> choices;
    const auto [least, most] = std::minmax_element(figure.totals.begin(), figure.totals.end());
    if (*most - *least <= figure.width) {
      const double spare = (figure.width - (*most - *least)) / 2;
      return *least - (figure.whole ? std::floor(spare) : spare);
    }
    for (double floor = *least, step = std::max((*most - *least) / 32, figure.whole ? 1.0 : 0.0);
         floor <= *most; floor += step) {
      const double low = figure.whole ? std::floor(floor) : floor;
      double effort = 0;
      for (const double total : figure.totals) {
        const double up = std::max(low - total, 0.0) * (1 - figure.lift);
        const double down = std::max(total - low - figure.width, 0.0) * figure.lift;
        effort += (up + down) * (1 + up + down);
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
      if (below > 0 && below >= above)
        floors_[index] -= below;
      else if (above > 0)
        floors_[index] += above;
    }
  }

  double missCost(int index, double total) const {
    const LevelledFigure& figure = figures_[index];
    const double miss = std::max(floors_[index] - total, total - floors_[index] - figure.width);
    return miss <= kRoundingError ? 0 : figure.urgency * (kMissCost + miss + miss * miss / 8);
  }

  bool standsOut(int start) const {
    for (int index = 0; index < static_cast<int>(figures_.size()); ++index) {
      if (missCost(index, figures_[index].totals[start]) > 0) return true;
    }
    return false;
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
    for (const auto& [cost, index] : ranked) {
      spent_[index] = 1;
      if (!make_(index)) continue;
      for (const Offer::Effect& effect : offers_[index].effects)
        figures_[effect.figure].totals[effect.start] += effect.change;
      return true;
    }
    return false;
  }

  std::vector<LevelledFigure>& figures_;
  std::span<const Offer> offers_;
  const std::function<bool(int)>& make_;
  std::vector<double> floors_;  ///< of each figure's window
  std::vector<Flag> spent_;
  std::vector<std::vector<int>> byStart_;
};

}  // namespace

std::vector<int> level(std::vector<LevelledFigure>& figures, std::span<const Offer> offers,
                       const std::function<bool(int)>& make) {
  return figures.empty() ? std::vector<int>() : Leveller(figures, offers, make).run();
}

}  // namespace mapgen
