#include "world/7_fairness/starts.hpp"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "core/ranges.hpp"
#include "world/7_fairness/scenery_update.hpp"
#include "world/7_fairness/search.hpp"
#include "world/7_fairness/sites.hpp"

namespace mapgen::world {
namespace {

/// One entry for each layer that changed.
void listChange(const Tables& tables, Coord at, const Json& start, const TileChange& change, Json& ofGround,
                Json& ofResources) {
  Tile tile = change.before;
  const auto idOf = [&]<class Row>(Row row) {
    if constexpr (!std::is_enum_v<Row>) {
      if (!row.valid()) return Json();
    }
    return Json(tables[row].id);
  };
  const auto note = [&](const char* layer, auto member, Json& list) {
    if (tile.*member == change.after.*member) return;
    const Tile before = tile;
    tile.*member = change.after.*member;
    list.push(
        Json::object({{"x", at.x},
                      {"y", at.y},
                      {"start", start},
                      {"layer", layer},
                      {"from", idOf(before.*member)},
                      {"to", idOf(tile.*member)},
                      {"weight_change", (tables.scaledWeightOf(tile) - tables.scaledWeightOf(before)) / 1e4},
                      {"reason", change.reason}}));
  };
  note("terrain", &Tile::terrain, ofGround);
  note("relief", &Tile::relief, ofGround);
  note("feature", &Tile::feature, ofGround);
  note("resource", &Tile::resource, ofResources);
}

/// The changes that a start pays for from its budget are its edits, and the others were dealt.
void reportChanges(const StartContext& context, const PerTile<Tile>& tiles, const Solution& solution,
                   bool isFinished, Report& report) {
  const Grid& grid = context.grid();
  const std::vector<TileId>& starts = solution.starts;
  Ground ground{grid, {}, PerTile<Flag>(tiles.size())};
  for (const TileId tile : tiles.ids())
    ground.passable[tile] = static_cast<Flag>(context.tables.isPassable(tiles[tile]));
  const Holdings holdings(ground, starts);
  Json edits = Json::list();
  Json dealt = Json::list();
  for (const auto& [tile, change] : solution.changes) {
    const auto nearest = std::ranges::min_element(
        starts, {}, [&, at = tile](TileId start) { return grid.distance(start, at); });
    const bool isNear = grid.distance(*nearest, tile) <= editRadiusOf(context.settings);
    const std::span<const int> holders = holdings.holders(tile);
    const Json start = isNear            ? Json(nearest - starts.begin() + 1)
                       : holders.empty() ? Json()
                                         : Json(holders.front() + 1);
    listChange(context.tables, grid.coord(tile), start, change, isNear ? edits : dealt,
               isNear && isFinished ? edits : dealt);
  }
  for (const auto& [name, list] : {std::pair("edits", &edits), std::pair("dealt", &dealt)}) {
    report.setMetric(name, static_cast<double>(list->as<Json::List>()->size()));
    report.details.set(name, std::move(*list));
  }
}

/// By seat, whether another start is in the same zone.
std::vector<Flag> sharingZones(const StartContext& context, const std::vector<TileId>& starts) {
  return transformed(starts, [&](TileId start) {
    return static_cast<Flag>(
        std::ranges::count_if(starts, [&](TileId other) { return context.inSameZone(start, other); }) > 1);
  });
}

}  // namespace

Fairness placeStarts(const Frame& frame, Tiles tiles, const std::optional<SeatPlan>& seats,
                     const Tables& tables, const FairnessSettings& settings, Stream stream, GivenMap given) {
  Fairness result{std::move(tiles)};
  PerTile<Tile>& repaired = result.repaired.tiles;
  const StartContext context{frame, tables, settings, result.repaired.zone};
  if (seats && !seats->earlier.empty()) {
    given.starts = seats->earlier;
    given.keepsStarts = true;
  }
  Outcome best = frame.players > 0
                     ? searchStarts(context, result.repaired, seats, given, stream)
                     : Outcome{{{}, given.sites, {}}, {}, judgeStarts(context, repaired, {}, {})};
  const Solution& solution = best.solution;
  for (std::size_t seat = 0; seat < best.teams.size(); ++seat)
    result.starts.push_back({frame.grid.coord(solution.starts[seat]), best.teams[seat]});
  result.sites = solution.sites;
  const std::vector<Flag> sharedBefore = sharingZones(context, solution.starts);
  if (!given.isFinished || solution.starts != given.starts ||
      !std::ranges::equal(solution.sites, given.sites, {}, &Site::at, &Site::at) ||
      !solution.changes.empty()) {
    layRoads(context, result.starts, result.sites, repaired);
    updateScenery(frame, tables, solution, result.repaired);
  }

  // The zones of changed terrain are new, so the starts that share one are counted again.
  if (sharingZones(context, solution.starts) != sharedBefore)
    best.judgement = judgeStarts(context, repaired, result.starts, result.sites);

  Report& report = result.report;
  reportStarts(context, repaired, best.judgement, result.starts, report);
  report.setMetric("retries", best.retries);
  reportChanges(context, repaired, solution, given.isFinished, report);
  if (!best.followsPlan && report.ok) {
    report.warnings.emplace_back(
        "a region has too little land that can hold a start, so the players are not divided between the "
        "regions as the preset asks");
  }
  report.warnings.insert(report.warnings.end(), best.warnings.begin(), best.warnings.end());
  return result;
}

std::vector<std::string> fairnessMetricNames(const FairnessSettings& settings) {
  std::vector<std::string> names(kHistoryKeys.begin(), kHistoryKeys.end());
  for (const Measure& measure : settings.measures) names.push_back(measure.name);
  return names;
}

}  // namespace mapgen::world
