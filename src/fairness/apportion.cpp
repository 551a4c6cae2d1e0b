#include "fairness/apportion.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace mapgen {
namespace {

/// Leaving a tenth of the land without starts is as bad as this much more spread, over ten.
constexpr double kEmptyLandCost = 0.4;

/// A start that is alone while others share, where that is shunned, is as bad as this much more spread.
constexpr double kLoneStartCost = 0.25;

/// D'Hondt's method: the next start goes where it leaves the most room each. -1 if all are full.
int roomiest(std::span<const Constituency> all, const std::vector<int>& starts, int quota, int excluded) {
  int best = -1;
  double bestRoom = 0;
  for (int index = 0; index < static_cast<int>(all.size()); ++index) {
    if (index == excluded || all[index].quota != quota || starts[index] >= all[index].capacity) continue;
    const double room = all[index].tiles / (starts[index] + 1.0);
    if (room <= bestRoom) continue;
    best = index;
    bestRoom = room;
  }
  return best;
}

bool handOut(std::span<const Constituency> all, std::vector<int>& starts, int count, int quota,
             int excluded) {
  for (; count > 0; --count) {
    const int chosen = roomiest(all, starts, quota, excluded);
    if (chosen < 0) return false;
    ++starts[chosen];
  }
  return true;
}

double apportionmentCost(std::span<const Constituency> all, const std::vector<int>& starts, LoneStarts lone) {
  double land = 0;
  double empty = 0;
  for (std::size_t index = 0; index < all.size(); ++index) {
    land += all[index].tiles;
    if (starts[index] == 0) empty += all[index].tiles;
  }
  const bool uneven = lone == LoneStarts::shunned && std::count(starts.begin(), starts.end(), 1) > 0 &&
                      *std::max_element(starts.begin(), starts.end()) > 1;
  return leastRoomSpread(all, starts) + kEmptyLandCost * empty / land + (uneven ? kLoneStartCost : 0);
}

/// The best result of moving one start, or of emptying one constituency.
std::vector<int> bestNeighbour(std::span<const Constituency> all, const std::vector<int>& starts,
                               LoneStarts lone) {
  std::vector<int> best = starts;
  double bestCost = apportionmentCost(all, starts, lone) - 1e-9;
  const auto consider = [&](const std::vector<int>& trial) {
    const double cost = apportionmentCost(all, trial, lone);
    if (cost >= bestCost) return;
    best = trial;
    bestCost = cost;
  };
  std::vector<int> trial;
  for (int from = 0; from < static_cast<int>(all.size()); ++from) {
    if (starts[from] == all[from].pinned) continue;
    trial = starts;
    trial[from] = all[from].pinned;
    if (handOut(all, trial, starts[from] - trial[from], all[from].quota, from)) consider(trial);
    for (std::size_t to = 0; to < all.size(); ++to) {
      if (all[to].quota != all[from].quota || starts[to] >= all[to].capacity) continue;
      trial = starts;
      --trial[from];
      ++trial[to];
      consider(trial);
    }
  }
  return best;
}

}  // namespace

std::vector<int> apportion(std::span<const Constituency> constituencies, std::span<const int> quotas,
                           LoneStarts lone) {
  std::vector<int> starts;
  std::vector<int> left(quotas.begin(), quotas.end());
  for (const Constituency& constituency : constituencies) {
    starts.push_back(constituency.pinned);
    left[constituency.quota] -= constituency.pinned;
  }
  for (int quota = 0; quota < static_cast<int>(quotas.size()); ++quota)
    handOut(constituencies, starts, left[quota], quota, -1);
  for (int moves = std::accumulate(starts.begin(), starts.end(), 0); moves > 0; --moves) {
    std::vector<int> better = bestNeighbour(constituencies, starts, lone);
    if (better == starts) break;
    starts = std::move(better);
  }
  return starts;
}

double leastRoomSpread(std::span<const Constituency> constituencies, std::span<const int> starts) {
  double least = std::numeric_limits<double>::max();
  double most = 0;
  double tiles = 0;
  int count = 0;
  for (std::size_t index = 0; index < starts.size(); ++index) {
    if (starts[index] == 0) continue;
    const double room = static_cast<double>(constituencies[index].tiles) / starts[index];
    least = std::min(least, room);
    most = std::max(most, room);
    tiles += constituencies[index].tiles;
    count += starts[index];
  }
  return count == 0 ? 0 : (most - least) * count / tiles;
}

}  // namespace mapgen
