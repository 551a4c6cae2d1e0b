#include "io/map_parts.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "map/layer_table.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen {
namespace {

int decimalsIn(const JsonView& values) {
  if (const auto* column = values.json().as<Json::Column>(); column != nullptr && column->decimals == 0)
    return 0;
  constexpr int kMostDecimals = 9;
  int decimals = 0;
  for (const double value : values.numbers()) {
    while (decimals < kMostDecimals && roundTo(value, decimals) != value) ++decimals;
  }
  return decimals;
}

Json zoneToJson(const Zone& zone) {
  Json::List sets;
  sets.reserve(zone.sets.size());
  for (const ZoneSet& set : zone.sets) {
    sets.push_back(movedObject(
        {{"id", set.id}, {"type", set.type}, {"symbol", set.symbol}, {"colour", toHex(set.colour)}}));
  }
  return movedObject({{"terrain", zone.terrain},
                      {"level", zone.level},
                      {"faction", zone.faction},
                      {"alignment", zone.alignment},
                      {"fallback", zone.fallback},
                      {"sets", std::move(sets)}});
}

Zone readZone(const JsonView& source) {
  Zone zone{source.at("terrain").text(),   source.at("level").text(),    source.at("faction").text(),
            source.at("alignment").text(), source.at("fallback").flag(), {}};
  for (const JsonView& set : source.at("sets").items()) {
    ZoneSet& entry =
        zone.sets.emplace_back(ZoneSet{set.at("id").text(), set.at("type").text(), set.textOr("symbol")});
    if (const auto colour = set.find("colour")) entry.colour = colour->colour();
  }
  return zone;
}

Json obstacleToJson(const Obstacle& obstacle) {
  Json::List footprint;
  footprint.reserve(obstacle.footprint.size());
  for (const Coord tile : obstacle.footprint)
    footprint.emplace_back(Json::Numbers{1.0 * tile.x, 1.0 * tile.y});
  return movedObject({{"x", obstacle.at.x},
                      {"y", obstacle.at.y},
                      {"zone", obstacle.zone},
                      {"set", obstacle.set},
                      {"template", obstacle.templateId},
                      {"type", obstacle.type},
                      {"blocks", obstacle.blocks},
                      {"footprint", std::move(footprint)}});
}

Obstacle readObstacle(const JsonView& source, const std::vector<Zone>& zones, const Grid& grid) {
  Obstacle obstacle{
      readCoord(source, grid),  source.at("zone").integer(0, static_cast<int>(zones.size()) - 1),
      source.at("set").text(),  source.at("template").text(),
      source.at("type").text(), {}};
  const std::vector<ZoneSet>& sets = zones[obstacle.zone].sets;
  if (!contains(sets, obstacle.set, &ZoneSet::id))
    source.at("set").fail(formatted("is not one of the sets of zone {}", obstacle.zone));
  obstacle.blocks = source.flagOr("blocks", obstacle.blocks);
  for (const JsonView& tile : source.at("footprint").items()) {
    const std::vector<std::int32_t> at = tile.column(2, 0, limits::kMapSide);
    if (at[0] >= grid.width() || at[1] >= grid.height()) tile.fail("lies outside the map");
    obstacle.footprint.push_back({at[0], at[1]});
  }
  return obstacle;
}

}  // namespace

Json otherMembers(const JsonView& source, std::initializer_list<std::string_view> known) {
  Json::Object others;
  for (const auto& [key, value] : source.members()) {
    if (!contains(known, key)) others.push_back({key, value.json()});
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
  if (const auto warnings = source.find("warnings")) report.warnings = warnings->texts();
  report.details = otherMembers(source, {"ok", "balanced", "metrics", "rules", "warnings"});
  return report;
}

Json legendToJson(const std::vector<LegendEntry>& legend) {
  Json entries = Json::list();
  for (const LegendEntry& entry : legend) {
    Json object = Json::object({{"id", entry.id}, {"name", entry.name}, {"colour", toHex(entry.colour)}});
    if (!entry.symbol.empty()) object.set("symbol", entry.symbol);
    if (!entry.rule.empty()) object.set("rule", entry.rule);
    entries.push(withMembers(std::move(object), entry.properties));
  }
  return entries;
}

Layer readLayerValues(const std::string& name, const JsonView& values,
                      std::optional<std::vector<LegendEntry>> legend, const LayerBounds& bounds) {
  const LayerSpec* known = findLayerSpec(bounds.kind, name);
  LayerSpec spec =
      known != nullptr ? *known : LayerSpec{.low = JsonView::kLowest, .high = JsonView::kHighest};
  if (known == nullptr && !legend) spec.decimals = decimalsIn(values);
  if (name == "zone") spec.high = static_cast<double>(bounds.scenery.zones.size()) - 1;
  if (spec.sides == LayerSides::direction) spec.high = bounds.grid.directionCount() - 1;
  if (spec.sides == LayerSides::bits) spec.high = (1 << bounds.grid.directionCount()) - 1;
  if (legend) {
    spec.low = std::max(spec.low, -1.0);
    spec.high = static_cast<double>(legend->size()) - 1;
  }
  return {name,
          PerTile<std::int32_t>(values.column(bounds.grid.tileCount(), spec.low, spec.high, spec.decimals)),
          spec.decimals, legend.has_value(), std::move(legend).value_or(std::vector<LegendEntry>())};
}

Coord readCoord(const JsonView& source, const Grid& grid) {
  return {source.at("x").integer(0, grid.width() - 1), source.at("y").integer(0, grid.height() - 1)};
}

Json sitesToJson(const std::vector<Site>& sites) {
  return Json::listOf(sites, [](const Site& site) {
    return withMembers(Json::object({{"type", site.type}, {"x", site.at.x}, {"y", site.at.y}}), site.details);
  });
}

std::vector<Site> readSites(const JsonView& document, const Grid& grid) {
  return transformed(document.itemsAt("sites"), [&](const JsonView& site) {
    return Site{site.at("type").text(), readCoord(site, grid), otherMembers(site, {"type", "x", "y"})};
  });
}

Json startsToJson(const std::vector<Start>& starts) {
  return Json::listOf(starts, [](const Start& start) {
    const Json own = Json::object({{"x", start.at.x},
                                   {"y", start.at.y},
                                   {"team", start.team},
                                   {"value", start.value},
                                   {"room", start.room}});
    return withMembers(own, start.details);
  });
}

std::vector<Start> readStarts(const JsonView& source, const Grid& grid) {
  const std::vector<JsonView> items = source.items();
  if (items.size() > limits::kPlayers)
    source.fail(formatted("more than {} starts, which is the limit", limits::kPlayers));
  return transformed(items, [&](const JsonView& start) {
    return Start{readCoord(start, grid), start.at("team").integer(0, limits::kPlayers - 1),
                 start.at("value").number(), start.at("room").number(0),
                 otherMembers(start, {"x", "y", "team", "value", "room"})};
  });
}

void addScenery(Json& document, const Scenery& scenery) {
  const auto rowsOf = [](const auto& items, auto toJson) {
    return Json::Rows{items.size(), [&items, toJson](std::size_t index) { return toJson(items[index]); }, {}};
  };
  document.set("zones", rowsOf(scenery.zones, zoneToJson));
  document.set("obstacles", rowsOf(scenery.obstacles, obstacleToJson));
}

Scenery readScenery(const JsonView& document, const Grid& grid) {
  Scenery scenery;
  if (!document.find("zones") && !document.find("obstacles")) return scenery;
  for (const JsonView& source : document.at("zones").items()) scenery.zones.push_back(readZone(source));
  for (const JsonView& source : document.at("obstacles").items())
    scenery.obstacles.push_back(readObstacle(source, scenery.zones, grid));
  return scenery;
}

}  // namespace mapgen
