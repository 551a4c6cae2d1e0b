#include "world/7_fairness/hinterland.hpp"

#include <algorithm>

#include "core/math.hpp"
#include "fairness/disc.hpp"

namespace mapgen::world {
namespace {

std::vector<double> measureHinterland(const StartContext& context, const PerTile<Tile>& tiles,
                                      const std::vector<Prospect>& prospects, const Hinterland& hinterland) {
  PerTile<int> poolOf(tiles.size(), -1);
  PerTile<double> worth(tiles.size());
  for (const Prospect& prospect : prospects) {
    poolOf[prospect.tile] = prospect.pool;
    worth[prospect.tile] = hinterland.land;
    for (int yield = 0; yield < context.tables.yieldCount(); ++yield)
      worth[prospect.tile] +=
          hinterland.perYield[yield] * context.tables.yieldOf(tiles[prospect.tile], yield);
  }
  Disc disc(context.frame.grid, hinterland.steps);
  std::vector<double> sums;
  sums.reserve(prospects.size());
  for (const Prospect& prospect : prospects) {
    double& sum = sums.emplace_back();
    disc.moveTo(prospect.tile);
    for (int steps = 0; steps <= hinterland.steps; ++steps) {
      const int nearness = hinterland.steps + 1 - std::max(steps, 1);
      disc.visit(steps, steps, [&](TileId tile) {
        if (poolOf[tile] == prospect.pool) sum += worth[tile] * nearness;
      });
    }
  }
  return sums;
}

}  // namespace

void compareHinterlands(const StartContext& context, const PerTile<Tile>& tiles,
                        std::vector<Prospect>& prospects) {
  if (prospects.empty()) return;
  for (const Hinterland& hinterland : context.settings.hinterlands) {
    const std::vector<double> sums = measureHinterland(context, tiles, prospects, hinterland);
    std::vector<double> sorted = sums;
    std::sort(sorted.begin(), sorted.end());
    const double aim = sorted[roundToInt(hinterland.rank * static_cast<double>(sorted.size() - 1))];
    for (std::size_t index = 0; index < sums.size(); ++index) {
      const double miss = std::abs(sums[index] - aim) / std::max(hinterland.tolerance * aim, 1e-3);
      // It grows slowly beyond the tolerance, so that it never outweighs the goals for value and room.
      prospects[index].unlikeness +=
          static_cast<float>(miss < 1 ? square(miss) : std::min(2 * miss - 1, 50.0));
    }
  }
}

}  // namespace mapgen::world
