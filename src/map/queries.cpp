#include "map/queries.hpp"

#include "core/format.hpp"

#include <set>

namespace mapgen {

bool hasTeams(std::span<const Start> starts) {
  std::set<int> teams;
  for (const Start& start : starts) teams.insert(start.team);
  return teams.size() > 1 && teams.size() < starts.size();
}

PerTile<Flag> tilesWhere(const Map& map, std::string_view layer,
                         const std::function<bool(const LegendEntry&)>& wanted) {
  PerTile<Flag> found(map.grid.tileCount());
  const Layer* entries = map.findLayer(layer);
  if (entries == nullptr || !entries->hasLegend) return found;
  // The first is for a tile with no entry.
  std::vector<Flag> chosen{0};
  for (const LegendEntry& entry : entries->legend) chosen.push_back(wanted(entry) ? 1 : 0);
  for (const TileId tile : map.grid.tiles()) found[tile] = chosen[entries->values[tile] + 1];
  return found;
}

PerTile<Flag> waterOf(const Map& map) {
  return tilesWhere(map, "terrain", [](const LegendEntry& terrain) { return terrain.is("water"); });
}

std::vector<std::string> brokenHardRules(const Report& report) {
  std::vector<std::string> messages;
  for (const RuleResult& rule : report.rules) {
    if (rule.hard && !rule.ok)
      messages.push_back(formatted("hard rule {} is broken: {}", rule.id, rule.detail));
  }
  if (!report.ok && messages.empty()) messages.emplace_back("a hard rule is broken");
  return messages;
}

}  // namespace mapgen
