#include "io/map_parts.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen {
namespace {

Coord readCoord(const JsonView& source, const Grid& grid) {
  return {source.at("x").integer(0, grid.width() - 1), source.at("y").integer(0, grid.height() - 1)};
}

}  // namespace

Json otherMembers(const JsonView& source, std::initializer_list<std::string_view> known) {
  Json::Object others;
  for (const auto& [key, value] : source.members()) {
    if (std::find(known.begin(), known.end(), key) == known.end()) others.push_back({key, value.json()});
  }
  return others;
}

Json withMembers(Json object, const Json& more) {
  for (const Json::Member& member : *more.as<Json::Object>()) object.as<Json::Object>()->push_back(member);
  return object;
}

Json metricsToJson(const Report& report) {
  Json metrics = Json::object();
  for (const Metric& metric : report.metrics) metrics.set(metric.name, metric.value);
  return metrics;
}

Json reportToJson(const Report& report) {
  Json rules = Json::list();
  for (const RuleResult& rule : report.rules) {
    rules.push(
        Json::object({{"id", rule.id}, {"hard", rule.hard}, {"ok", rule.ok}, {"detail", rule.detail}}));
  }
  return withMembers(Json::object({{"ok", report.ok},
                                   {"balanced", report.balanced},
                                   {"metrics", metricsToJson(report)},
                                   {"rules", rules},
                                   {"warnings", Json::listOf(report.warnings)}}),
                     report.details);
}

Report readReport(const JsonView& source) {
  Report report;
  report.ok = source.at("ok").flag();
  report.balanced = source.at("balanced").flag();
  for (const auto& [name, value] : source.at("metrics").members())
    report.metrics.push_back({name, value.number()});
  for (const JsonView& rule : source.at("rules").items()) {
    report.rules.push_back(
        {rule.at("id").text(), rule.at("hard").flag(), rule.at("ok").flag(), rule.at("detail").text()});
  }
  if (const auto warnings = source.find("warnings")) {
    for (const JsonView& warning : warnings->items()) report.warnings.push_back(warning.text());
  }
  report.details = otherMembers(source, {"ok", "balanced", "metrics", "rules", "warnings"});
  return report;
}

Json startsToJson(const std::vector<Start>& starts) {
  Json result = Json::list();
  for (const Start& start : starts) {
    result.push(withMembers(Json::object({{"x", start.at.x},
                                          {"y", start.at.y},
                                          {"team", start.team},
                                          {"value", start.value},
                                          {"room", start.room}}),
                            start.details));
  }
  return result;
}

std::vector<Start> readStarts(const JsonView& source, const Grid& grid) {
  const std::vector<JsonView> items = source.items();
  if (items.size() > limits::kPlayers)
    source.fail(fmt::format("more than {} starts, which is the limit", limits::kPlayers));
  std::vector<Start> starts;
  starts.reserve(items.size());
  for (const JsonView& start : items) {
    starts.push_back({readCoord(start, grid), start.at("team").integer(0, limits::kPlayers - 1),
                      start.at("value").number(), start.at("room").number(0),
                      otherMembers(start, {"x", "y", "team", "value", "room"})});
  }
  return starts;
}

void addScenery(Json& document, const Scenery& scenery) {
  Json zones = Json::list();
  for (const Zone& zone : scenery.zones) {
    Json sets = Json::list();
    for (const ZoneSet& set : zone.sets) sets.push(Json::object({{"id", set.id}, {"type", set.type}}));
    zones.push(Json::object({{"terrain", zone.terrain},
                             {"level", zone.level},
                             {"faction", zone.faction},
                             {"alignment", zone.alignment},
                             {"fallback", zone.fallback},
                             {"sets", sets}}));
  }
  document.set("zones", std::move(zones));
  Json obstacles = Json::list();
  for (const Obstacle& obstacle : scenery.obstacles) {
    Json footprint = Json::list();
    for (const Coord tile : obstacle.footprint) footprint.push(Json::list({tile.x, tile.y}));
    obstacles.push(Json::object({{"x", obstacle.at.x},
                                 {"y", obstacle.at.y},
                                 {"zone", obstacle.zone},
                                 {"set", obstacle.set},
                                 {"template", obstacle.templateId},
                                 {"type", obstacle.type},
                                 {"footprint", footprint}}));
  }
  document.set("obstacles", std::move(obstacles));
}

Scenery readScenery(const JsonView& document, const Grid& grid) {
  Scenery scenery;
  if (!document.find("zones") && !document.find("obstacles")) return scenery;
  for (const JsonView& source : document.at("zones").items()) {
    Zone zone{source.at("terrain").text(),   source.at("level").text(),    source.at("faction").text(),
              source.at("alignment").text(), source.at("fallback").flag(), {}};
    for (const JsonView& set : source.at("sets").items())
      zone.sets.push_back({set.at("id").text(), set.at("type").text()});
    scenery.zones.push_back(std::move(zone));
  }
  for (const JsonView& source : document.at("obstacles").items()) {
    Obstacle obstacle{
        readCoord(source, grid),  source.at("zone").integer(0, static_cast<int>(scenery.zones.size()) - 1),
        source.at("set").text(),  source.at("template").text(),
        source.at("type").text(), {}};
    for (const JsonView& tile : source.at("footprint").items()) {
      const std::vector<std::int32_t> at = tile.column(2, 0, limits::kMapSide);
      if (at[0] >= grid.width() || at[1] >= grid.height()) tile.fail("lies outside the map");
      obstacle.footprint.push_back({at[0], at[1]});
    }
    scenery.obstacles.push_back(std::move(obstacle));
  }
  return scenery;
}

}  // namespace mapgen
