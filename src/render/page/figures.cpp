#include <algorithm>
#include <map>
#include <set>

#include "board/summary.hpp"
#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "fairness/measure.hpp"
#include "io/map_ground.hpp"
#include "io/map_parts.hpp"
#include "map/queries.hpp"
#include "map/yields.hpp"
#include "render/canvas/palette.hpp"
#include "render/layers/layer_meaning.hpp"
#include "render/overlays/markers.hpp"
#include "render/overlays/standing.hpp"
#include "render/page/page.hpp"
#include "render/world/facts.hpp"

namespace mapgen {
namespace {

std::string tileTitle(const Map& map, TileId tile) {
  std::vector<std::string> names = transformed(contentsOf(map, tile), &LegendEntry::name);
  if (map.kind == Kind::world && WorldFacts(map).hasRiver(tile)) names.emplace_back("River");
  return joined(names);
}

Json shareToJson(const Map& map, const Reach& reach, const Share& share) {
  const char* alone = reach.at(share.steps) < 1 ? "half" : "full";
  return Json::object({{"tile", share.tile.index()},
                       {"name", tileTitle(map, share.tile)},
                       {"kind", share.rivals.empty() ? alone : "shared"},
                       {"steps", share.steps},
                       {"weight", share.weight},
                       {"amount", formatted("{:.2f}", share.amount)},
                       {"rivals", Json::listOf(share.rivals)}});
}

Json outlineMeanings(const Reach& reach, std::string_view startWord) {
  std::vector<std::string> full;
  std::vector<std::string> part;
  bool halves = true;
  for (int steps = 1; steps <= reach.radius(); ++steps) {
    const double share = reach.at(steps);
    const std::string distance =
        share == 1 || share == 0.5 ? std::to_string(steps) : formatted("{} (×{})", steps, share);
    (share < 1 ? part : full).push_back(distance);
    halves = halves && (share >= 1 || share == 0.5);
  }
  Json meanings = Json::list();
  const auto add = [&](const char* kind, const std::string& meaning) {
    meanings.push(Json::object({{"kind", kind}, {"meaning", meaning}}));
  };
  if (!full.empty()) add("full", formatted("Counts in full: {} steps away.", joined(full, " or ")));
  if (!part.empty())
    add("half", formatted("Counts {}: {} steps away.", halves ? "half" : "in part", joined(part, " or ")));
  add("shared", formatted("Shared with another {}; the nearer gets more.", lowerCase(startWord)));
  return meanings;
}

/// For each start, the others whose territories touch its own, or share a tile with it.
std::vector<std::set<int>> borderingStarts(const Grid& grid, const PerTile<int>& owners, std::size_t count) {
  std::vector<std::set<int>> bordering(count);
  for (const TileId tile : grid.tiles()) {
    if (owners[tile] == Territories::kNobody) continue;
    for (const TileId one : grid.neighbours(tile)) {
      if (owners[one] < 0 || owners[one] == owners[tile]) continue;
      if (owners[tile] >= 0) bordering[owners[one]].insert(owners[tile]);
      for (const TileId other : grid.neighbours(tile)) {
        if (owners[tile] < 0 && owners[other] >= 0 && owners[other] != owners[one])
          bordering[owners[one]].insert(owners[other]);
      }
    }
  }
  return bordering;
}

std::string heldResources(const Map& map, const Start& start) {
  const Layer* layer = map.findLayer("resource");
  const Json* held = start.details.find("held");
  if (layer == nullptr || held == nullptr) return {};
  std::vector<std::string> names;
  for (const LegendEntry& resource : layer->legend) {
    if (const Json* count = held->find(resource.id)) names.push_back(resource.name + " " + plainText(*count));
  }
  return joined(names);
}

/// Pairs of a title and a text: what a start has near it, what it holds, and its rivals.
Json startFacts(const Map& map, const Start& start, const std::set<int>& bordering) {
  Json facts = Json::list();
  const auto add = [&](const std::string& title, const std::string& text) {
    if (!text.empty()) facts.push(Json::list({title, text}));
  };
  const auto detail = [&](std::string_view key) {
    const Json* figures = start.details.find("figures");
    const Json* value = start.details.find(key);
    if (value == nullptr && figures != nullptr) value = figures->find(key);
    return value != nullptr ? plainText(*value) : "";
  };
  const auto resources = [&](std::string_view key) {
    const Layer* layer = map.findLayer("resource");
    const std::string ids = detail(key);
    std::map<std::string, int> counts;
    for (const std::string_view id : split(ids, ',')) {
      const int index = layer != nullptr ? layer->indexOf(trimmed(id)) : -1;
      if (index >= 0) ++counts[layer->legend[index].name];
    }
    std::vector<std::string> names;
    names.reserve(counts.size());
    for (const auto& [name, count] : counts)
      names.push_back(count > 1 ? formatted("{} ×{}", name, count) : name);
    return joined(names);
  };
  add("Worth of its territory", detail("room_weight"));
  for (const YieldType& yield : yieldsOf(map)) {
    constexpr int kNearSteps = 2;
    double sum = 0;
    for (const TileId tile : map.grid.within(map.grid.at(start.at), kNearSteps))
      sum += map.layer(yield.id).number(tile);
    add(formatted("{} within {} steps", yield.name, kNearSteps), plainText(sum));
  }
  add("Resources near it alone", resources("exclusive_resources"));
  add("Resources near a rival too", resources("contested_resources"));
  add("Resources that it reaches first", heldResources(map, start));
  const auto addSteps = [&](const std::string& title, std::string_view key) {
    const std::string steps = detail(key);
    add(title, steps.empty() || steps.starts_with('-') ? "none" : steps + " steps away");
  };
  if (map.kind == Kind::world) {
    addSteps("Nearest rival in a straight line", "nearest_rival");
    addSteps("Nearest rival on foot", "rival_walk");
  } else {
    addSteps("Nearest rival", "nearest_rival");
  }
  add("Borders on", joined(transformed(bordering, [](int other) { return std::to_string(other + 1); })));
  return facts;
}

/// Pairs of a name and a figure, for a board game that has values of its own.
Json ownFigures(const Map& map, const Start& start) {
  Json figures = Json::list();
  if (map.kind != Kind::board) return figures;
  for (const auto& [name, figure] : board::figuresOf(map, start))
    figures.push(Json::list({name, formatted("{:.1f}", figure)}));
  return figures;
}

/// A board's rules state their own figures, and are named by ids that mean nothing to a player.
Json namedMetrics(const Map& map) {
  Json metrics = Json::list();
  for (const Metric& metric : map.report.metrics) {
    const auto isItsRule = [&](const RuleResult& rule) { return lowerCase(rule.id) == metric.name; };
    if (map.kind != Kind::board || std::ranges::none_of(map.report.rules, isItsRule))
      metrics.push(Json::list({titleOf(metric.name), formatted("{}", roundTo(metric.value, 3))}));
  }
  return metrics;
}

Json teamsToJson(const Map& map) {
  Json rows = Json::list();
  if (!hasTeams(map.starts)) return rows;
  struct Totals {
    std::vector<std::string> members;
    double value = 0;
    double room = 0;
  };
  std::map<int, Totals> teams;
  for (std::size_t index = 0; index < map.starts.size(); ++index) {
    Totals& totals = teams[map.starts[index].team];
    totals.members.push_back(std::to_string(index + 1));
    totals.value += map.starts[index].value;
    totals.room += map.starts[index].room;
  }
  for (const auto& [team, totals] : teams) {
    rows.push(Json::object({{"name", formatted("Team {}", team + 1)},
                            {"colour", toHex(distinctColour(team))},
                            {"members", joined(totals.members)},
                            {"value", formatted("{:.2f}", totals.value)},
                            {"room", roundTo(totals.room, 1)}}));
  }
  return rows;
}

/// The start that lies furthest below the mean in value and room together; on a board, in value.
Json weakestStart(const Map& map, const std::vector<Standing>& standings) {
  constexpr double kLeastShown = 0.0005;
  // A game with values of its own is not judged by their sum.
  if (map.starts.size() < 2 || ownFigures(map, map.starts.front()) != Json::list()) return {};
  const auto shortfalls = [&](double Start::* figure) {
    std::vector<double> figures = transformed(map.starts, figure);
    const double mean = meanOf(figures);
    for (double& own : figures) own = mean > 0 ? 1 - own / mean : 0;
    return figures;
  };
  const std::vector<double> value = shortfalls(&Start::value);
  const std::vector<double> room =
      map.kind == Kind::world ? shortfalls(&Start::room) : std::vector<double>(value.size());
  std::size_t weakest = 0;
  for (std::size_t index = 1; index < value.size(); ++index) {
    if (value[index] + room[index] > value[weakest] + room[weakest]) weakest = index;
  }
  std::vector<std::string> reasons;
  if (value[weakest] > kLeastShown)
    reasons.push_back(formatted("its value is {:.1f}% below the mean", 100 * value[weakest]));
  if (room[weakest] > kLeastShown)
    reasons.push_back(formatted("its room is {:.1f}% below the mean", 100 * room[weakest]));
  if (reasons.empty()) return {};
  std::string why =
      formatted("{} {} is the weakest: {}.", startWordOf(map), weakest + 1, joined(reasons, " and "));
  if (!standings[weakest].weaknesses.empty())
    why += formatted(" Weak points: {}.", standings[weakest].weaknesses);
  return Json::object({{"start", weakest}, {"why", why}});
}

}  // namespace

std::string startWordOf(const Map& map) {
  if (map.kind != Kind::board || map.starts.empty()) return "Start";
  const LegendEntry* home = groundLayerOf(map).entry(map.startTiles().front());
  return home != nullptr ? home->name : "Capital";
}

void addPageFigures(Json& data, const Map& map) {
  const std::string word = startWordOf(map);
  const std::vector<Standing> standings = standingsOf(map);
  data.set("startWord", word);
  data.set("report", reportToJson(map.report));
  data.set("metrics", namedMetrics(map));
  data.set("teams", teamsToJson(map));
  data.set("weakest", weakestStart(map, standings));
  data.set("starts", Json::list());
  if (map.starts.empty()) return;

  const auto ground = groundOf(map);
  const std::vector<TileId> tiles = map.startTiles();
  const std::vector<std::vector<Share>> shares = measureShares(ground, tiles);
  const auto bordering = borderingStarts(map.grid, measureTerritories(ground, tiles).owner, tiles.size());
  const std::vector<Colour> colours = startColours(map.starts);
  Json starts = Json::list();
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    const std::vector<Share> printed = roundedShares(shares[index], 2);
    const Standing& standing = standings[index];
    Json start = Json::object({{"tile", tiles[index].index()},
                               {"label", std::to_string(index + 1)},
                               {"title", formatted("{} {}", word, index + 1)},
                               {"colour", toHex(colours[index])},
                               {"ink", toHex(inkOn(colours[index]))},
                               {"team", hasTeams(map.starts) ? map.starts[index].team + 1 : 0},
                               {"value", formatted("{:.2f}", valueOf(printed))},
                               {"difference", signedFigure(standing.difference)},
                               {"behind", standing.behind},
                               {"room", roundTo(map.starts[index].room, 1)},
                               {"strengths", standing.strengths},
                               {"weaknesses", standing.weaknesses},
                               {"figures", ownFigures(map, map.starts[index])},
                               {"facts", startFacts(map, map.starts[index], bordering[index])}});
    start.set("shares", Json::listOf(printed, [&](const Share& share) {
                return shareToJson(map, ground.reach, share);
              }));
    starts.push(std::move(start));
  }
  data.set("starts", std::move(starts));
  data.set("outlines", outlineMeanings(ground.reach, word));
}

}  // namespace mapgen
