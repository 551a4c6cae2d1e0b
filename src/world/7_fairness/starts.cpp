#include "world/7_fairness/starts.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "world/7_fairness/attempts.hpp"
#include "world/7_fairness/sites.hpp"
#include "world/judge/judge.hpp"

namespace mapgen::world {
namespace {

/// One entry for each layer that changed.
void listEdit(const StartContext& context, Edit edit, Json& list) {
  if (edit.before.resource != edit.after.resource &&
      (edit.before.relief != edit.after.relief || edit.before.feature != edit.after.feature)) {
    Edit first = edit;
    first.after.resource = edit.before.resource;
    listEdit(context, first, list);
    edit.before = first.after;
  }
  const Tables& tables = context.tables;
  const Coord at = context.frame.grid.coord(edit.tile);
  Json json =
      Json::object({{"x", at.x}, {"y", at.y}, {"start", edit.seat >= 0 ? Json(edit.seat + 1) : Json()}});
  const auto note = [&](const char* layer, Json from, Json to) {
    if (from == to) return;
    json.set("layer", layer);
    json.set("from", std::move(from));
    json.set("to", std::move(to));
  };
  const auto idOf = [&](auto row) { return row.valid() ? Json(tables[row].id) : Json(); };
  note("resource", idOf(edit.before.resource), idOf(edit.after.resource));
  note("feature", idOf(edit.before.feature), idOf(edit.after.feature));
  note("relief", tables[edit.before.relief].id, tables[edit.after.relief].id);
  json.set("weight_change", (tables.scaledWeightOf(edit.after) - tables.scaledWeightOf(edit.before)) / 1e4);
  json.set("reason", edit.reason);
  list.push(std::move(json));
}

void clearSceneryUnder(const Grid& grid, const Attempt& attempt, Tiles& tiles) {
  std::set<TileId> cleared;
  for (const Start& start : attempt.starts) cleared.insert(grid.at(start.at));
  for (const Site& site : attempt.placed.sites) cleared.insert(grid.at(site.at));
  for (const Edit& edit : attempt.edits) cleared.insert(edit.tile);
  std::erase_if(tiles.scenery.obstacles, [&](const Obstacle& obstacle) {
    return !obstacle.blocks &&
           std::any_of(obstacle.footprint.begin(), obstacle.footprint.end(), [&](Coord at) {
             return cleared.contains(grid.at(at)) || tiles.tiles[grid.at(at)].road;
           });
  });
}

}  // namespace

Fairness placeStarts(const Frame& frame, Tiles tiles, const std::optional<SeatPlan>& seats,
                     const Tables& tables, const FairnessSettings& settings, Stream stream,
                     std::vector<Site> sites) {
  Fairness result{std::move(tiles)};
  PerTile<Tile>& repaired = result.repaired.tiles;
  const StartContext context{frame, tables, settings, result.repaired.zone};
  Attempt best;
  int retries = 0;
  if (frame.players > 0) {
    std::tie(best, retries) = bestAttempt(context, result.repaired, seats, sites, stream);
  } else {
    best.placed.sites = std::move(sites);
    best.judgement = judgeStarts(context, repaired, {}, {});
  }
  std::array<Json, 2> changes{Json::list(), Json::list()};
  for (const Edit& edit : best.edits) {
    repaired[edit.tile] = edit.after;
    listEdit(context, edit, changes[edit.near ? 0 : 1]);
  }
  layRoads(context, best.starts, best.placed.sites, repaired);
  clearSceneryUnder(frame.grid, best, result.repaired);

  Report& report = result.report;
  reportStarts(context, repaired, best.judgement, best.starts, report);
  report.setMetric("retries", retries);
  for (const auto& [name, list] :
       {std::pair("edits", &changes.front()), std::pair("dealt", &changes.back())}) {
    report.setMetric(name, static_cast<double>(list->as<Json::List>()->size()));
    report.details.set(name, std::move(*list));
  }
  if (!best.keepsRegions && report.ok) {
    report.warnings.emplace_back(
        "a region has too few sites that meet the hard rules, so the players are not divided between the "
        "regions as the preset asks");
  }
  report.warnings.insert(report.warnings.end(), best.placed.warnings.begin(), best.placed.warnings.end());
  result.starts = std::move(best.starts);
  result.sites = std::move(best.placed.sites);
  return result;
}

std::vector<std::string> fairnessMetricNames(const FairnessSettings& settings) {
  std::vector<std::string> names(kHistoryKeys.begin(), kHistoryKeys.end());
  for (const Measure& measure : settings.measures) names.push_back(measure.name);
  return names;
}

}  // namespace mapgen::world
