#include "world/7_fairness/leeway.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "fairness/disc.hpp"
#include "geometry/paths.hpp"
#include "world/7_fairness/editor.hpp"

namespace mapgen::world {
namespace {

/// What one change does to a gauge. Changes of one sort stand in each other's way by their spacing.
struct Lever {
  int sort = 0;
  float gain = 0;
};

/// The levers of each tile, in one array.
struct Levers {
  std::vector<Lever> all;
  std::vector<int> ends{0};

  std::span<const Lever> on(TileId tile) const {
    return std::span(all).subspan(ends[tile.index()], ends[tile.index() + 1] - ends[tile.index()]);
  }
};

/// Sort 0 needs no spacing. The others are the resources, and then the lone features.
std::vector<Levers> findLevers(const StartContext& context, const PerTile<Tile>& tiles,
                               const std::vector<Gauge>& gauges) {
  const Tables& tables = context.tables;
  const int resources = static_cast<int>(tables.resources.size());
  PerTile<std::uint64_t> crowded(tiles.size());
  const auto bitOf = [](int row) { return std::uint64_t{1} << row % 64; };
  for (const TileId tile : tiles.ids()) {
    const ResourceId resource = tiles[tile].resource;
    if (!resource.valid() || tables[resource].resourceClass != ResourceClass::bonus) continue;
    for (const TileId near : context.grid().within(tile, tables[resource].spacing - 1))
      crowded[near] |= bitOf(resource.index());
  }
  std::vector<Levers> levers(gauges.size());
  std::vector<Change> changes;
  for (const TileId tile : tiles.ids()) {
    changes.clear();
    if (tiles[tile].terrain != tables.ocean) listChanges(context, tiles[tile], tile, changes);
    std::erase_if(changes, [&](const Change& change) {
      return change.part == Change::Part::resource && change.row >= 0 &&
             (crowded[tile] & bitOf(change.row)) != 0;
    });
    for (std::size_t index = 0; index < gauges.size(); ++index) {
      const int steps = std::min(gauges[index].farthest(), kNearSteps);
      const double before = changes.empty() ? 0 : gauges[index].amountOn(tables, tiles[tile], steps);
      for (const Change& change : changes) {
        const double gain = gauges[index].amountOn(tables, change.appliedTo(tiles[tile]), steps) - before;
        const bool lone = change.part == Change::Part::feature && change.row >= 0 &&
                          tables.features[change.row].patchTiles == 0;
        const int sort = lone                                    ? 1 + resources + change.row
                         : change.part == Change::Part::resource ? 1 + change.row
                                                                 : 0;
        // Swapping one resource for another takes away no more than removing it does.
        if (gain > 0 || (gain < 0 && sort == 0))
          levers[index].all.push_back({sort, static_cast<float>(gain)});
      }
      levers[index].ends.push_back(static_cast<int>(levers[index].all.size()));
    }
  }
  return levers;
}

/// The sum of the best few. Other figures, and what a start must have, use up some of them.
float reliableSum(std::vector<float>& gains, int budget) {
  constexpr int kMostLevers = 5;
  constexpr float kReliableShare = 0.58F;
  const auto most = std::min<std::ptrdiff_t>(std::ssize(gains), std::min(budget, kMostLevers));
  std::partial_sort(gains.begin(), gains.begin() + most, gains.end(), std::greater<>());
  return kReliableShare * std::accumulate(gains.begin(), gains.begin() + most, 0.0F);
}

}  // namespace

void addLeeways(const StartContext& context, const PerTile<Tile>& tiles, Survey& survey) {
  // Of the tiles that could hold a spaced resource, one in this many can at once.
  constexpr int kSpacedOut = 6;
  const std::vector<Levers> levers = findLevers(context, tiles, survey.gauges);
  Disc disc(context.grid(), kNearSteps);
  std::vector<int> resting(1 + context.tables.resources.size() + context.tables.features.size());
  std::vector<float> gains;
  std::vector<float> losses;
  for (const Prospect& prospect : survey.prospects) {
    disc.moveTo(prospect.tile);
    for (std::size_t index = 0; index < levers.size(); ++index) {
      gains.clear();
      losses.clear();
      std::fill(resting.begin(), resting.end(), 0);
      disc.visit(1, std::min(survey.gauges[index].farthest(), kNearSteps), [&](TileId tile) {
        Lever best;
        float loss = 0;
        for (const Lever& lever : levers[index].on(tile)) {
          loss = std::max(loss, -lever.gain);
          if (lever.sort > 0 && resting[lever.sort] > 0)
            --resting[lever.sort];
          else if (lever.gain > best.gain)
            best = lever;
        }
        if (best.gain > 0) gains.push_back(best.gain);
        if (best.sort > 0) resting[best.sort] = kSpacedOut - 1;
        if (loss > 0) losses.push_back(loss);
      });
      SiteFigure& figure = survey.gaugeFigures[index][prospect.tile];
      figure.below += reliableSum(gains, context.settings.editsPerStart);
      figure.above += reliableSum(losses, context.settings.editsPerStart);
    }
  }
}

}  // namespace mapgen::world
