#include "fairness/measure.hpp"

#include <algorithm>

#include <cmath>
#include <map>

#include "core/math.hpp"
#include "geometry/linked_grid.hpp"
#include "geometry/paths.hpp"

namespace mapgen {
namespace {

constexpr int kLongestReach = 8;

std::vector<Share> tilesInReach(const Ground& ground, TileId start) {
  const Grid& grid = ground.grid;
  const int radius = ground.reach.radius();
  PerTile<int> walked;
  if (ground.stepRule == StepRule::walking) {
    walked = stepsFrom(
        LinkedGrid(grid, ground.links), std::vector{start},
        [&](TileId tile) { return ground.passable[tile]; }, radius);
  }
  std::vector<Share> shares;
  const auto reached = [&](TileId tile) { return walked[tile] != kUnreached; };
  for (const TileId tile : walked.empty() ? grid.within(start, radius) : idsWhere(grid.tiles(), reached)) {
    const int steps = walked.empty() ? grid.distance(start, tile) : walked[tile];
    shares.push_back({tile, steps, ground.weight[tile], 0, {}});
  }
  std::sort(shares.begin(), shares.end(), [](const Share& a, const Share& b) {
    return std::pair(a.steps, a.tile) < std::pair(b.steps, b.tile);
  });
  return shares;
}

double pullAt(int steps) { return 1.0 / std::max(steps, 1); }

}  // namespace

void describe(Fields& fields, Reach& reach) {
  fields.numbers("reach", reach.bySteps, 0.01, 10,
                 "How much of a tile counts toward a start's value at 1, 2, 3... steps.");
  fields.check(reach.radius() >= 1 && reach.radius() <= kLongestReach, "reach",
               "give 1 to 8 numbers, one for each step");
}

std::vector<std::vector<Share>> measureShares(const Ground& ground, std::span<const TileId> starts) {
  struct Claims {
    double pull = 0;
    std::vector<int> starts;
  };
  std::map<TileId, Claims> claims;
  std::vector<std::vector<Share>> result;
  for (const TileId start : starts) {
    result.push_back(tilesInReach(ground, start));
    for (const Share& share : result.back()) {
      Claims& onTile = claims[share.tile];
      onTile.pull += pullAt(share.steps);
      onTile.starts.push_back(static_cast<int>(result.size()) - 1);
    }
  }
  for (std::size_t start = 0; start < result.size(); ++start) {
    for (Share& share : result[start]) {
      const Claims& onTile = claims[share.tile];
      share.fraction = ground.reach.at(share.steps) * (pullAt(share.steps) / onTile.pull);
      share.amount = share.weight * share.fraction;
      for (const int other : onTile.starts) {
        if (other != static_cast<int>(start)) share.rivals.push_back(other);
      }
    }
  }
  return result;
}

double valueOf(std::span<const Share> shares) {
  double value = 0;
  for (const Share& share : shares) value += share.amount;
  return value;
}

std::vector<Share> roundedShares(std::vector<Share> shares, int decimals) {
  constexpr int kStoredDecimals = 6;
  const double scale = powerOfTen(decimals);
  double missing = roundTo(roundTo(valueOf(shares), kStoredDecimals) * scale, 0);
  std::vector<std::pair<double, std::size_t>> shortfalls;
  for (std::size_t index = 0; index < shares.size(); ++index) {
    const double units = shares[index].amount * scale;
    shortfalls.emplace_back(std::floor(units) - units, index);
    shares[index].amount = std::floor(units);
    missing -= std::floor(units);
  }
  std::sort(shortfalls.begin(), shortfalls.end());
  for (const auto& [shortfall, index] : shortfalls) {
    shares[index].amount = (shares[index].amount + (missing > 0 ? 1 : 0)) / scale;
    --missing;
  }
  return shares;
}

double meanOf(std::span<const double> values) {
  double sum = 0;
  for (const double value : values) sum += value;
  return values.empty() ? 0 : sum / static_cast<double>(values.size());
}

double spreadOf(std::span<const double> values) {
  if (values.empty()) return 0;
  const auto [least, most] = std::minmax_element(values.begin(), values.end());
  // With negative weights the mean may be zero or less; the gap must still count.
  return (*most - *least) / std::max(std::abs(meanOf(values)), 1e-4);
}

}  // namespace mapgen
