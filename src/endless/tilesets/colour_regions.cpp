#include <algorithm>
#include <numeric>

#include "endless/tilesets/wang.hpp"

namespace mapgen::endless {
namespace {

constexpr double kRegionSoftness = 0.05;
constexpr double kPathSoftness = 0.22;
/// The colours of one arm share this much of their property, and the last takes all beyond it too.
constexpr double kArmLength = 0.5;

/// Colours that lie one beyond the other, from the common ground out into wet, dry, high or low land.
/// Moisture comes first because it changes within a few dozen tiles, so that even a small window has several
/// regions.
using Arms = std::array<std::vector<int>, 4>;

/// Each neighbour of the common ground starts an arm, and a colour that only meets another follows that one.
Arms armsAround(int ground, const std::vector<std::vector<int>>& meets, std::vector<Flag>& placed) {
  Arms arms;
  std::vector<std::pair<int, std::size_t>> queue{{ground, 0}};
  std::size_t started = 0;
  placed[ground] = 1;
  for (std::size_t index = 0; index < queue.size(); ++index) {
    const auto [colour, arm] = queue[index];
    for (const int next : meets[colour]) {
      if (std::exchange(placed[next], 1) != 0) continue;
      queue.emplace_back(next, index == 0 ? started++ % arms.size() : arm);
      arms[queue.back().second].push_back(next);
    }
  }
  return arms;
}

/// No two colours share any land, since each block would then settle on one of them, and its outline would
/// show.
void shareLand(std::vector<Habitat>& habitats, int ground, const Arms& arms, bool paths) {
  const double damp = arms[1].empty() ? 0.03 : arms[2].empty() ? 0.18 : 0.25;
  const std::array<double, 4> borders{paths ? 0.3 : damp, -damp, 0.28, -0.05};
  Habitat rest = habitats[ground];
  for (std::size_t arm = 0; arm < arms.size(); ++arm) {
    if (arms[arm].empty()) continue;
    const int property = arm < 2 ? condition::kMoisture : condition::kHeight;
    const double outward = arm % 2 == 0 ? 1 : -1;
    const double band = outward * kArmLength / static_cast<double>(arms[arm].size());
    double from = borders[arm];
    for (const int colour : arms[arm]) {
      const double to = colour == arms[arm].back() ? outward : from + band;
      habitats[colour].ranges[condition::kMoisture] = rest.ranges[condition::kMoisture];
      habitats[colour].ranges[property] = {std::min(from, to), std::max(from, to)};
      from = to;
    }
    (outward > 0 ? rest.ranges[property].high : rest.ranges[property].low) = borders[arm];
  }
  if (!paths) habitats[ground] = rest;
}

}  // namespace

std::vector<Habitat> habitatsOfColours(const std::vector<std::vector<int>>& meets, bool paths) {
  std::vector<Habitat> habitats(meets.size(), {Habitat::kAnywhere, paths ? kPathSoftness : kRegionSoftness});
  std::vector<int> order(meets.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](int a, int b) { return meets[a].size() > meets[b].size(); });
  // Groups that never meet are never on one map, so each has all the land.
  std::vector<Flag> placed(meets.size());
  for (const int ground : order) {
    if (placed[ground] == 0) shareLand(habitats, ground, armsAround(ground, meets, placed), paths);
  }
  return habitats;
}

}  // namespace mapgen::endless
