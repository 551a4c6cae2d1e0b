#include <stb_image_write.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "board/summary.hpp"
#include "core/encoding.hpp"
#include "core/format.hpp"
#include "core/math.hpp"
#include "mapgen/io/png.hpp"
#include "render/board/tiles.hpp"
#include "render/canvas/raster_painter.hpp"
#include "render/canvas/svg_painter.hpp"
#include "render/endless/endless_picture.hpp"
#include "render/layout/frame.hpp"
#include "render/overlays/roads.hpp"
#include "render/overlays/sites.hpp"
#include "render/page/page.hpp"
#include "render/world/atlas/atlas.hpp"
#include "render/world/tiles_picture.hpp"
#include "render/world/zones/zones_picture.hpp"

namespace mapgen {
namespace {

// Enough pixels a tile to zoom in on, within what a phone's browser will decode.
constexpr int kPageAtlasTilePixels = 28;
constexpr int kPageTilesTilePixels = 48;
constexpr int kPageWindowTilePixels = 32;
constexpr double kLongestPageSide = 4096;
/// Beyond it, the tiles take less room as pixels than as shapes.
constexpr int kMostPageShapes = 30000;
constexpr int kPageJpegQuality = 86;

struct PageStyle {
  std::string_view name;
  std::string_view title;
};

std::vector<PageStyle> pageStylesOf(const Map& map, std::string_view asked) {
  if (map.kind == Kind::endless) return {{"art", "By day"}, {"night", "Night"}};
  if (map.kind == Kind::world) {
    // The first is the one that the page opens on.
    std::vector<PageStyle> styles{{"atlas", "Atlas"}, {"tiles", "Tiles"}};
    if (asked == "zones" || WorldFacts(map).hasWalls()) styles.insert(styles.begin(), {"zones", "Zones"});
    return styles;
  }
  std::vector<PageStyle> styles{{"colour", "Colour"}, {"print", "Black and white"}};
  if (!board::draftOf(map).empty()) styles.push_back({"draft", "Best openings (a spoiler)"});
  return styles;
}

std::string dataUrl(std::string_view type, std::string_view bytes) {
  return formatted("data:image/{};base64,{}", type, toBase64(bytes));
}

std::string svgUrl(const SvgPainter& painter) { return dataUrl("svg+xml", painter.document()); }

std::string jpegUrl(const Image& image) {
  std::string bytes;
  const auto append = [](void* target, void* data, int size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
  };
  if (stbi_write_jpg_to_func(append, &bytes, image.width, image.height, sizeof(Colour), image.pixels.data(),
                             kPageJpegQuality) == 0) {
    throw std::runtime_error("cannot encode the page's picture");
  }
  return dataUrl("jpeg", bytes);
}

/// `size` is the picture's, in the pixels of `view`.
Json pictureToJson(const std::string& url, const View& view, Vec2 size) {
  const Vec2 corner = view.toMap({0, 0});
  return Json::object(
      {{"frame", rectToJson({corner.x, corner.y, size.x / view.scale, size.y / view.scale})}, {"url", url}});
}

int widthForZooming(const Grid& grid, int pixelsPerTile) {
  const Vec2 extent = grid.extent();
  const double widest = kLongestPageSide * std::min(1.0, extent.x / extent.y);
  const double wanted = std::max<double>(grid.width() * pixelsPerTile, kDefaultPictureWidth);
  return std::max(roundToInt(std::min(wanted, widest)), 1);
}

Json pageBoard(const Map& map, std::string_view style) {
  constexpr double kSheetSide = 1000;
  const auto drawn = [&](bool largePrint) {
    SvgPainter painter(kSheetSide, kSheetSide);
    const View view =
        drawBoardTiles(painter, map, {0, 0, kSheetSide, kSheetSide},
                       {.colour = style != "print", .lineNumbers = false, .largePrint = largePrint});
    if (style == "draft") drawDraftPicks(painter, map, view, true);
    return pictureToJson(svgUrl(painter), view, {kSheetSide, kSheetSide});
  };
  Json picture = drawn(false);
  picture.set("largePrint", drawn(true));
  return picture;
}

Json pageAtlas(const WorldFacts& facts, int width, int jobs) {
  const View view = atlasView(facts.grid(), width);
  const Image image = drawAtlas(facts, {.width = width, .jobs = jobs, .starts = false});
  return pictureToJson(jpegUrl(image), view, {view.area.width, view.area.height});
}

/// It is clear around its tiles, so that copies of it interlock across a wrap.
Json pageTiles(const WorldFacts& facts, int width) {
  const Rect bounds = tileBounds(facts.grid());
  const double scale = width / bounds.width;
  const Vec2 size{1.0 * width, std::max(std::round(bounds.height * scale), 1.0)};
  checkPictureSize(size.x, size.y);
  const View view{Vec2{bounds.x, bounds.y} * -scale, scale, {0, 0, size.x, size.y}};
  if (facts.grid().tileCount() <= kMostPageShapes) {
    SvgPainter painter(size.x, size.y);
    paintTiles(painter, view, facts);
    Json picture = pictureToJson(svgUrl(painter), view, size);
    picture.set("manyShapes", true);
    return picture;
  }
  constexpr Colour kClearSea = rgb(0x27507f, 0);
  Image image(width, static_cast<int>(size.y), kClearSea);
  RasterPainter painter(image);
  paintTiles(painter, view, facts);
  return pictureToJson(dataUrl("png", encodePng(image)), view, size);
}

Json pageZones(const WorldFacts& facts, int width, const PictureOptions& options) {
  const View view = atlasView(facts.grid(), width);
  Image image(static_cast<int>(view.area.width), static_cast<int>(view.area.height));
  RasterPainter painter(image);
  paintZones(painter, view, facts, options);
  return pictureToJson(jpegUrl(image), view, {view.area.width, view.area.height});
}

Json pageWindow(const Map& map, int width, PictureOptions options, bool night, FileSource& files) {
  const int pixels = std::max(width / map.grid.width(), 1);
  const Vec2 size = map.grid.extent() * pixels;
  checkPictureSize(size.x, size.y);
  options.night = night;
  return pictureToJson(jpegUrl(endless::drawWindowArt(map, pixels, options, files)), {{}, 1.0 * pixels},
                       size);
}

Json pagePicture(const Map& map, std::string_view style, const PictureOptions& options, FileSource& files) {
  if (map.kind == Kind::board) return pageBoard(map, style);
  const auto widthAt = [&](int pixels) {
    return options.width != 0 ? options.width : widthForZooming(map.grid, pixels);
  };
  if (map.kind == Kind::endless)
    return pageWindow(map, widthAt(kPageWindowTilePixels), options, style == "night", files);
  if (style == "zones") return pageZones(WorldFacts(map), widthAt(kPageAtlasTilePixels), options);
  return style == "atlas" ? pageAtlas(WorldFacts(map), widthAt(kPageAtlasTilePixels), options.jobs)
                          : pageTiles(WorldFacts(map), widthAt(kPageTilesTilePixels));
}

/// What the atlas marks on its ground.
std::vector<LegendItem> atlasKey(const WorldFacts& facts) {
  std::vector<LegendItem> key;
  for (const TileId tile : facts.grid().tiles()) {
    if (facts.wonder(tile) == nullptr) continue;
    key.push_back({"Natural wonder", {}, [](Painter& painter, Vec2 at, double size) {
                     drawWonderMark(painter, at, size / 2);
                   }});
    break;
  }
  addRoadAndSiteKeys(key, facts.map());
  return key;
}

Json symbolsOf(const Map& map, std::string_view style, const PictureOptions& options) {
  const auto listed = [](const std::vector<LegendItem>& items) { return Json::listOf(items, keyToJson); };
  if (map.kind == Kind::board) return listed(boardKey(map, style == "draft"));
  if (map.kind == Kind::endless) return listed(siteKeys(map));
  const WorldFacts facts(map);
  return listed(style == "atlas"   ? atlasKey(facts)
                : style == "zones" ? zonesLegend(facts, options)
                                   : tilesLegend(facts));
}

}  // namespace

Json pagePictures(const Map& map, const PictureOptions& options, FileSource& files, std::optional<int> only) {
  Json pictures = Json::list();
  for (int index = 0; const PageStyle& style : pageStylesOf(map, options.style)) {
    const bool drawn = only.value_or(index) == index;
    Json picture = drawn ? pagePicture(map, style.name, options, files) : Json::object();
    picture.set("name", style.name);
    picture.set("title", style.title);
    if (drawn) picture.set("symbols", symbolsOf(map, style.name, options));
    pictures.push(std::move(picture));
    ++index;
  }
  return pictures;
}

Json keyToJson(const LegendItem& item) {
  constexpr double kIconSide = 64;
  constexpr double kDrawingShare = 0.75;  // banners and spires stand out of a drawing's square
  if (!item.icon) return Json::object({{"name", item.label}, {"colour", toHex(item.colour)}});
  SvgPainter painter(kIconSide, kIconSide);
  item.icon(painter, {kIconSide / 2, kIconSide / 2}, kIconSide * kDrawingShare);
  return Json::object({{"name", item.label}, {"icon", svgUrl(painter)}});
}

}  // namespace mapgen
