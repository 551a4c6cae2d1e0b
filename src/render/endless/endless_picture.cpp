#include "render/endless/endless_picture.hpp"

#include "core/format.hpp"
#include "core/text.hpp"
#include "endless/audit.hpp"
#include "endless/tilesets/tileset_file.hpp"
#include "geometry/paths.hpp"
#include "render/canvas/raster_painter.hpp"
#include "render/endless/scene.hpp"
#include "render/layers/layer_picture.hpp"
#include "render/layers/tile_fill.hpp"
#include "render/layout/frame.hpp"
#include "render/overlays/sites.hpp"

namespace mapgen::endless {
namespace {

constexpr double kSiteTiles = 1.8, kLeastSitePixels = 14;
constexpr Colour kNightPaper = rgb(0x12162a);
constexpr Colour kRelaxedMark = rgb(0xff9f1c);
constexpr Colour kRefinedMark = rgb(0xd6249f);

/// By default a tile gets a whole number of pixels, which keeps its art sharp, and if possible at least four.
PictureFrame frameFor(const Caption& caption, int columns, int rows, int width) {
  const Rect bounds{0, 0, 1.0 * columns, 1.0 * rows};
  const int longest = std::max(columns, rows);
  if (width != 0 || longest > 1280 || longest > 3 * columns) return {caption, bounds, width};
  const int pixels = std::max(kDefaultPictureWidth / longest, std::min(4, 2560 / longest));
  width = pixels * columns;
  // The margins grow with the width, so this takes a few rounds.
  for (int round = 0; round < 4; ++round) {
    width += pixels * columns - static_cast<int>(PictureFrame({}, bounds, width).view().area.width);
  }
  return {caption, bounds, width};
}

std::span<const std::int32_t> valuesOf(const Map& map, std::string_view name) {
  const Layer* layer = map.findLayer(name);
  return layer == nullptr ? std::span<const std::int32_t>() : layer->values.raw();
}

/// An imported tileset says more about a map than its preset does.
std::string titleFor(const Map& map) {
  const FileRecord* record = tilesetRecord(map.recipe);
  return record != nullptr ? record->name.substr(record->name.rfind('/') + 1) : titleOf(map.presetName());
}

/// The sites whose type has a symbol. Other people's tiles are left as they are.
Map markedSites(const Map& map) {
  Map marked{.grid = map.grid, .siteTypes = map.siteTypes};
  if (map.layer("tile").legend.front().properties.find("corner_symbols") == nullptr) return marked;
  for (const Site& site : map.sites) {
    const auto marks = [&](const LegendEntry& type) { return type.id == site.type && !type.symbol.empty(); };
    if (std::any_of(map.siteTypes.begin(), map.siteTypes.end(), marks)) marked.sites.push_back(site);
  }
  return marked;
}

bool hasGround(const TileArt& art, std::string_view symbol) {
  for (int entry = 0; entry < art.entryCount(); ++entry) {
    if (art.look(entry).corners[0].symbol == symbol) return true;
  }
  return false;
}

template <class T>
std::vector<std::int32_t> columnOf(const Patch<T>& patch, const Area& area) {
  std::vector<std::int32_t> values;
  values.reserve(area.count());
  area.forEach([&](Point at) { values.push_back(patch[at]); });
  return values;
}

Image drawBase(const Window& window, const std::string& subtitle) {
  const ColourScale heights{
      {{-1, rgb(0x16335c)}, {0, rgb(0x7db7dc)}, {0, rgb(0xd9d6a0)}, {0.5, rgb(0xa8905f)}, {1, rgb(0xf5f2ee)}},
      "Height"};
  const Colour wet = rgb(0x1f7a4a);
  const Colour river = rgb(0x2a6fd0);
  const Colour closed = rgb(0x3a3548);
  const Colour settled = rgb(0xd9412b);
  const PictureFrame frame = frameFor({"1. Base",
                                       subtitle,
                                       {{"Moist", wet},
                                        {"Settlement", settled},
                                        lineItem("Road, trail or wall", kInk),
                                        lineItem("River", river),
                                        {"Closed", closed}},
                                       heights},
                                      window.area.width, window.area.height, 0);
  const Grid grid(Shape::square, window.area.width, window.area.height);
  PerTile<Colour> colours(grid.tileCount());
  for (const TileId tile : grid.tiles()) {
    const BaseCell& cell = window.base[window.area.pointAt(tile.index())];
    const Colour land = blend(heights.at(1.0 * cell.height / kBaseScale), wet,
                              (cell.height > 0 ? 1.1 : 0.2) * cell.moisture / kBaseScale);
    colours[tile] = blend(land, settled, 1.0 * cell.settlement / kBaseScale);
    if (cell.footing == Footing::closed) colours[tile] = blend(colours[tile], closed, 0.7);
    if (cell.river != 0) colours[tile] = river;
    if ((cell.roads | cell.walls) != 0 || cell.footing == Footing::kept) colours[tile] = kInk;
  }
  Image picture = frame.blank();
  fillTiles(picture, frame.view(), grid, colours);
  return picture;
}

/// Draws some of a window's tiles, and then marks places on them.
template <class Mark>
Image drawTiles(const Caption& caption, const Area& area, const TilePatch& tiles,
                const VariantPatch* variants, const TileArt& art, Mark mark) {
  const PictureFrame frame = frameFor(caption, area.width, area.height, 0);
  const std::vector<std::int32_t> tileColumn = columnOf(tiles, area);
  const std::vector<std::int32_t> variantColumn =
      variants != nullptr ? columnOf(*variants, area) : std::vector<std::int32_t>();
  Image picture = frame.blank();
  const View& view = frame.view();
  paintScene(picture, view, {area.width, area.height, tileColumn, variantColumn}, art, false, 1);
  RasterPainter painter(picture);
  painter.clip(view.area);
  mark([&](Point at, Vec2 within, Colour colour) {
    const Vec2 place{static_cast<double>(at.x - area.x), static_cast<double>(at.y - area.y)};
    painter.ring(view.toPixel(place + within), std::max(2.0, view.scale * 0.7),
                 {colour, std::max(1.0, view.scale * 0.1)});
  });
  return picture;
}

void paintWindow(Image& picture, const View& view, const Map& map, const PictureOptions& options,
                 const TileArt& art) {
  Scene scene{map.grid.width(), map.grid.height(), valuesOf(map, "tile"), valuesOf(map, "variant")};
  scene.decorated = &map;
  // Heights shade only the maps whose tiles follow them.
  scene.underground = hasGround(art, "wall");
  if (scene.underground || hasGround(art, "grass")) {
    scene.heights = valuesOf(map, "height");
    scene.moisture = valuesOf(map, "moisture");
  }
  paintScene(picture, view, scene, art, options.night, options.jobs);
}

}  // namespace

void checkEndlessPicture(const PictureOptions& options) {
  checkLayerPicture(options);
  checkStyle(options, "endless maps", {"art", "flat"});
  if (!options.starts) refuse("--no-starts does not apply to endless maps, which have none; leave it out");
  if (options.night && options.style == "flat")
    refuse("--night needs the style art, not flat; leave one out");
}

Image drawEndless(const Map& map, const PictureOptions& options, FileSource& files) {
  checkEndlessPicture(options);
  if (!options.layer.empty()) return layerPicture(map, options).image();
  Caption caption{titleFor(map), formatted("seed {} · {}×{} from {},{}", map.recipe.seed.text(),
                                           map.grid.width(), map.grid.height(), map.origin.x, map.origin.y)};
  if (options.night) caption.paper = kNightPaper;
  const Map marked = markedSites(map);
  if (!options.night) caption.legend = siteKeys(marked);
  const PictureFrame frame = frameFor(caption, map.grid.width(), map.grid.height(), options.width);
  Image picture = frame.blank();
  if (options.style == "flat") {
    const Layer& tiles = map.layer("tile");
    const PerTile<Colour> colours = tabulate(map.grid.tiles(), [&](TileId tile) {
      const LegendEntry* entry = tiles.entry(tile);
      return entry != nullptr ? entry->colour : Colour{0, 0, 0, 0};
    });
    fillTiles(picture, frame.view(), map.grid, colours);
  } else {
    const TileArt art(map, files);
    if (!art.imported().keepsToSquares()) return drawInOwnLayout(map, art, caption, options);
    paintWindow(picture, frame.view(), map, options, art);
  }
  if (options.night) return picture;
  RasterPainter painter(picture);
  painter.clip(frame.view().area);
  drawSites(painter, frame.view(), marked, std::max(kLeastSitePixels, kSiteTiles * frame.view().scale));
  return picture;
}

Image drawWindowArt(const Map& map, int pixelsPerTile, const PictureOptions& options, FileSource& files) {
  Image picture(map.grid.width() * pixelsPerTile, map.grid.height() * pixelsPerTile, kPaper);
  paintWindow(picture, {{}, 1.0 * pixelsPerTile, {0, 0, 1.0 * picture.width, 1.0 * picture.height}}, map,
              options, TileArt(map, files));
  return picture;
}

Image drawStage(Stage stage, const Window& window, const Tileset& tileset, const TileArt& art,
                const std::string& subtitle) {
  const Area& area = window.area;
  if (stage == Stage::base) return drawBase(window, subtitle);
  if (stage == Stage::collapse) {
    const Caption caption{"2. Collapse", subtitle, {{"Relaxation", kRelaxedMark}, {"Violation", kAlarm}}};
    return drawTiles(caption, area, window.collapsed.tiles, nullptr, art, [&](auto ring) {
      for (const BrokenPair& pair : findBrokenPairs(tileset, window.collapsed.tiles)) {
        ring(pair.at, pair.side == kEast ? Vec2{1, 0.5} : Vec2{0.5, 1},
             isViolation(tileset, pair) ? kAlarm : kRelaxedMark);
      }
    });
  }
  if (stage == Stage::variants)
    return drawTiles({"4. Variants", subtitle}, area, window.tiles, &window.variants, art, [](auto) {});
  return drawTiles({"3. Refine", subtitle, {{"Replaced", kRefinedMark}}}, area, window.tiles, nullptr, art,
                   [&](auto ring) {
                     area.forEach([&](Point at) {
                       if (window.tiles[at] != window.collapsed.tiles[at]) ring(at, {0.5, 0.5}, kRefinedMark);
                     });
                   });
}

}  // namespace mapgen::endless
