#include "render/world/atlas/atlas.hpp"

#include "core/parallel.hpp"
#include "render/frame.hpp"
#include "render/markers.hpp"
#include "render/raster_painter.hpp"
#include "render/roads.hpp"
#include "render/scenery/scenery_picture.hpp"
#include "render/sites.hpp"
#include "render/world/atlas/ridges.hpp"
#include "render/world/atlas/shading.hpp"
#include "render/world/river_courses.hpp"
#include "render/world/symbols.hpp"

namespace mapgen {
namespace {

/// In steps of the river.
constexpr double kRiverWander = 0.22;
constexpr double kRoadWander = 0.16;
constexpr double kRoadTiles = 0.2;
constexpr double kSiteTilesInAtlas = 1.55;
// In pixels, in a picture 1600 wide.
constexpr double kLeastRoadPixels = 2.2;
constexpr double kLeastSitePixelsInAtlas = 13;
constexpr double kWonderRadius = 6.5;
constexpr double kMarkerRadius = 12;

/// The size of marks, against those of a picture 1600 wide. They shrink more slowly than the picture.
double markUnit(const View& view) {
  const double share = std::max(view.area.width, view.area.height) / kDefaultPictureWidth;
  return std::max(share, std::sqrt(share));
}

atlas::Canvas canvasOf(const WorldFacts& facts, const View& view) {
  const Grid& grid = facts.grid();
  // Ridges keep one size on a map of any width, so that a small picture is a likeness of a large one.
  const double leastGrain = std::clamp(std::max(view.area.width, view.area.height) / 130, 4.0, 12.0);
  return {static_cast<int>(view.area.width),
          static_cast<int>(view.area.height),
          view.scale,
          grid.extent() * view.scale,
          grid.wrapsX(),
          grid.wrapsY(),
          std::max(view.scale, leastGrain),
          Stream(facts.map().recipe.seed.value()).named("atlas")};
}

/// Swings a course from side to side in bends of uneven length, wider where the river is larger. Its ends
/// stay where they are.
void meander(RiverCourse& course, Random& random) {
  const std::vector<Vec2> straight = course.points;
  double turns = random.unit();
  double swell = random.unit();
  for (std::size_t index = 1; index + 1 < straight.size(); ++index) {
    const Vec2 along = straight[index + 1] - straight[index - 1];
    const double step = length(straight[index] - straight[index - 1]);
    swell += step * 0.37;
    turns += step * (0.8 + 0.35 * sinTurns(swell)) * random.uniform(0.6, 1.4);
    const double free = smoothStep(0.2, 0.9, length(straight.back() - straight[index]));
    const double swing =
        (0.09 + 0.08 * course.sizes[index]) * (sinTurns(turns) + 0.7 * sinTurns(swell * 0.83));
    course.points[index] =
        straight[index] + Vec2{-along.y, along.x} * (swing * free / std::max(length(along), 1e-6));
  }
}

void addRivers(atlas::Strands& strands, const WorldFacts& facts, const atlas::Canvas& canvas) {
  const int steps = std::clamp(roundToInt(canvas.scale / 2.5), 1, 16);
  // Where tiles are small there are more rivers than a picture can hold, so the least of them fade away.
  const double hidden = 0.3 * (1 - canvas.scale / canvas.grain);
  Random random(canvas.stream.named("meanders"));
  for (RiverCourse& course : traceRivers(facts, {kRiverWander, steps})) {
    if (steps > 2) meander(course, random);
    const auto halfWidth = [&](std::size_t index) {
      const double size = (course.sizes[index] - hidden) / (1 - hidden);
      return canvas.grain * (0.02 + 0.075 * size) - 0.5 * smoothStep(0.14, -0.1, size);
    };
    const double bank = atlas::kRiverBank * canvas.grain;
    for (std::size_t index = 1; index < course.points.size(); ++index) {
      if (halfWidth(index) < -0.4) continue;
      strands.add({course.points[index - 1] * canvas.scale, course.points[index] * canvas.scale,
                   bank + halfWidth(index - 1), bank + halfWidth(index)});
    }
  }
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
  const Vec2 extent = grid.extent() + Vec2{grid.shape() == Shape::hex && !grid.wrapsX() ? 0.5 : 0,
                                           grid.shape() == Shape::hexFlat && !grid.wrapsY() ? 0.5 : 0};
  if (width == 0) {
    width = std::clamp(floorToInt(kTallestAtlas * extent.x / extent.y), 1, kDefaultPictureWidth);
  }
  const double scale = width / extent.x;
  const double height = std::max(std::round(extent.y * scale), 1.0);
  checkPictureSize(width, height);
  return {{}, scale, {0, 0, 1.0 * width, height}};
}

Image drawUnmarkedAtlas(const WorldFacts& facts, const View& view, int jobs) {
  const atlas::Canvas canvas = canvasOf(facts, view);
  const atlas::Strands none(canvas, atlas::kCrinkle * canvas.grain);
  atlas::Scene scene{canvas, atlas::laySurface(facts, canvas), none, none};
  atlas::addRidges(scene.ridges, facts, canvas);
  addRivers(scene.rivers, facts, canvas);
  Image image(canvas.width, canvas.height);
  parallelFor(canvas.blockRows(), jobs, [&](int row) { atlas::shadeBlockRow(image, scene, row); });
  RasterPainter painter(image);
  const Map& map = facts.map();
  const double unit = markUnit(view);
  // Enlarging a picture adds detail, so the least sizes do not grow with it.
  const double least = std::min(unit, 1.0);
  drawRoads(painter, view, map, {std::max(kRoadTiles, kLeastRoadPixels * least / view.scale), kRoadWander});
  drawScenery(painter, map.grid, view, map.scenery, SceneryStyle::atlas);
  drawSights(painter, facts, view, std::min(unit, std::max(view.scale / kWonderRadius / 2, least)));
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
