#include <algorithm>

#include "cli/explain.hpp"
#include "core/format.hpp"
#include "core/math.hpp"
#include "core/text.hpp"
#include "fairness/measure.hpp"
#include "io/map_ground.hpp"

namespace mapgen::cli {
namespace {

constexpr int kShareDecimals = 6;
constexpr int kPrintedDecimals = 4;

/// "grassland, hills, wheat": what a tile's weight follows from.
std::string contentOf(const Map& map, TileId tile) {
  std::vector<std::string> ids;
  for (const std::string_view name : {"tile", "terrain", "relief", "feature", "resource"}) {
    const Layer* layer = map.findLayer(name);
    const LegendEntry* entry = layer != nullptr ? layer->entry(tile) : nullptr;
    if (entry != nullptr && entry->id != "flat") ids.push_back(entry->id);
  }
  const Layer* river = map.findLayer("river");
  if (river != nullptr && river->values[tile] >= 0) ids.emplace_back("river");
  return joined(ids);
}

std::vector<int> numbersOf(std::vector<int> starts) {
  for (int& start : starts) ++start;
  return starts;
}

std::string listedNumbers(const std::vector<int>& numbers) {
  std::string text;
  for (const int number : numbers) text += formatted("{}{}", text.empty() ? "" : ",", number);
  return text.empty() ? "-" : text;
}

Json shareToJson(Json object, const Share& share, const Ground& ground) {
  object.set("weight", share.weight);
  object.set("steps", share.steps);
  object.set("reach", ground.reach.at(share.steps));
  object.set("shared_with", Json::listOf(numbersOf(share.rivals)));
  object.set("share", roundTo(share.amount, kShareDecimals));
  return object;
}

std::string shareHeading(std::string_view first) {
  return formatted("  {:<10}{:>9}{:>7}{:>7}{:>7}  {:<12}{:>10}", first, "weight", "steps", "reach", "part",
                   "shared with", "share");
}

/// The columns multiply out: weight x reach x part = share.
std::string shareRow(std::string_view first, const Share& share, const Ground& ground) {
  const double reach = ground.reach.at(share.steps);
  return formatted("  {:<10}{:>9.4f}{:>7}{:>7.2f}{:>7.3f}  {:<12}{:>10.4f}", first, share.weight, share.steps,
                   reach, reach > 0 ? share.fraction / reach : 0.0, listedNumbers(numbersOf(share.rivals)),
                   share.amount);
}

std::string_view unitOf(std::string_view layer) {
  if (layer == "elevation") return " m";
  if (layer == "temperature") return " °C";
  return layer == "rainfall" ? " mm a year" : "";
}

void addLayers(Explanation& result, const Map& map, TileId tile) {
  Json layers = Json::object();
  Json rules = Json::object();
  for (const Layer& layer : map.layers) {
    std::string shown = formatted("{:.10g}{}", layer.number(tile), unitOf(layer.name));
    Json value = layer.number(tile);
    if (const LegendEntry* entry = layer.entry(tile)) {
      shown = entry->rule.empty() ? entry->name : formatted("{}: {}", entry->name, entry->rule);
      value = entry->id;
      if (!entry->rule.empty()) rules.set(layer.name, entry->rule);
    } else if (layer.hasLegend) {
      shown = "none";
      value = Json();
    } else if (layer.name == "river") {
      constexpr std::array<std::string_view, 7> kCourses{"none",    "flows E",  "flows SE", "flows SW",
                                                         "flows W", "flows NW", "flows NE"};
      if (map.kind == Kind::world) shown = kCourses[layer.values[tile] + 1];
    }
    result.text += formatted("  {:<13} {}\n", layer.name, shown);
    layers.set(layer.name, std::move(value));
  }
  result.json.set("layers", std::move(layers));
  result.json.set("rules", std::move(rules));
}

void addObstacle(Explanation& result, const Map& map, TileId tile) {
  const Coord at = map.grid.coord(tile);
  for (const Obstacle& obstacle : map.scenery.obstacles) {
    if (std::find(obstacle.footprint.begin(), obstacle.footprint.end(), at) == obstacle.footprint.end())
      continue;
    result.text += formatted("  {:<13} {} {} from the set {}\n", "covered by", obstacle.type,
                             obstacle.templateId, obstacle.set);
    result.json.set(
        "obstacle",
        Json::object({{"type", obstacle.type}, {"template", obstacle.templateId}, {"set", obstacle.set}}));
  }
}

void addGains(Explanation& result, const Map& map, TileId tile) {
  const Ground ground = groundOf(map);
  const std::vector<TileId> starts = map.startTiles();
  const std::vector<std::vector<Share>> shares = measureShares(ground, starts);
  Json gains = Json::list();
  std::string rows;
  for (std::size_t start = 0; start < shares.size(); ++start) {
    for (const Share& share : shares[start]) {
      if (share.tile != tile) continue;
      gains.push(shareToJson(Json::object({{"start", start + 1}}), share, ground));
      rows += shareRow(std::to_string(start + 1), share, ground) + "\n";
    }
  }
  result.json.set("gains", std::move(gains));
  result.text += rows.empty()
                     ? formatted("No start gains from it: none is within {} steps.\n", ground.reach.radius())
                     : formatted("Who gains from it:\n{}\n{}", shareHeading("start"), rows);
  const int owner = measureTerritories(ground, starts).owner[tile];
  result.json.set("room_of", owner >= 0                      ? Json(owner + 1)
                             : owner == Territories::kShared ? Json("shared")
                                                             : Json());
  if (owner >= 0) result.text += formatted("It counts towards the room of start {}.\n", owner + 1);
  if (owner == Territories::kShared)
    result.text += "Several starts reach it on foot at once, and share it as room.\n";
}

}  // namespace

Explanation explainStart(const Map& map, int start) {
  const Ground ground = groundOf(map);
  const std::vector<TileId> starts = map.startTiles();
  const std::vector<std::vector<Share>> shares = measureShares(ground, starts);
  std::vector<double> values(shares.size());
  std::transform(shares.begin(), shares.end(), values.begin(), valueOf);
  const double room = measureTerritories(ground, starts).room[start];
  const Coord at = map.starts[start].at;

  std::string text = formatted("Start {} at {},{}: weight x reach x part = share\n{}  what is there\n",
                               start + 1, at.x, at.y, shareHeading("tile"));
  Json tiles = Json::list();
  const std::vector<Share> printed = roundedShares(shares[start], kPrintedDecimals);
  for (std::size_t line = 0; line < printed.size(); ++line) {
    const Share& share = shares[start][line];
    const Coord where = map.grid.coord(share.tile);
    const std::string content = contentOf(map, share.tile);
    text +=
        formatted("{}  {}\n", shareRow(formatted("{},{}", where.x, where.y), printed[line], ground), content);
    tiles.push(
        shareToJson(Json::object({{"x", where.x}, {"y", where.y}, {"content", content}}), share, ground));
  }
  const double difference = values[start] - meanOf(values);
  text += formatted(
      "  {:<54}{:>10.4f}\nThat is {:+.4f} from the mean of all starts. Its room is {:.10g} tiles.\n", "value",
      valueOf(printed), difference, roundTo(room, 2));
  return {std::move(text), Json::object({{"start", start + 1},
                                         {"x", at.x},
                                         {"y", at.y},
                                         {"value", roundTo(values[start], kShareDecimals)},
                                         {"difference", roundTo(difference, kShareDecimals)},
                                         {"room", roundTo(room, kShareDecimals)},
                                         {"tiles", std::move(tiles)}})};
}

Explanation explainTile(const Map& map, TileId tile) {
  const Coord at{map.grid.coord(tile).x + map.origin.x, map.grid.coord(tile).y + map.origin.y};
  Explanation result{formatted("Tile {},{}\n", at.x, at.y), Json::object({{"x", at.x}, {"y", at.y}})};
  addLayers(result, map, tile);
  addObstacle(result, map, tile);
  if (map.kind != Kind::endless) addGains(result, map, tile);
  return result;
}

}  // namespace mapgen::cli
