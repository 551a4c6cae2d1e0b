#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "cli/summary/summary.hpp"
#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "endless/area.hpp"
#include "endless/diagnosis.hpp"

namespace mapgen::cli {
namespace {

using endless::Area;
using endless::firstFewOf;
using endless::Point;

Point worldPointOf(const JsonView& pair) {
  const std::vector<JsonView> items = pair.items();
  if (items.size() != 2) pair.fail("expected [x, y]");
  return {static_cast<std::int64_t>(items[0].number(-0x1p33, 0x1p33)),
          static_cast<std::int64_t>(items[1].number(-0x1p33, 0x1p33))};
}

Area areaOfWindow(const Map& map) {
  return {map.origin.x, map.origin.y, map.grid.width(), map.grid.height()};
}

std::string spawnLine(const Map& map) {
  const std::optional<JsonView> spawn = JsonView(map.report.details).find("spawn");
  if (!spawn) return "none";
  const Point at = worldPointOf(*spawn);
  return formatted("at {},{}{}", at.x, at.y, areaOfWindow(map).contains(at) ? "" : ", outside this window");
}

std::string townsLine(const Map& map) {
  std::vector<std::string> towns;
  for (const Site& site : map.sites) {
    if (site.details.find("plan") == nullptr) continue;
    towns.push_back(
        formatted("{} at {},{}", lowerCase(titleOf(JsonView(site.details).textOr("kind", site.type))),
                  std::int64_t{map.origin.x} + site.at.x, std::int64_t{map.origin.y} + site.at.y));
  }
  return towns.empty() ? "none" : formatted("{}: {}", towns.size(), firstFewOf(towns, 3, "; "));
}

std::string otherSitesLine(const Map& map) {
  std::map<std::string, int> counts;
  for (const Site& site : map.sites) {
    if (site.details.find("plan") == nullptr && site.type != "spawn") ++counts[site.type];
  }
  return joined(
      transformed(counts, [](const auto& type) { return formatted("{} {}", type.first, type.second); }));
}

std::string roadsLine(const Map& map) {
  std::set<Point> tiles;
  for (const JsonView& route : JsonView(map.details).itemsAt("routes")) {
    const std::vector<JsonView> course = route.at("course").items();
    for (std::size_t turn = 1; turn < course.size() && route.at("kind").text() == "road"; ++turn) {
      Area::spanning(worldPointOf(course[turn - 1]), worldPointOf(course[turn]))
          .within(areaOfWindow(map))
          .forEach([&](Point at) { tiles.insert(at); });
    }
  }
  return tiles.empty() ? "none" : formatted("{} tiles long in all, between the sites", tiles.size());
}

std::string riversLine(const Map& map) {
  std::vector<std::string> rivers;
  for (const JsonView& river : JsonView(map.details).itemsAt("rivers")) {
    const Point source = worldPointOf(river.at("source"));
    const Point mouth = worldPointOf(river.at("mouth"));
    rivers.push_back(formatted("from {},{} to {},{}", source.x, source.y, mouth.x, mouth.y));
  }
  return rivers.empty() ? "none" : formatted("{}: {}", rivers.size(), firstFewOf(rivers, 2, "; "));
}

void addRoleLines(std::vector<std::string>& lines, const Map& map) {
  const Json* roles = map.report.details.find("roles");
  if (roles == nullptr || !roles->is<Json::Object>()) return;
  std::vector<std::string> parts;
  for (const auto& [role, name] : *roles->as<Json::Object>())
    parts.push_back(formatted("{} is {}", role, inQuotes(JsonView(name).text())));
  lines.push_back("Roles:  " + joined(parts));
  for (const JsonView& sentence : JsonView(map.report.details).itemsAt("left_out"))
    lines.push_back(sentence.text());
}

void addTroubleLines(std::vector<std::string>& lines, const Map& map) {
  const auto metric = [&](std::string_view name) { return map.report.metric(name).value_or(0); };
  if (metric("violations") + metric("relaxations") > 0) {
    lines.push_back(formatted("{} pairs of neighbours break a hard rule, and {} break a soft one:",
                              metric("violations"), metric("relaxations")));
  }
  const std::vector<JsonView> rules = JsonView(map.report.details).itemsAt("failing_rules");
  for (std::size_t rank = 0; rank < std::min<std::size_t>(rules.size(), 3); ++rank)
    lines.push_back(
        formatted("  {} times: {}", rules[rank].at("count").integer(), rules[rank].at("rule").text()));
  if (metric("failed_block_share") > 0) {
    lines.push_back(formatted(
        "The solver gave up on {:.2f}% of {} blocks, and {:.2f}% of the map is still the background.",
        100 * metric("failed_block_share"), metric("blocks"), 100 * metric("unchanged_share")));
  }
}

}  // namespace

std::string describeWindow(const Map& map) {
  const auto percent = [&](std::string_view name) { return 100 * map.report.metric(name).value_or(0); };
  std::vector<std::string> lines{
      formatted("{}, seed {}: {}x{} tiles from {},{}. {:.0f}% can be walked on, and {:.0f}% is water.",
                map.presetName(), map.recipe.seed.text(), map.grid.width(), map.grid.height(), map.origin.x,
                map.origin.y, percent("passable_share"), percent("water_share")),
      "Spawn:  " + spawnLine(map), "Towns:  " + townsLine(map),

      "Roads:  " + roadsLine(map), "Rivers: " + riversLine(map)};
  if (const std::string others = otherSitesLine(map); !others.empty()) lines.push_back("Sites:  " + others);
  addRoleLines(lines, map);
  addTroubleLines(lines, map);
  return joined(lines, "\n") + "\n";
}

}  // namespace mapgen::cli
