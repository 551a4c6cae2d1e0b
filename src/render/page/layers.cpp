#include <algorithm>
#include <array>
#include <map>
#include <string_view>

#include "core/format.hpp"
#include "core/text.hpp"
#include "fairness/measure.hpp"
#include "io/map_ground.hpp"
#include "map/queries.hpp"
#include "render/layers/layer_meaning.hpp"
#include "render/layers/layer_picture.hpp"
#include "render/overlays/markers.hpp"
#include "render/page/page.hpp"

namespace mapgen {
namespace {

/// A layer's words for a player, where the map format's own describe how it is stored.
struct PlayerWords {
  std::string_view layer;
  std::string_view title;  ///< empty for a layer that means nothing to a player
  std::string_view help;
};

constexpr auto kPlayerWords = std::to_array<PlayerWords>({
    {"tile", "Tile", "What lies on each tile"},
    {"number", "Number", "The number token on each tile"},
    {"climate", "Climate", "The climate of the land, by Köppen's classes"},
    {"river", "River", "The way that a river flows out of each tile"},
    {"river_edges", "River banks", "The sides of each tile that a river runs along"},
    {"flow", "Water flow", "How much water drains through each tile"},
    {"navigable", "Navigable", "The rivers that are large enough for ships"},
    {"road", "Road", "The tiles that have a road"},
    {"continent", "Continent", "Each body of land as it grew, before any were joined"},
    {"landmass", "Landmass", "Each piece of land that is all connected"},
    {"passable", "Passable", "Where a unit can go"},
    {"zone", "Scenery zone", "Each stretch of land whose scenery has one look"},
    {"height", "Height", "How high the land lies"},
    {"moisture", "Moisture", "How wet the land is"},
    {"territory", "Territory", "Who reaches each tile first"},
    {"obstacle", "Obstacle", "The scenery on each tile"},
    {"river_clockwise"},
    {"variant"},
    {"place_body"},
    {"place_landscape"},
    {"place_river"},
    {"province", "Province", "The province that each tile of land belongs to"},
    {"layout_area", "Planned land or sea", "The part of the chosen layout that each tile belongs to"},
    {"layout_patch", "Planned terrain", "The terrain that the chosen layout asks for"},
    {"layout_line", "Planned range or river", "The ranges and rivers that the chosen layout asks for"},
});

LayerMeaning meaningForPlayers(const Map& map, const Layer& layer) {
  LayerMeaning meaning = meaningOf(map, layer);
  const PlayerWords* words = findBy(kPlayerWords, layer.name, &PlayerWords::layer);
  if (words == nullptr || meaning.isYield) return meaning;
  meaning.title = words->title;
  meaning.help = words->help;
  return meaning;
}

/// Who reaches each tile first.
Layer territoryLayer(const Map& map) {
  PerTile<int> owner = measureTerritories(groundOf(map), map.startTiles()).owner;
  std::replace(owner.begin(), owner.end(), Territories::kShared, static_cast<int>(map.starts.size()));
  std::vector<LegendEntry> legend;
  for (const Colour colour : territoryColours(map.starts)) {
    std::string name = formatted("{} {}", startWordOf(map), legend.size() + 1);
    if (hasTeams(map.starts)) name += formatted(" (team {})", map.starts[legend.size()].team + 1);
    legend.push_back({"", std::move(name), colour});
  }
  legend.push_back({"", "Shared", kWhite});
  return legendLayer("territory", std::move(owner), std::move(legend));
}

Layer obstacleLayer(const Map& map) {
  PerTile<int> kinds(map.grid.tileCount(), -1);
  std::vector<LegendEntry> legend;
  std::map<std::string, int> indexes;
  for (const Obstacle& obstacle : map.scenery.obstacles) {
    const std::string name = titleOf(obstacle.type) + (obstacle.blocks ? ", which blocks" : "");
    const auto [entry, fresh] = indexes.try_emplace(name, static_cast<int>(legend.size()));
    if (fresh) legend.push_back({"", name, distinctColour(entry->second)});
    for (const Coord at : obstacle.footprint) {
      if (const TileId tile = map.grid.at(at); tile.valid()) kinds[tile] = entry->second;
    }
  }
  return legendLayer("obstacle", std::move(kinds), std::move(legend));
}

Json scaleToJson(const ColourScale& scale) {
  const double low = scale.stops.front().value;
  const double high = scale.stops.back().value;
  Json stops = Json::list();
  for (const ColourScale::Stop& stop : scale.stops)
    stops.push(formatted("{} {:.2f}%", toHex(stop.colour),
                         high > low ? 100 * (stop.value - low) / (high - low) : 0));
  return Json::object(
      {{"low", formatted("{:.7g}", low)}, {"high", formatted("{:.7g}", high)}, {"stops", stops}});
}

/// Where a layer comes in a tile's panel: what the tile is, what it gives, or a lesser fact.
std::string_view groupOf(const Layer& layer, const LayerMeaning& meaning) {
  if (meaning.isContent) return "content";
  return meaning.isYield || layer.name == "weight" || layer.name == "number" ? "worth" : "detail";
}

/// Each distinct value is described once, under "looks". One that is missing there stands for nothing.
Json layerToJson(const Map& map, const Layer& layer) {
  const LayerMeaning meaning = meaningForPlayers(map, layer);
  const LayerColours colours = colourLayer(map, layer);
  const Layer& ground = groundLayerOf(map);
  const std::optional<ColourScale>& scale = colours.caption.scale;
  const int least = meaning.sort == LayerMeaning::Sort::sides || layer.name == "number" ? 1 : 0;
  std::map<int, TileId> examples;
  for (const TileId tile : map.grid.tiles()) {
    if (ground.values[tile] >= 0 && (scale || layer.values[tile] >= least))
      examples.try_emplace(layer.values[tile], tile);
  }
  Json::Object looks;
  for (const auto& [value, tile] : examples) {
    Json look = Json::object({{"colour", toHex(colours.tiles[tile])}});
    if (!scale) look.set("name", nameOfValue(map.grid, layer, meaning.sort, value));
    if (const LegendEntry* entry = layer.hasLegend ? layer.entry(tile) : nullptr) {
      look.set("rule", entry->rule);
      look.set("own", toHex(entry->colour));
      look.set("dimmed", toHex(blend(entry->colour, rgb(0x39434e), 0.8)));
    }
    looks.push_back({formatted("{}", layer.number(tile)), std::move(look)});
  }
  Json result = Json::object({{"name", layer.name},
                              {"title", meaning.title.empty() ? titleOf(layer.name) : meaning.title},
                              {"help", meaning.help},
                              {"unit", meaning.unit.empty() ? "" : " " + meaning.unit},
                              {"group", groupOf(layer, meaning)},
                              {"printed", printsValues(meaning)},
                              {"marksSides", meaning.sort == LayerMeaning::Sort::sides},
                              {"values", Json::Column{layer.values.raw(), layer.decimals}}});
  result.set("looks", std::move(looks));
  if (scale) result.set("scale", scaleToJson(*scale));
  return result;
}

}  // namespace

Json pageLayers(const Map& map, std::string_view opening) {
  Json layers = Json::list();
  for (const Layer& layer : map.layers) {
    if (layer.name == opening || !meaningForPlayers(map, layer).title.empty())
      layers.push(layerToJson(map, layer));
  }
  const auto addDerived = [&](const Layer& layer) {
    Json described = layerToJson(map, layer);
    // A column only points at its values.
    described.set("values", Json::listOf(layer.values));
    layers.push(std::move(described));
  };
  if (!map.starts.empty()) addDerived(territoryLayer(map));
  if (!map.scenery.obstacles.empty()) addDerived(obstacleLayer(map));
  return layers;
}

}  // namespace mapgen
