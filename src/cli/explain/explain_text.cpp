#include "cli/explain/explain.hpp"
#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "fairness/holdings.hpp"
#include "geometry/coord_text.hpp"
#include "io/map_ground.hpp"
#include "map/layer_table.hpp"
#include "places/places.hpp"
#include "render/overlays/standing.hpp"

namespace mapgen::cli {
namespace {

constexpr int kShareDecimals = 6;
constexpr int kPrintedDecimals = 4;

/// The content that gives a tile its weight, such as "grassland, hills, wheat".
std::string contentOf(const Map& map, TileId tile) {
  std::vector<std::string> ids;
  for (const std::string_view name : {"tile", "terrain", "relief", "feature", "resource"}) {
    const Layer* layer = map.findLayer(name);
    const LegendEntry* entry = layer != nullptr ? layer->entry(tile) : nullptr;
    if (entry != nullptr && entry->id != "flat") ids.push_back(entry->id);
  }
  const Layer* river = map.findLayer("river");
  const Layer* edges = map.findLayer("river_edges");
  if ((river != nullptr && river->values[tile] >= 0) || (edges != nullptr && edges->values[tile] != 0))
    ids.emplace_back("river");
  return joined(ids);
}

std::vector<int> numbersOf(std::vector<int> starts) {
  for (int& start : starts) ++start;
  return starts;
}

std::string listedNumbers(const std::vector<int>& numbers) {
  if (numbers.empty()) return "-";
  return joined(transformed(numbers, [](int number) { return std::to_string(number); }), ",");
}

void addFactLine(Explanation& result, std::string_view label, std::string_view fact) {
  appendFormatted(result.text, "  {:<13} {}\n", label, fact);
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

/// The names of the directions whose bits are set.
std::string directionsIn(const Grid& grid, int bits) {
  std::vector<std::string_view> names;
  for (int direction = 0; direction < grid.directionCount(); ++direction) {
    if ((bits >> direction & 1) != 0) names.push_back(compassOf(grid)[direction]);
  }
  return names.empty() ? "none" : joined(names);
}

std::string shownNumber(const Map& map, const Layer& layer, TileId tile) {
  const LayerSpec* spec = findLayerSpec(map.kind, layer.name);
  const int value = layer.values[tile];
  if (spec != nullptr && spec->sides == LayerSides::bits) return directionsIn(map.grid, value);
  if (spec != nullptr && spec->sides == LayerSides::direction)
    return value < 0 ? "none" : "flows " + directionsIn(map.grid, 1 << value);
  return formatted("{:.10g}{}{}", layer.number(tile), spec != nullptr && !spec->unit.empty() ? " " : "",
                   spec != nullptr ? spec->unit : "");
}

/// Lists the sites on a tile or, if a start is given, the sites that it holds.
void addSites(Explanation& result, const Map& map, TileId tile, int start = -1) {
  if (map.sites.empty()) return;
  const std::optional<Holdings> holdings =
      map.kind == Kind::world ? std::optional(Holdings(groundOf(map), map.startTiles())) : std::nullopt;
  Json sites = Json::list();
  for (const Site& site : map.sites) {
    const TileId at = map.grid.at(site.at);
    const std::span<const int> seats = holdings ? holdings->holders(at) : std::span<const int>();
    if (at != tile && !contains(seats, start)) continue;
    const std::vector<int> holders = numbersOf({seats.begin(), seats.end()});
    const Coord inWorld{site.at.x + map.origin.x, site.at.y + map.origin.y};
    Json entry = Json::object({{"type", site.type}, {"x", inWorld.x}, {"y", inWorld.y}});
    std::string fact = formatted("{} at {},{}", site.type, inWorld.x, inWorld.y);
    if (holdings && !holders.empty()) {
      appendFormatted(fact, ", {} steps on foot from start {}", holdings->steps(at), listedNumbers(holders));
      entry.set("held_by", Json::listOf(holders));
      entry.set("steps", holdings->steps(at));
    }
    addFactLine(result, "site", fact);
    sites.push(std::move(entry));
  }
  result.json.set("sites", std::move(sites));
}

/// The places that a tile of a world lies in.
void addPlaces(Explanation& result, const Map& map, TileId tile) {
  const places::Places all = places::placesOf(map);
  Json found = Json::list();
  for (const int index : all.at(tile)) {
    const places::Place& place = all.list[index];
    addFactLine(result, "lies in",
                formatted("{} ({}, {})", place.name, place.id, counted(place.tiles, "tile")));
    found.push(Json::object({{"id", place.id}, {"kind", places::nameOf(place.kind)}, {"name", place.name}}));
  }
  result.json.set("places", std::move(found));
}

/// Lists a start's figures from the report.
void addStanding(Explanation& result, const Map& map, int start) {
  const Json& details = map.starts[start].details;
  for (const std::string_view key : {"figures", "held"}) {
    const std::optional<JsonView> table = JsonView(details).find(key);
    if (!table) continue;
    std::vector<std::string> items;
    for (const auto& [name, amount] : table->members())
      items.push_back(formatted("{} {}", name, roundTo(amount.number(), 2)));
    addFactLine(result, key == "held" ? "holds" : key, joined(items));
  }
  for (const std::string_view key : {"figures", "held", "strengths", "weaknesses"}) {
    if (const Json* member = details.find(key)) result.json.set(key, *member);
  }
  addPlaces(result, map, map.grid.at(map.starts[start].at));
  addSites(result, map, TileId(), start);
  const Standing standing = standingsOf(map)[start];
  if (!standing.strengths.empty()) addFactLine(result, "strong in", standing.strengths);
  if (!standing.weaknesses.empty()) addFactLine(result, "weak in", standing.weaknesses);
}

void addLayers(Explanation& result, const Map& map, TileId tile) {
  Json layers = Json::object();
  Json rules = Json::object();
  for (const Layer& layer : map.layers) {
    if (places::hasPlaces(map) && layer.name.starts_with("place_")) continue;
    std::string shown = shownNumber(map, layer, tile);
    Json value = layer.number(tile);
    if (const LegendEntry* entry = layer.entry(tile)) {
      shown = entry->rule.empty() ? entry->name : formatted("{}: {}", entry->name, entry->rule);
      value = entry->id;
      if (!entry->rule.empty()) rules.set(layer.name, entry->rule);
    } else if (layer.hasLegend) {
      shown = "none";
      value = Json();
    }
    addFactLine(result, layer.name, shown);
    layers.set(layer.name, std::move(value));
  }
  result.json.set("layers", std::move(layers));
  result.json.set("rules", std::move(rules));
}

void addObstacle(Explanation& result, const Map& map, TileId tile) {
  const Coord at = map.grid.coord(tile);
  for (const Obstacle& obstacle : map.scenery.obstacles) {
    if (!contains(obstacle.footprint, at)) continue;
    addFactLine(result, "covered by",
                formatted("{} {} from the set {}", obstacle.type, obstacle.templateId, obstacle.set));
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
  const std::vector<double> values = transformed(shares, valueOf);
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
  Explanation result{std::move(text), Json::object({{"start", start + 1},
                                                    {"x", at.x},
                                                    {"y", at.y},
                                                    {"value", roundTo(values[start], kShareDecimals)},
                                                    {"difference", roundTo(difference, kShareDecimals)},
                                                    {"room", roundTo(room, kShareDecimals)},
                                                    {"tiles", std::move(tiles)}})};
  if (map.kind == Kind::world) addStanding(result, map, start);
  return result;
}

Explanation explainTile(const Map& map, TileId tile) {
  const Coord at{map.grid.coord(tile).x + map.origin.x, map.grid.coord(tile).y + map.origin.y};
  Explanation result{formatted("Tile {},{}\n", at.x, at.y), Json::object({{"x", at.x}, {"y", at.y}})};
  addLayers(result, map, tile);
  if (map.kind == Kind::world) addPlaces(result, map, tile);
  addObstacle(result, map, tile);
  addSites(result, map, tile);
  if (map.kind != Kind::endless) addGains(result, map, tile);
  return result;
}

}  // namespace mapgen::cli
