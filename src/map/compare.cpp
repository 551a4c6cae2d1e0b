#include "map/compare.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/format.hpp"

namespace mapgen {
namespace {

using Differences = std::vector<std::string>;

/// This is smaller than the rounding of a start's value in map.json.
constexpr double kFigureTolerance = 5e-5;
constexpr std::size_t kDifferencesListed = 12;

void compareFigure(Differences& found, std::string_view what, double stored, double fresh) {
  if (std::abs(stored - fresh) > kFigureTolerance)
    found.push_back(formatted("{}: stored {:.10g}, found {:.10g}", what, stored, fresh));
}

void compareVerdict(Differences& found, std::string_view what, bool stored, bool fresh) {
  if (stored != fresh) found.push_back(formatted("{}: stored {}, found {}", what, stored, fresh));
}

std::string shownValue(const Layer& layer, TileId tile) {
  if (!layer.hasLegend) return formatted("{:.10g}", layer.number(tile));
  return layer.entry(tile) != nullptr ? layer.entry(tile)->id : "none";
}

void compareLayer(Differences& found, const Map& map, const Layer& stored, const Layer& fresh) {
  int count = 0;
  TileId first;
  for (const TileId tile : map.grid.tiles()) {
    if (stored.values[tile] != fresh.values[tile] && count++ == 0) first = tile;
  }
  if (count > 0) {
    const Coord at = map.grid.coord(first);
    found.push_back(formatted("layer {}: {} of its tiles, first at {},{}: stored {}, found {}", stored.name,
                              count, at.x + map.origin.x, at.y + map.origin.y, shownValue(stored, first),
                              shownValue(fresh, first)));
  }
  const auto sameEntry = [](const LegendEntry& one, const LegendEntry& other) {
    return one.id == other.id && one.properties == other.properties;
  };
  if (!std::equal(stored.legend.begin(), stored.legend.end(), fresh.legend.begin(), fresh.legend.end(),
                  sameEntry))
    found.push_back(formatted("legend {}: its entries differ", stored.name));
}

void compareLayers(Differences& found, const Map& stored, const Map& fresh) {
  for (const Layer& layer : fresh.layers) {
    if (const Layer* old = stored.findLayer(layer.name)) {
      compareLayer(found, stored, *old, layer);
    } else {
      found.push_back(formatted("layer {}: not stored", layer.name));
    }
  }
}

void compareStarts(Differences& found, const std::vector<Start>& stored, const std::vector<Start>& fresh) {
  compareFigure(found, "number of starts", stored.size(), fresh.size());
  for (std::size_t index = 0; index < std::min(stored.size(), fresh.size()); ++index) {
    const Start& old = stored[index];
    const Start& now = fresh[index];
    if (old.at != now.at) {
      found.push_back(formatted("start {}: stored at {},{}, found at {},{}", index + 1, old.at.x, old.at.y,
                                now.at.x, now.at.y));
    }
    compareFigure(found, formatted("start {} team", index + 1), old.team, now.team);
    compareFigure(found, formatted("start {} value", index + 1), old.value, now.value);
    compareFigure(found, formatted("start {} room", index + 1), old.room, now.room);
  }
}

void compareReports(Differences& found, const Report& stored, const Report& fresh) {
  compareVerdict(found, "report.ok", stored.ok, fresh.ok);
  compareVerdict(found, "report.balanced", stored.balanced, fresh.balanced);
  for (const Metric& metric : fresh.metrics) {
    if (const auto old = stored.metric(metric.name))
      compareFigure(found, "metric " + metric.name, *old, metric.value);
  }
  for (const RuleResult& rule : fresh.rules) {
    for (const RuleResult& old : stored.rules) {
      if (old.id == rule.id) compareVerdict(found, "rule " + rule.id, old.ok, rule.ok);
    }
  }
}

}  // namespace

Map withoutLayers(const Map& map) {
  // This fails to compile once a member is added.
  const auto& [kind, generator, revision, recipe, grid, origin, layers, starts, scenery, report, sites,
               siteTypes, details] = map;
  return {kind,   generator, revision, recipe, grid,      origin, {},
          starts, scenery,   report,   sites,  siteTypes, details};
}

Map withOtherLayers(Map fresh, std::vector<Layer> stored) {
  for (Layer& layer : std::exchange(fresh.layers, std::move(stored))) fresh.setLayer(std::move(layer));
  return fresh;
}

std::vector<std::string> compareMaps(const Map& stored, const Map& fresh) {
  if (stored.grid != fresh.grid || stored.origin != fresh.origin)
    return {"grid: its size, wrap or origin differs"};
  Differences found;
  compareLayers(found, stored, fresh);
  compareStarts(found, stored.starts, fresh.starts);
  if (stored.scenery.zones != fresh.scenery.zones) found.emplace_back("zones: they differ");
  if (stored.scenery.obstacles != fresh.scenery.obstacles) found.emplace_back("obstacles: they differ");
  const auto sameSite = [](const Site& one, const Site& other) {
    return one.type == other.type && one.at == other.at;
  };
  if (!std::ranges::equal(stored.sites, fresh.sites, sameSite)) found.emplace_back("sites: they differ");
  for (const auto& [name, value] : *fresh.details.as<Json::Object>()) {
    if (const Json* old = stored.details.find(name); old != nullptr && *old != value)
      found.push_back(name + ": they differ");
  }
  compareReports(found, stored.report, fresh.report);
  return found;
}

std::string describeDifferences(const std::vector<std::string>& differences) {
  std::string text = "stored figures differ from what the tiles give, and were not trusted:";
  const std::size_t listed = std::min(differences.size(), kDifferencesListed);
  for (std::size_t index = 0; index < listed; ++index) text += "\n  " + differences[index];
  if (listed < differences.size()) appendFormatted(text, "\n  and {} more", differences.size() - listed);
  return text;
}

}  // namespace mapgen
