#include "render/page/page.hpp"

#include "board/summary.hpp"
#include "core/embedded.hpp"
#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/text.hpp"
#include "map/imported.hpp"
#include "render/layers/layer_meaning.hpp"
#include "render/layers/layer_picture.hpp"

namespace mapgen {
namespace {

Json gridToJson(const Map& map) {
  const Grid& grid = map.grid;
  Json corners = Json::list();
  for (int index = 0; index < grid.directionCount(); ++index)
    corners.push(Json::list({grid.corner(index).x, grid.corner(index).y}));
  return Json::object({{"shape", kShapeNames[static_cast<int>(grid.shape())]},
                       {"width", grid.width()},
                       {"height", grid.height()},
                       {"columnWidth", grid.columnWidth()},
                       {"rowHeight", grid.rowHeight()},
                       {"corners", std::move(corners)},
                       {"wraps", Json::object({{"x", grid.wrapsX()}, {"y", grid.wrapsY()}})},
                       {"origin", Json::object({{"x", map.origin.x}, {"y", map.origin.y}})}});
}

/// A board is known by its game and its players, and not by the size of its grid.
std::string pageTitle(const Map& map) {
  if (map.kind != Kind::board) return describeMap(map);
  const std::string game = plainTextAt(map.recipe.preset, "title");
  const std::string facts = board::describeBoard(map);
  return formatted("{} · {} · {}", game.empty() ? map.presetName() : game,
                   isImported(map) ? "imported" : "seed " + map.recipe.seed.text(),
                   facts.substr(0, facts.find(" · ")));
}

/// A board need not fill its grid.
Rect pageBounds(const Map& map) {
  if (map.kind != Kind::board) return tileBounds(map.grid);
  // In tiles, from the centres of the outer fields.
  const double rim = map.sites.empty() ? 0.64 : 1.24;
  PointBounds centres;
  for (const TileId tile : map.grid.tiles()) {
    if (groundLayerOf(map).values[tile] >= 0) centres.add(map.grid.centre(tile));
  }
  return centres.rect().width < 0 ? tileBounds(map.grid) : centres.rect().grown(rim);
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

std::string openingView(const Map& map, const PictureOptions& options) {
  if (!options.layer.empty()) return options.layer;
  if (options.night) return "night";
  return options.style == "flat" ? groundLayerOf(map).name : options.style;
}

void checkPage(const Map& map, const PictureOptions& options) {
  constexpr int kMostPageTiles = 1 << 21;
  if (map.grid.tileCount() > kMostPageTiles)
    refuse("a page holds at most {} tiles and this map has {}; draw it as a PNG", kMostPageTiles,
           map.grid.tileCount());
  checkLayerPicture(options);
  if (!options.layer.empty()) map.layer(options.layer);
}

}  // namespace

Json rectToJson(const Rect& area) {
  return Json::object({{"x", area.x}, {"y", area.y}, {"width", area.width}, {"height", area.height}});
}

std::string pageData(const Map& map, const PictureOptions& options, FileSource& files,
                     std::optional<int> onlyPicture) {
  checkPage(map, options);
  Json data = Json::object({{"kind", kKindNames[static_cast<int>(map.kind)]},
                            {"title", pageTitle(map)},
                            {"grid", gridToJson(map)},
                            {"bounds", rectToJson(pageBounds(map))},
                            {"ground", groundLayerOf(map).name},
                            {"opening", openingView(map, options)},
                            {"marksStarts", options.starts}});
  data.set("pictures", pagePictures(map, options, files, onlyPicture));
  data.set("layers", pageLayers(map, options.layer));
  if (map.kind == Kind::board) data.set("box", pageBox(map));
  addPageSites(data, map);
  addPageNames(data, map);
  addPageFigures(data, map);
  return scriptSafe(data);
}

std::string drawPage(const Map& map, const PictureOptions& options, FileSource& files) {
  std::string script;
  for (const char* name :
       {"grid.js", "camera.js", "views.js", "explorer.js", "words.js", "panels.js", "main.js"})
    script += pageSource(name);
  return fillEmbedded("src/render/page/page.html", {{"title", escapeMarkup(pageTitle(map))},
                                                    {"style", std::string(pageSource("page.css"))},
                                                    {"sources", ""},
                                                    {"controls", ""},
                                                    {"data", pageData(map, options, files)},
                                                    {"script", script}});
}

}  // namespace mapgen
