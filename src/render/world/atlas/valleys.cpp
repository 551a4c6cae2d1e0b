#include "render/world/atlas/capsules.hpp"

#include <algorithm>
#include <vector>

#include "core/math.hpp"
#include "geometry/space.hpp"
#include "render/overlays/curves.hpp"
#include "render/world/atlas/shading.hpp"
#include "render/world/river_courses.hpp"

namespace mapgen::atlas {
namespace {

/// How far a river strays from its tiles' centres, as a share of one step.
constexpr double kRiverWander = 0.22;
constexpr double kPixelsPerRiverPoint = 2.5;
constexpr int kMostRiverPoints = 16;
/// On smaller tiles, rivers are as wide as on these, and the smallest rivers fade away.
constexpr double kRiverGrainPixels = 12;
constexpr double kMostHiddenRiverSize = 0.3;
// Half the width of a river, in grains.
constexpr double kBrookHalfWidth = 0.02;
constexpr double kGreatRiverHalfWidth = 0.095;
// The great rivers of a large map are wider than that: half their width in tiles, by the root of their flow.
constexpr double kHalfWidthPerRootFlow = 0.00036;
constexpr double kWidestHalfWidth = 0.36;
/// A river thins to nothing over this range of sizes.
constexpr double kSpringSize = -0.1;
constexpr double kBrookSize = 0.14;

// Meanders: their swing in tiles, and how many bends and swells there are in a tile.
constexpr double kBrookSwing = 0.09;
constexpr double kGreatRiverSwing = 0.17;
constexpr double kBendsPerTile = 0.8;
constexpr double kSwellsPerTile = 0.37;

constexpr double kLeastValleyTilePixels = 8;
constexpr double kValleyWander = 0.3;
// A valley's reach, as a share of a river bank's, grows with the tiles that drain through it.
constexpr double kHeadValleyReach = 0.4;
constexpr double kFullValleyReach = 1;
constexpr double kFullValleyTiles = 10;
/// A tile with this much rain counts as one, and a drier one as less.
constexpr float kValleyRainfallMm = 600;

double halfWidthByFlow(const RiverCourse& course, std::size_t index) {
  return std::min(kHalfWidthPerRootFlow * course.rootFlows[index], kWidestHalfWidth);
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
    swell += step * kSwellsPerTile;
    // A wide river makes longer bends.
    const double breadth = std::max(1.0, halfWidthByFlow(course, index) / kGreatRiverHalfWidth);
    turns += step / breadth * (kBendsPerTile + 0.35 * sinTurns(swell)) * random.uniform(0.6, 1.4);
    const double free = smoothStep(0.2, 0.9, length(straight.back() - straight[index]));
    const double swing = mix(kBrookSwing, kGreatRiverSwing, course.sizes[index]) *
                         (sinTurns(turns) + 0.7 * sinTurns(swell * 0.83));
    course.points[index] =
        straight[index] + Vec2{-along.y, along.x} * (swing * free / std::max(length(along), 1e-6));
  }
}

/// A lower neighbour, or none. The steepest would give parallel grooves on an even slope, so chance has a
/// say.
TileId downhillFrom(const WorldFacts& facts, TileId tile, Random& random) {
  const Grid& grid = facts.grid();
  const Space space(grid);
  TileId lowest;
  double steepest = 0;
  for (const TileId next : grid.neighbours(tile)) {
    const double distance = std::max(space.distance(grid.centre(tile), grid.centre(next)), 1.0);
    const double fall =
        (facts.metres(tile) - std::max(facts.metres(next), 0.0F)) / distance * square(random.unit());
    if (fall > steepest) lowest = next;
    steepest = std::max(steepest, fall);
  }
  return lowest;
}

}  // namespace

void addRivers(Capsules& capsules, const WorldFacts& facts, const Canvas& canvas) {
  const int steps = std::clamp(roundToInt(canvas.scale / kPixelsPerRiverPoint), 1, kMostRiverPoints);
  const double hidden = kMostHiddenRiverSize * std::max(1 - canvas.scale / kRiverGrainPixels, 0.0);
  const double grain = std::max(canvas.grain, std::min(2 * canvas.grain, kRiverGrainPixels));
  const double bank = kRiverBank * canvas.grain;
  Random random(canvas.stream.named("meanders"));
  for (RiverCourse& course : traceRivers(facts, {kRiverWander, steps})) {
    if (steps > 2) meander(course, random);
    const auto halfWidth = [&](std::size_t index) {
      const double size = (course.sizes[index] - hidden) / (1 - hidden);
      const double pixels = std::max(grain * mix(kBrookHalfWidth, kGreatRiverHalfWidth, size),
                                     canvas.scale * halfWidthByFlow(course, index));
      return pixels - 0.5 * smoothStep(kBrookSize, kSpringSize, size);
    };
    for (std::size_t index = 1; index < course.points.size(); ++index) {
      if (halfWidth(index) < -0.4) continue;
      capsules.add({course.points[index - 1] * canvas.scale, course.points[index] * canvas.scale,
                    bank + halfWidth(index - 1), bank + halfWidth(index)});
    }
  }
}

void addDryValleys(Capsules& capsules, const WorldFacts& facts, const Canvas& canvas) {
  if (canvas.scale < kLeastValleyTilePixels) return;
  const Grid& grid = facts.grid();
  std::vector<std::pair<float, TileId>> fromAbove;
  for (const TileId tile : grid.tiles()) {
    if (facts.isLand(tile) && facts.river(tile) < 0) fromAbove.emplace_back(-facts.metres(tile), tile);
  }
  std::sort(fromAbove.begin(), fromAbove.end());
  // Within half a pixel of a bank's full reach, the shading draws water.
  const double widest = kRiverBank * canvas.grain - 0.5;
  const auto reachOf = [&](double tiles) {
    return widest * mix(kHeadValleyReach, kFullValleyReach, std::sqrt(clamp01(tiles / kFullValleyTiles)));
  };
  const Space space(grid);
  Random random(canvas.stream.named("valleys"));
  PerTile<float> gathered(grid.tileCount());
  for (const auto& [depth, tile] : fromAbove) {
    const TileId next = downhillFrom(facts, tile, random);
    if (!next.valid()) continue;
    const float own = std::min(facts.rainfall(tile) / kValleyRainfallMm, 1.0F);
    gathered[next] += gathered[tile] + own;
    if (gathered[tile] < 0.5F || world::isPeak(facts.relief(tile))) continue;
    const Vec2 from = grid.centre(tile);
    const Vec2 to = from + space.offset(from, grid.centre(next));
    const double wander = facts.river(next) < 0 ? kValleyWander : 0;
    capsules.add({(from + wanderOf(tile.index(), kValleyWander)) * canvas.scale,
                  (to + wanderOf(next.index(), wander)) * canvas.scale, reachOf(gathered[tile] - 1),
                  reachOf(gathered[tile] + own)});
  }
}

}  // namespace mapgen::atlas
