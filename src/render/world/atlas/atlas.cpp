#include "render/world/atlas/atlas.hpp"

#include <algorithm>

#include "core/math.hpp"
#include "core/parallel.hpp"
#include "render/canvas/raster_painter.hpp"
#include "render/layout/frame.hpp"
#include "render/overlays/markers.hpp"
#include "render/overlays/roads.hpp"
#include "render/overlays/sites.hpp"
#include "render/world/atlas/ridges.hpp"
#include "render/world/atlas/shading.hpp"
#include "render/world/atlas/valleys.hpp"
#include "render/world/symbols.hpp"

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
constexpr double kWonderRadius = 6.5;
constexpr double kMarkerRadius = 12;
constexpr double kTilePixelsUnderMarks = 12;

/// The size of marks, against those of a picture 1600 wide. They shrink more slowly than the picture, and
/// grow with it only where they would not then dwarf the tiles.
double markUnit(const View& view) {
  const double share = std::max(view.area.width, view.area.height) / kDefaultPictureWidth;
  return share < 1 ? std::sqrt(share) : std::clamp(view.scale / kTilePixelsUnderMarks, 1.0, share);
}

atlas::Canvas canvasOf(const WorldFacts& facts, const View& view) {
  const Grid& grid = facts.grid();
  const double leastGrain = std::clamp(std::max(view.area.width, view.area.height) / kMostGrainsAcross,
                                       kFinestGrain, kCoarsestLeastGrain);
  return {static_cast<int>(view.area.width),
          static_cast<int>(view.area.height),
          view.scale,
          grid.extent() * view.scale,
          grid.wrapsX(),
          grid.wrapsY(),
          std::max(view.scale, leastGrain),
          Stream(facts.map().recipe.seed.value()).named("atlas")};
}

void drawSights(Painter& painter, const WorldFacts& facts, const View& view, double unit) {
  const Grid& grid = facts.grid();
  for (const TileId tile : grid.tiles()) {
    if (facts.relief(tile) == world::Relief::volcano && view.scale >= 12) {
      view.eachCopy(grid, grid.centre(tile), 1, [&](Vec2 at) {
        painter.circle(at, view.scale * 0.13, rgb(0x33221f, 170));
        painter.circle(at, view.scale * 0.065, rgb(0xf0672a));
      });
    }
    const LegendEntry* feature = facts.feature(tile);
    if (feature != nullptr && feature->symbol == "wonder" && view.scale >= 3) {
      drawStar(painter, view.centre(grid, tile), kWonderRadius * unit, rgb(0xffe08a));
    }
  }
}

}  // namespace

View atlasView(const Grid& grid, int width) {
  constexpr double kTallestAtlas = 2000;
  // The shifted rows or columns stick out by half a tile, unless the wrap takes that up.
  const Vec2 extent =
      grid.extent() + Vec2{(grid.shape() == Shape::hex || grid.shape() == Shape::iso) && !grid.wrapsX()
                               ? grid.columnWidth() / 2
                               : 0,
                           grid.shape() == Shape::hexFlat && !grid.wrapsY() ? 0.5 : 0};
  if (width == 0) {
    width = std::clamp(floorToInt(kTallestAtlas * extent.x / extent.y), 1, kDefaultPictureWidth);
  }
  const double scale = width / extent.x;
  const double height = std::max(std::round(extent.y * scale), 1.0);
  checkPictureSize(width, height);
  return {{}, scale, {0, 0, 1.0 * width, height}};
}

atlas::Scene atlasScene(const WorldFacts& facts, const View& view) {
  const atlas::Canvas canvas = canvasOf(facts, view);
  const atlas::Strands none(canvas, atlas::kCrinkle * canvas.grain);
  atlas::Scene scene{canvas, atlas::laySurface(facts, canvas), none, none};
  atlas::addRidges(scene.ridges, facts, canvas);
  atlas::addRivers(scene.rivers, facts, canvas);
  atlas::addDryValleys(scene.rivers, facts, canvas);
  return scene;
}

Image drawUnmarkedAtlas(const WorldFacts& facts, const View& view, int jobs) {
  const atlas::Scene scene = atlasScene(facts, view);
  Image image(scene.canvas.width, scene.canvas.height);
  const atlas::RowShader shade = atlas::usableShaders().back();
  parallelFor(scene.canvas.blockRows(), jobs, [&](int row) { shade(image, scene, row); });
  RasterPainter painter(image);
  const Map& map = facts.map();
  const double unit = markUnit(view);
  // Enlarging a picture adds detail, so the least sizes do not grow with it.
  const double least = std::min(unit, 1.0);
  drawRoads(painter, view, map, {std::max(kRoadTiles, kLeastRoadPixels * least / view.scale), kRoadWander});
  drawSights(painter, facts, view, unit);
  drawSites(painter, view, map, std::max(view.scale * kSiteTilesInAtlas, kLeastSitePixelsInAtlas * least));
  return image;
}

Image drawAtlas(const WorldFacts& facts, const PictureOptions& options) {
  const View view = atlasView(facts.grid(), options.width);
  Image image = drawUnmarkedAtlas(facts, view, options.jobs);
  RasterPainter painter(image);
  if (options.starts) drawStartMarkers(painter, view, facts.map(), kMarkerRadius * markUnit(view));
  return image;
}

}  // namespace mapgen
