#include "world/7_fairness/gauges.hpp"

#include <algorithm>
#include <cmath>

namespace mapgen::world {

int Gauge::farthest() const {
  int steps = 0;
  for (const auto& [tally, weight] : terms) steps = std::max(steps, tally->farthest());
  return steps;
}

double Gauge::amountOn(const Tables& tables, const Tile& tile, int steps) const {
  double amount = 0;
  for (const auto& [tally, weight] : terms)
    amount += tally->steps.contains(steps) ? weight * tally->amountOn(tables, tile) : 0;
  return amount;
}

int farthestOf(std::span<const Gauge> gauges) {
  int steps = 0;
  for (const Gauge& gauge : gauges) steps = std::max(steps, gauge.farthest());
  return steps;
}

std::vector<Gauge> gaugesOf(const FairnessSettings& settings) {
  std::vector<Gauge> gauges;
  for (const Measure& measure : settings.measures) {
    if (!measure.goal) continue;
    if (measure.subject == Subject::tally) {
      const Tally& tally = settings.tallies[measure.index];
      gauges.push_back({measure.name,
                        {{&tally, 1}},
                        tally.isWhole() ? std::floor(*measure.goal) : *measure.goal,
                        tally.isWhole()});
    } else if (measure.subject == Subject::outlook) {
      Gauge& gauge = gauges.emplace_back(Gauge{measure.name, {}, *measure.goal});
      for (const Tally& tally : settings.tallies) {
        if (tally.outlook != 0) gauge.terms.emplace_back(&tally, tally.outlook);
      }
    }
  }
  return gauges;
}

}  // namespace mapgen::world
