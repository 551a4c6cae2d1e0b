#include "render/page/page.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "core/embedded.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "fairness/measure.hpp"
#include "io/map_ground.hpp"
#include "mapgen/io/png.hpp"
#include "render/layer_picture.hpp"

namespace mapgen {
namespace {

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t first = 0; first < bytes.size(); first += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - first);
    std::uint32_t group = 0;
    for (std::size_t i = 0; i < count; ++i)
      group |= std::uint32_t{static_cast<unsigned char>(bytes[first + i])} << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i) text += i <= count ? kDigits[(group >> (18 - 6 * i)) & 63] : '=';
  }
  return text;
}

Json rectToJson(const Rect& area) {
  return Json::object({{"x", area.x}, {"y", area.y}, {"width", area.width}, {"height", area.height}});
}

Json pictureToJson(const PagePicture& picture) {
  const Vec2 corner = picture.view.toMap({0, 0});
  const double scale = picture.view.scale;
  return Json::object(
      {{"name", picture.style},
       {"title", titleOf(picture.style)},
       {"frame", rectToJson({corner.x, corner.y, picture.image.width / scale, picture.image.height / scale})},
       {"url", "data:image/png;base64," + base64(encodePng(picture.image))}});
}

/// A board need not fill its grid.
Rect shownBounds(const Map& map) {
  if (map.kind != Kind::board) return tileBounds(map.grid);
  Vec2 low = map.grid.extent();
  Vec2 high;
  for (const TileId tile : map.grid.tiles()) {
    if (map.layer("tile").values[tile] < 0) continue;
    const Vec2 centre = map.grid.centre(tile);
    low = {std::min(low.x, centre.x), std::min(low.y, centre.y)};
    high = {std::max(high.x, centre.x), std::max(high.y, centre.y)};
  }
  return low.y > high.y ? tileBounds(map.grid)
                        : Rect{low.x, low.y, high.x - low.x, high.y - low.y}.grown(1.05);
}

/// Who reaches each tile first, as a layer.
Layer territoryLayer(const Map& map) {
  PerTile<int> owner = measureTerritories(groundOf(map), map.startTiles()).owner;
  const int count = static_cast<int>(map.starts.size());
  std::replace(owner.begin(), owner.end(), Territories::kShared, count);
  std::vector<LegendEntry> legend;
  legend.reserve(count);
  for (int start = 0; start < count; ++start)
    legend.push_back({"", formatted("{} {}", map.kind == Kind::board ? "Capital" : "Start", start + 1),
                      distinctColour(start)});
  legend.push_back({"", "Shared", kWhite});
  return legendLayer("territory", std::move(owner), std::move(legend));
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

/// What a value is called, where the bare number would not say.
std::string nameOfValue(const Layer& layer, int value) {
  constexpr std::array<std::string_view, 6> kHeadings{"east", "south-east", "south-west",
                                                      "west", "north-west", "north-east"};
  if (layer.hasLegend) return layer.legend[value].name;
  if (layer.name == "river") return formatted("Flows {}", kHeadings[value % kHeadings.size()]);
  if (layer.name == "passable" || layer.name == "navigable") return value == 0 ? "No" : "Yes";
  return {};
}

/// Each distinct value is described once, under "looks". One that is missing there stands for nothing.
Json layerToJson(const Map& map, const Layer& layer) {
  const LayerColours colours = colourLayer(map, layer);
  const std::optional<ColourScale>& scale = colours.caption.scale;
  std::map<int, TileId> examples;
  for (const TileId tile : map.grid.tiles()) {
    if (scale || layer.values[tile] >= 0) examples.try_emplace(layer.values[tile], tile);
  }
  Json::Object looks;
  for (const auto& [value, tile] : examples) {
    Json look = Json::object({{"colour", toHex(colours.tiles[tile])}});
    if (const std::string name = scale ? "" : nameOfValue(layer, value); !name.empty())
      look.set("name", name);
    if (const LegendEntry* entry = layer.hasLegend ? layer.entry(tile) : nullptr) {
      look.set("rule", entry->rule);
      look.set("dimmed", toHex(blend(entry->colour, rgb(0x39434e), 0.8)));
    }
    looks.push_back({formatted("{}", layer.number(tile)), std::move(look)});
  }
  Json result = Json::object({{"name", layer.name},
                              {"title", titleOf(layer.name)},
                              {"unit", scale && scale->label != layer.name ? " " + scale->label : ""},
                              {"values", Json::Column{layer.values.raw(), layer.decimals}}});
  result.set("looks", std::move(looks));
  if (scale) result.set("scale", scaleToJson(*scale));
  return result;
}

/// JSON that cannot end its script element, or open a comment in it.
std::string scriptSafe(const Json& data) {
  std::string text;
  writeJson(data, JsonLayout::line, [&](std::string_view piece) {
    for (const char letter : piece) {
      if (letter == '<') {
        text += "\\u003c";
      } else {
        text += letter;
      }
    }
  });
  return text;
}

std::string_view pageSource(std::string_view name) {
  return findEmbedded(formatted("src/render/page/{}", name)).value_or("");
}

/// One pass, so that a user's text is never taken for a placeholder.
std::string fillTemplate(std::string_view rest, const std::map<std::string_view, std::string>& parts) {
  std::string page;
  for (std::size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    const std::size_t close = rest.find("}}", open);
    page += rest.substr(0, open);
    page += parts.at(rest.substr(open + 2, close - open - 2));
    rest.remove_prefix(close + 2);
  }
  return page += rest;
}

void checkPage(const Map& map, const PictureOptions& options) {
  constexpr int kMostPageTiles = 1 << 21;
  if (map.kind == Kind::endless)
    refuse("--out: a page shows a world or a board; draw an endless map as .png");
  if (map.grid.tileCount() > kMostPageTiles)
    refuse("a page holds at most {} tiles and this map has {}; draw it as a PNG", kMostPageTiles,
           map.grid.tileCount());
  checkLayerPicture(options);
  if (!options.layer.empty()) map.layer(options.layer);
}

}  // namespace

std::string drawPage(const Map& map, const PictureOptions& options) {
  checkPage(map, options);
  const Grid& grid = map.grid;
  Json data = Json::object({{"kind", kKindNames[static_cast<int>(map.kind)]},
                            {"grid", Json::object({{"shape", kShapeNames[static_cast<int>(grid.shape())]},
                                                   {"width", grid.width()},
                                                   {"height", grid.height()},
                                                   {"wraps", grid.wrapsX()}})},
                            {"bounds", rectToJson(shownBounds(map))},
                            {"ground", map.kind == Kind::world ? "terrain" : "tile"},
                            {"opening", options.layer.empty() ? options.style : options.layer}});
  Json& pictures = data.set("pictures", Json::list());
  for (const PagePicture& picture : drawPagePictures(map, options)) pictures.push(pictureToJson(picture));
  const Layer territory = territoryLayer(map);
  Json& layers = data.set("layers", Json::list());
  for (const Layer& layer : map.layers) layers.push(layerToJson(map, layer));
  if (!map.starts.empty()) layers.push(layerToJson(map, territory));
  addPageFigures(data, map);
  std::string script;
  for (const char* name : {"grid.js", "camera.js", "views.js", "panels.js", "main.js"})
    script += pageSource(name);
  return fillTemplate(pageSource("page.html"), {{"title", escapeMarkup(describeMap(map))},
                                                {"style", std::string(pageSource("page.css"))},
                                                {"data", scriptSafe(data)},
                                                {"script", script}});
}

}  // namespace mapgen
