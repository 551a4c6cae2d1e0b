// How StartSearch judges an arrangement: what each flaw costs, and when nothing need move any more.
#include <algorithm>
#include <limits>

#include "core/math.hpp"
#include "fairness/search.hpp"

namespace mapgen {
namespace {

/// Starts keep this share of the even spacing between them where they can.
constexpr double kComfortableSpacing = 0.75;
constexpr double kCrowdingCost = 15;
/// The share of a goal for a spread by which one start may readily miss the mean.
constexpr double kSpreadTolerance = 0.55;
/// The same for the ratio of the walks to rivals.
constexpr double kWalkTolerance = 0.65;
/// No edit can change a room, so it counts for more than the rest.
constexpr double kRoomUrgency = 2;
/// Within so many even spacings, a start can help one in trouble.
constexpr double kHelpingDistance = 1.5;
/// A site that costs more is worth leaving.
constexpr double kTolerableSiteCost = 5;

/// The share of each goal that the search may use up. It grows as the rounds go by.
double easeIn(int round) { return std::min(0.7 + 0.05 * round, 0.999); }

/// Gentle within the tolerance of 1 and steep beyond it, since a spread is set by the worst start.
double deviationCost(double deviation) {
  const double squared = square(deviation);
  return squared < 4 ? squared * (1 + squared) / 2 : 4.5 * squared - 8;
}

double deviationOf(const SiteFigure& figure, double common) {
  return (figure.amount - common) / (figure.amount < common ? figure.below : figure.above);
}

}  // namespace

/// Each is the one that the starts lie nearest to, so that the rest give way to a start that cannot.
void StartSearch::aimAtCommonFigures() {
  constexpr int kChoices = 12;
  commonFigures_.clear();
  for (std::size_t figure = 0; figure < sites_.figures.size(); ++figure) {
    std::vector<double> amounts;
    amounts.reserve(slots_.size());
    for (const Slot& slot : slots_) amounts.push_back(sites_.figures[figure][slot.tile].amount);
    const auto [least, most] = std::minmax_element(amounts.begin(), amounts.end());
    std::pair best{std::numeric_limits<double>::infinity(), 0.0};
    for (int choice = 0; choice <= kChoices; ++choice) {
      const double common = mix(*least, *most, 1.0 * choice / kChoices);
      double cost = 0;
      for (const Slot& slot : slots_)
        cost += (slot.pinned ? 4 : 1) * deviationCost(deviationOf(sites_.figures[figure][slot.tile], common));
      best = std::min(best, {cost, common});
    }
    commonFigures_.push_back(best.second);
  }
}

void StartSearch::measureWalks() {
  if (!goals_.rivalRatio) return;
  std::vector<int> walks = territories_.walksToOthers();
  for (std::size_t start = 0; start < slots_.size(); ++start) slots_[start].walk = walks[start];
  std::erase(walks, kUnreached);
  if (walks.empty()) return;
  std::sort(walks.begin(), walks.end());
  commonWalk_ = (2 * walks[walks.size() / 2] + std::sqrt(1.0 * walks.front() * walks.back())) / 3;
}

int StartSearch::worstPlaced() const {
  int worst = 0;
  double worstCost = -1;
  for (int start = 0; start < static_cast<int>(slots_.size()); ++start) {
    const Slot& slot = slots_[start];
    const double cost = siteCost(slot, slot.tile) + crowdingCost(start, slot.tile) + walkCost(slot.walk) +
                        (alone(slot) ? 0 : estateCost(estateOf(start)));
    if (cost <= worstCost || slot.pinned) continue;
    worst = start;
    worstCost = cost;
  }
  return worst;
}

double StartSearch::cost() const {
  double total = 0;
  for (int start = 0; start < static_cast<int>(slots_.size()); ++start) {
    const Slot& slot = slots_[start];
    total += siteCost(slot, slot.tile) + crowdingCost(start, slot.tile) / 2 + walkCost(slot.walk) +
             estateCost(estateOf(start));
  }
  return total;
}

/// Whether the starts of a pool, or of all pools, need no further move. The demands ease as the rounds go
/// by, down to the goals themselves.
bool StartSearch::isSettled(int pool, int round) const {
  const double ease = easeIn(round);
  const double crowding = std::min<double>(1 + square(round) / 8, kBreachCost / 2);
  Estate least{std::numeric_limits<double>::max(), std::numeric_limits<double>::max()};
  Estate most;
  double shortest = commonWalk_;
  double longest = commonWalk_;
  for (int start = 0; start < static_cast<int>(slots_.size()); ++start) {
    const Slot& slot = slots_[start];
    if (pool != kAnyPool && slot.pool != pool) continue;
    const StartSite& site = sites_.at[slot.tile];
    if (!slot.pinned && (site.cost >= kBreachCost || !isAlike(slot.tile, 1 + 0.04 * round))) return false;
    for (const Traits wish : slot.wishes) {
      if ((site.traits & wish) != wish) return false;
    }
    const Estate own = estateOf(start);
    least = {std::min(least.room, own.room), std::min(least.worth, own.worth)};
    most = {std::max(most.room, own.room), std::max(most.worth, own.worth)};
    if (slot.walk == kUnreached) continue;
    shortest = std::min<double>(shortest, slot.walk);
    longest = std::max<double>(longest, slot.walk);
  }
  const auto isWithin = [&](double Estate::* part, double spread) {
    const double range = pool == kAnyPool ? most.*part - least.*part
                                          : 2 * std::max(most.*part - mean_.*part, mean_.*part - least.*part);
    return range <= ease * spread * mean_.*part;
  };
  if (!isWithin(&Estate::room, goals_.roomSpread)) return false;
  if (goals_.worthSpread && !isWithin(&Estate::worth, *goals_.worthSpread)) return false;
  const double ratio =
      pool == kAnyPool ? longest / shortest : square(std::max(longest / commonWalk_, commonWalk_ / shortest));
  if (goals_.rivalRatio && ratio > *goals_.rivalRatio) return false;
  for (int start = 0; start < static_cast<int>(slots_.size()); ++start) {
    if ((pool == kAnyPool || slots_[start].pool == pool) &&
        crowdingCost(start, slots_[start].tile) > crowding)
      return false;
  }
  return true;
}

bool StartSearch::isAlike(TileId tile, double tolerance) const {
  for (std::size_t figure = 0; figure < commonFigures_.size(); ++figure) {
    if (std::abs(deviationOf(sites_.figures[figure][tile], commonFigures_[figure])) > tolerance) return false;
  }
  return true;
}

bool StartSearch::missesWalk(const Slot& slot) const {
  return goals_.rivalRatio && slot.walk != kUnreached &&
         square(std::max(slot.walk / commonWalk_, commonWalk_ / std::max(slot.walk, 1))) > *goals_.rivalRatio;
}

bool StartSearch::isTroubled(int start, int round) const {
  const Slot& slot = slots_[start];
  const auto strays = [&](double Estate::* part, double spread) {
    return std::abs(estateOf(start).*part / mean_.*part - 1) > easeIn(round) * spread / 2;
  };
  return strays(&Estate::room, goals_.roomSpread) ||
         (goals_.worthSpread && strays(&Estate::worth, *goals_.worthSpread)) || missesWalk(slot) ||
         !isAlike(slot.tile, 1 + 0.04 * round) ||
         siteCost(slot, slot.tile) + crowdingCost(start, slot.tile) > kTolerableSiteCost;
}

bool StartSearch::isNearTrouble(int start, int round) const {
  for (int other = 0; other < static_cast<int>(slots_.size()); ++other) {
    if (slots_[other].pool == slots_[start].pool &&
        grid_.distance(slots_[other].tile, slots_[start].tile) <= kHelpingDistance * spacing_ &&
        isTroubled(other, round))
      return true;
  }
  return false;
}

/// A move also changes the walks of others, which are measured only once all else is settled.
bool StartSearch::allSettled(int round) {
  if (!isSettled(kAnyPool, round)) return false;
  measureWalks();
  return isSettled(kAnyPool, round);
}

StartSearch::Estate StartSearch::estateOf(int start) const {
  const Slot& slot = slots_[start];
  return alone(slot) ? poolEstates_[slot.pool] : territories_.estates()[start];
}

double StartSearch::unlikeness(TileId tile) const {
  double cost = 0;
  for (std::size_t figure = 0; figure < commonFigures_.size(); ++figure)
    cost += deviationCost(deviationOf(sites_.figures[figure][tile], commonFigures_[figure]));
  return cost;
}

double StartSearch::siteCost(const Slot& slot, TileId tile) const {
  const StartSite& site = sites_.at[tile];
  // Capped, so that no difference in value is ever worth a hard rule.
  double cost = site.cost + std::min(slot.urgency * unlikeness(tile), kBreachCost / 100.0);
  for (const Traits wish : slot.wishes) cost += (site.traits & wish) == wish ? 0 : slot.wishCost;
  return cost;
}

double StartSearch::crowdingCost(int start, TileId tile) const {
  const double comfortable = std::max<double>(kComfortableSpacing * spacing_, goals_.leastDistance + 1);
  double cost = 0;
  const auto keepFrom = [&](TileId rival) {
    const int distance = grid_.distance(tile, rival);
    if (sites_.at[tile].zone >= 0 && sites_.at[tile].zone == sites_.at[rival].zone) cost += kBreachCost / 2;
    if (distance >= comfortable) return;
    cost += kCrowdingCost * square(1 - distance / comfortable);
    if (distance < goals_.leastDistance) cost += kBreachCost * (2 - 1.0 * distance / goals_.leastDistance);
    if (distance == 0) cost += 1e6 * kBreachCost;
  };
  for (int other = 0; other < static_cast<int>(slots_.size()); ++other) {
    const TileId rival = other == start ? tile : slots_[other].tile;
    if (!rival.valid()) continue;
    for (int copy = other == start ? 1 : 0; copy < symmetry_.order(); ++copy)
      keepFrom(symmetry_.image(rival, copy));
  }
  return cost;
}

double StartSearch::walkCost(int walk) const {
  if (!goals_.rivalRatio || walk == kUnreached) return 0;
  const double ratio = std::max(walk / commonWalk_, commonWalk_ / std::max(walk, 1));
  const double tolerance = std::max(kWalkTolerance * (std::sqrt(*goals_.rivalRatio) - 1), 0.02);
  return std::min(deviationCost((ratio - 1) / tolerance), kBreachCost / 100.0);
}

double StartSearch::estateCost(Estate estate) const {
  const auto costOf = [&](double Estate::* part, double spread) {
    return deviationCost((estate.*part / mean_.*part - 1) / (kSpreadTolerance * std::max(spread, 0.01)));
  };
  const double worth = goals_.worthSpread ? costOf(&Estate::worth, *goals_.worthSpread) : 0;
  return std::min(kRoomUrgency * costOf(&Estate::room, goals_.roomSpread) + worth, kBreachCost / 20.0);
}

double StartSearch::poolCost(int pool, std::span<const Estate> estates) const {
  double cost = 0;
  for (std::size_t start = 0; start < slots_.size(); ++start) {
    const Estate& pressure = slots_[start].pressure;
    if (slots_[start].pool == pool)
      cost += estateCost({estates[start].room + pressure.room, estates[start].worth + pressure.worth});
  }
  return cost;
}

}  // namespace mapgen
