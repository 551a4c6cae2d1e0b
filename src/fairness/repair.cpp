#include "fairness/repair.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "core/math.hpp"

namespace mapgen {

Repair::Repair(const Ground& ground, const Symmetry& symmetry, std::span<const TileId> starts,
               int editsPerStart, TileEditor& editor)
    : symmetry_(symmetry),
      starts_(starts),
      editor_(editor),
      budgets_(starts.size(), editsPerStart),
      offers_(starts.size()) {
  std::map<std::pair<TileId, int>, double> stakes;
  for (const std::vector<Share>& shares : measureShares(ground, starts)) {
    const int start = static_cast<int>(values_.size());
    values_.push_back(valueOf(shares));
    for (const Share& share : shares) stakes[{symmetry.leader(share.tile), start}] += share.fraction;
  }
  for (const auto& [key, share] : stakes) stakes_.push_back({key.first, key.second, share});
}

std::span<const Repair::Stake> Repair::stakesIn(TileId tile) const {
  const auto [first, last] =
      std::equal_range(stakes_.begin(), stakes_.end(), Stake{symmetry_.leader(tile)},
                       [](const Stake& a, const Stake& b) { return a.leader < b.leader; });
  return {first, last};
}

bool Repair::canMake(const EditOption& option, int start) const {
  return budgets_[start] > 0 &&
         std::find(edited_.begin(), edited_.end(), symmetry_.leader(option.tile)) == edited_.end() &&
         editor_.allows(option);
}

double Repair::gainOf(const EditOption& option, int start) const {
  for (const Stake& stake : stakesIn(option.tile)) {
    if (stake.start == start) return stake.share * option.weightGain;
  }
  return 0;
}

void Repair::make(const EditOption& option, int start) {
  for (const Stake& stake : stakesIn(option.tile)) values_[stake.start] += stake.share * option.weightGain;
  --budgets_[start];
  edited_.push_back(symmetry_.leader(option.tile));
  editor_.apply(option, start);
}

/// The edits within a start's reach, from the greatest loss to the greatest gain.
const std::vector<Repair::Offer>& Repair::offersFor(int start) {
  std::vector<Offer>& offers = offers_[start];
  if (!offers.empty()) return offers;
  std::vector<EditOption> options;
  for (const Stake& stake : stakes_) {
    if (stake.start != start) continue;
    options.clear();
    editor_.listOptions(stake.leader, options);
    for (const EditOption& option : options) {
      if (option.weightGain != 0) offers.push_back({option, stake.share * option.weightGain});
    }
  }
  std::stable_sort(offers.begin(), offers.end(),
                   [](const Offer& a, const Offer& b) { return a.gain < b.gain; });
  return offers;
}

/// About the highest value (direction 1) or the lowest (-1) that a start's budget can buy.
double Repair::farthestReach(int start, double direction) {
  const std::vector<Offer>& offers = offersFor(start);
  double value = values_[start];
  std::vector<TileId> used;
  for (std::size_t index = 0; index < offers.size() && static_cast<int>(used.size()) < budgets_[start];
       ++index) {
    const Offer& offer = offers[direction > 0 ? offers.size() - 1 - index : index];
    if (offer.gain * direction <= 0) break;
    if (std::find(used.begin(), used.end(), offer.option.tile) != used.end() || !canMake(offer.option, start))
      continue;
    used.push_back(offer.option.tile);
    value += offer.gain;
  }
  return value;
}

/// The median needs the fewest edits, unless some start cannot get there.
double Repair::chooseCommonValue(double tolerance) {
  std::vector<double> sorted = values_;
  std::sort(sorted.begin(), sorted.end());
  const double median = sorted[sorted.size() / 2];
  const double band = tolerance * std::abs(median);
  if (sorted.back() - sorted.front() <= 2 * band) return (sorted.back() + sorted.front()) / 2;
  double floor = std::numeric_limits<double>::lowest();
  double ceiling = std::numeric_limits<double>::max();
  for (int start = 0; start < static_cast<int>(starts_.size()); ++start) {
    if (!leads(start)) continue;
    if (values_[start] >= median) floor = std::max(floor, farthestReach(start, -1));
    if (values_[start] <= median) ceiling = std::min(ceiling, farthestReach(start, 1));
  }
  return floor <= ceiling ? std::clamp(median, floor, ceiling) : (floor + ceiling) / 2;
}

/// Makes the edit that leaves a start, and any that share the tile, nearest the target. False if none helps.
bool Repair::moveToward(int start, double target, double band) {
  const double gap = values_[start] - target;
  const Offer* best = nullptr;
  double bestCost = std::numeric_limits<double>::max();
  for (const Offer& offer : offersFor(start)) {
    const double left = std::abs(gap + offer.gain);
    const double cost = left + band * offer.option.reluctance + (left > band ? band : 0);
    if (left >= std::abs(gap) - 1e-9 || cost >= bestCost) continue;
    double harm = 0;
    for (const Stake& stake : stakesIn(offer.option.tile)) {
      const double before = values_[stake.start] - target;
      harm += square(before + stake.share * offer.option.weightGain) - square(before);
    }
    if (harm >= 0 || !canMake(offer.option, start)) continue;
    best = &offer;
    bestCost = cost;
  }
  if (best != nullptr) make(best->option, start);
  return best != nullptr;
}

double Repair::level(double tolerance) {
  const double target = chooseCommonValue(tolerance);
  const double band = tolerance * std::abs(target) + 1e-9;
  // Each pass spends some of a budget, so this ends.
  for (bool progress = true; progress;) {
    progress = false;
    for (int start = 0; start < static_cast<int>(starts_.size()); ++start) {
      if (leads(start) && budgets_[start] > 0 && std::abs(values_[start] - target) > band)
        progress = moveToward(start, target, band) || progress;
    }
  }
  return target;
}

}  // namespace mapgen
