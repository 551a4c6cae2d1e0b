#include "render/world/atlas/atlas.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "core/math.hpp"
#include "core/parallel.hpp"
#include "render/canvas/icon_pen.hpp"
#include "render/canvas/raster_painter.hpp"
#include "render/layout/crop.hpp"
#include "render/layout/frame.hpp"
#include "render/overlays/markers.hpp"
#include "render/overlays/roads.hpp"
#include "render/overlays/sites.hpp"
#include "render/world/atlas/capsules.hpp"
#include "render/world/atlas/shading.hpp"

namespace mapgen {
namespace {

// Ridges and other texture are no finer than this, in pixels, however small the tiles.
constexpr double kFinestGrain = 4;
constexpr double kCoarsestLeastGrain = 6.5;
constexpr double kMostGrainsAcross = 200;

// In tiles.
constexpr double kRoadWander = 0.16;
constexpr double kRoadTiles = 0.2;
constexpr double kSiteTilesInAtlas = 1.3;
// In pixels, in a picture 1600 wide.
constexpr double kLeastRoadPixels = 2.2;
constexpr double kLeastSitePixelsInAtlas = 13;
constexpr double kMarkerRadius = 12;
constexpr double kTilePixelsUnderMarks = 12;

constexpr double kTallestDefaultAtlas = 2000;

/// The size of marks, against those of a picture 1600 wide. They shrink more slowly than the picture, and
/// grow with it only where they would not then dwarf the tiles.
double markUnit(const View& view) {
  const double share = std::max(view.area.width, view.area.height) / kDefaultPictureWidth;
  return share < 1 ? std::sqrt(share) : std::clamp(view.scale / kTilePixelsUnderMarks, 1.0, share);
}

/// A tall map is narrower. `size` is in tiles.
int defaultAtlasWidth(Vec2 size) {
  return std::clamp(floorToInt(kTallestDefaultAtlas * size.x / size.y), 1, kDefaultPictureWidth);
}

atlas::Canvas canvasOf(const WorldFacts& facts, const View& view) {
  const Grid& grid = facts.grid();
  const Vec2 period = grid.extent() * view.scale;
  const double leastGrain =
      std::clamp(std::max(period.x, period.y) / kMostGrainsAcross, kFinestGrain, kCoarsestLeastGrain);
  return {static_cast<int>(view.area.width),
          static_cast<int>(view.area.height),
          view.scale,
          period,
          grid.wrapsX(),
          grid.wrapsY(),
          std::max(view.scale, leastGrain),
          Stream(facts.map().recipe.seed.value()).named("atlas"),
          roundToInt(-view.origin.x),
          roundToInt(-view.origin.y)};
}

void drawSights(Painter& painter, const WorldFacts& facts, const View& view, double wonderRadius) {
  const Grid& grid = facts.grid();
  for (const TileId tile : grid.tiles()) {
    if (facts.relief(tile) == world::Relief::volcano && view.scale >= kLeastCraterTilePixels) {
      view.eachCopy(grid, grid.centre(tile), 1, [&](Vec2 at) { drawCrater(painter, at, view.scale); });
    }
    if (facts.wonder(tile) != nullptr && view.scale >= 3) {
      if (const std::optional<Vec2> at = view.find(grid, tile)) drawWonderMark(painter, *at, wonderRadius);
    }
  }
}

/// The view must not cross a seam.
Image shadeWithinSeams(const WorldFacts& facts, const View& view, int jobs, AtlasAlpha alpha) {
  atlas::Scene scene = atlasScene(facts, view);
  scene.canvas.landInAlpha = alpha == AtlasAlpha::land;
  Image image = plainImage(scene.canvas.width, scene.canvas.height, {});
  const atlas::RowShader shade = atlas::usableShaders().back();
  parallelFor(scene.canvas.blockRows(), jobs, [&](int row) { shade(image, scene, row); });
  return image;
}

/// A run of a picture's columns or rows that no seam crosses.
struct SeamlessRun {
  int first = 0;
  int count = 0;
  int firstInWhole = 0;  ///< in the picture of the whole map
};

std::vector<SeamlessRun> seamlessRuns(double origin, double size, double period, bool wraps) {
  const int count = static_cast<int>(size);
  if (!wraps) return {{0, count, roundToInt(-origin)}};
  const int whole = std::max(roundToInt(period), 1);
  std::vector<SeamlessRun> runs;
  for (int first = 0; first < count; first += runs.back().count) {
    const int inWhole = floorMod(first + roundToInt(-origin), whole);
    runs.push_back({first, std::min(count - first, whole - inWhole), inWhole});
  }
  return runs;
}

}  // namespace

double atlasSitePixels(const View& view) {
  return std::max(view.scale * kSiteTilesInAtlas, kLeastSitePixelsInAtlas * std::min(markUnit(view), 1.0));
}

void drawCrater(Painter& painter, Vec2 at, double tilePixels) {
  painter.circle(at, tilePixels * 0.13, rgb(0x33221f, 170));
  painter.circle(at, tilePixels * 0.065, rgb(0xf0672a));
}

void drawWonderMark(Painter& painter, Vec2 at, double radius) {
  drawIcon(painter, IconSet().at(IconFamily::marks, "star"), at, 2 * radius, {rgb(0xffe08a)});
}

View atlasView(const Grid& grid, int width) {
  // The shifted rows or columns stick out by half a tile, unless the wrap takes that up.
  const Vec2 extent =
      grid.extent() + Vec2{(grid.shape() == Shape::hex || grid.shape() == Shape::iso) && !grid.wrapsX()
                               ? grid.columnWidth() / 2
                               : 0,
                           grid.shape() == Shape::hexFlat && !grid.wrapsY() ? 0.5 : 0};
  if (width == 0) width = defaultAtlasWidth(extent);
  const double scale = width / extent.x;
  const double height = std::max(std::round(extent.y * scale), 1.0);
  checkPictureSize(width, height);
  return {{}, scale, {0, 0, 1.0 * width, height}};
}

View atlasView(const Grid& grid, const PictureOptions& options) {
  if (!options.crop) return atlasView(grid, options.width);
  checkCrop(*options.crop, grid);
  const Rect bounds = shownBounds(grid, options);
  const int width = options.width != 0 ? options.width : defaultAtlasWidth({bounds.width, bounds.height});
  // With a whole number of pixels round the world, the two sides of its seam meet exactly.
  const double scale = std::max(std::round(grid.extent().x * width / bounds.width), 1.0) / grid.extent().x;
  const double height = std::max(std::round(bounds.height * scale), 1.0);
  checkPictureSize(width, height);
  return {{-std::round(bounds.x * scale), -std::round(bounds.y * scale)}, scale, {0, 0, 1.0 * width, height}};
}

atlas::Scene atlasScene(const WorldFacts& facts, const View& view) {
  const atlas::Canvas canvas = canvasOf(facts, view);
  const atlas::Capsules none(canvas, atlas::kCrinkle * canvas.grain);
  atlas::Scene scene{canvas, atlas::laySurface(facts, canvas), none, none};
  atlas::addRidges(scene.ridges, facts, canvas);
  atlas::addRivers(scene.rivers, facts, canvas);
  atlas::addDryValleys(scene.rivers, facts, canvas);
  return scene;
}

Image shadeAtlas(const WorldFacts& facts, const View& view, int jobs, AtlasAlpha alpha) {
  const Grid& grid = facts.grid();
  const Vec2 period = grid.extent() * view.scale;
  const std::vector<SeamlessRun> across =
      seamlessRuns(view.origin.x, view.area.width, period.x, grid.wrapsX());
  const std::vector<SeamlessRun> down =
      seamlessRuns(view.origin.y, view.area.height, period.y, grid.wrapsY());
  const auto shade = [&](const SeamlessRun& columns, const SeamlessRun& rows) {
    const Vec2 origin{-1.0 * columns.firstInWhole, -1.0 * rows.firstInWhole};
    return shadeWithinSeams(facts, {origin, view.scale, {0, 0, 1.0 * columns.count, 1.0 * rows.count}}, jobs,
                            alpha);
  };
  if (across.size() == 1 && down.size() == 1) return shade(across.front(), down.front());
  Image image(static_cast<int>(view.area.width), static_cast<int>(view.area.height));
  for (const SeamlessRun& rows : down) {
    for (const SeamlessRun& columns : across) {
      const Image piece = shade(columns, rows);
      for (int y = 0; y < piece.height; ++y)
        std::copy_n(&piece.at(0, y), piece.width, &image.at(columns.first, rows.first + y));
    }
  }
  return image;
}

void drawAtlasOverlays(Painter& painter, const WorldFacts& facts, const View& view, double wonderRadius) {
  const Map& map = facts.map();
  // Enlarging a picture adds detail, so the least sizes do not grow with it.
  const double least = std::min(markUnit(view), 1.0);
  drawRoads(painter, view, map, {std::max(kRoadTiles, kLeastRoadPixels * least / view.scale), kRoadWander});
  drawSights(painter, facts, view, wonderRadius);
  drawSites(painter, view, map, atlasSitePixels(view));
}

Image drawAtlas(const WorldFacts& facts, const PictureOptions& options) {
  const View view = atlasView(facts.grid(), options);
  Image image = shadeAtlas(facts, view, options.jobs);
  RasterPainter painter(image);
  drawAtlasOverlays(painter, facts, view, kAtlasWonderRadius * markUnit(view));
  if (options.starts) drawStartMarkers(painter, view, facts.map(), kMarkerRadius * markUnit(view));
  return image;
}

}  // namespace mapgen
