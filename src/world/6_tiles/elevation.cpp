#include "core/math.hpp"
#include "geometry/field.hpp"
#include "geometry/routes.hpp"
#include "world/6_tiles/tiles.hpp"

namespace mapgen::world {
namespace {

/// Smoothed, since whole steps would leave terraces with the shape of hexagons, and rivers would follow them.
template <class Source>
PerTile<float> smoothSteps(const Grid& grid, Source isSource, int limit) {
  const PerTile<int> steps = stepsFrom(grid, idsWhere(grid.tiles(), isSource), kAnywhere, limit);
  PerTile<float> result =
      tabulate(grid.tiles(), [&](TileId tile) { return static_cast<float>(std::min(steps[tile], limit)); });
  blur(grid, result, 1);
  return result;
}

double fade(double distance, double range) { return square(clamp01(1 - distance / range)); }

/// What decides a tile's height.
struct Situation {
  double fromShore;  ///< in tiles of a standard map, as are the other distances
  double fromPeaks;
  double fromBoundary;
  double collision;
  double noise;
  Upland upland;
};

double landHeight(const Situation& at, double knolls) {
  constexpr double kShoreMetres = 15;
  constexpr double kMetresPerTileInland = 8;
  constexpr double kBasinFloorMetres = 130;
  constexpr double kRollingMetres = 800;
  constexpr double kKnollMetres = 130;
  constexpr double kCollisionMetres = 500;
  constexpr double kRiftMetres = 380;
  constexpr double kRiftShoulderMetres = 120;
  constexpr double kPiedmontMetres = 300;
  constexpr double kFoothillMetres = 200;
  constexpr double kShareOfFolds = 0.7;
  constexpr double kLowlandMetres = 60;
  const double interior = at.fromShore / (at.fromShore + 1.6);
  const double uplift =
      at.collision * (at.collision > 0 ? kCollisionMetres * fade(at.fromBoundary, 8)
                                       : kRiftMetres * fade(at.fromBoundary, 2.5) -
                                             kRiftShoulderMetres * fade(at.fromBoundary, 6));
  // Folding the noise leaves long, winding valleys where it crosses zero.
  const double rolling = kBasinFloorMetres + kRollingMetres * std::abs(at.noise) + uplift +
                         kPiedmontMetres * fade(at.fromPeaks, 8);
  const double height =
      kShoreMetres + kMetresPerTileInland * at.fromShore + interior * rolling +
      std::sqrt(interior) * kKnollMetres * knolls + kFoothillMetres * fade(at.fromPeaks, 2) +
      smoothStep(0, 1.5, at.fromShore) * at.upland.plateau + kShareOfFolds * at.upland.folds;
  // Low ground flattens out above the sea instead of sinking beneath it.
  return height > kLowlandMetres ? height : square(kLowlandMetres) / (2 * kLowlandMetres - height);
}

/// A peak's height above the ground that it stands on. `core` runs from 0 at the edge of a range to 1 inside
/// it.
double peakHeight(const Situation& at, double core, double crests) {
  constexpr double kEdgeMetres = 800;
  constexpr double kCoreMetres = 1500;
  constexpr double kCollisionMetres = 1400;
  constexpr double kCrestMetres = 900;
  return kEdgeMetres + core * (kCoreMetres + kCrestMetres * crests +
                               kCollisionMetres * std::max(0.0, at.collision) * fade(at.fromBoundary, 8));
}

double seaDepth(const Situation& at, Surface surface) {
  if (surface == Surface::coast) return std::clamp(20 + 45 * at.fromShore + 40 * at.noise, 10.0, 190.0);
  const double floor = 500 + (3900 + 1300 * at.noise) * smoothStep(0.5, 6, at.fromShore);
  const double boundary = at.collision > 0 ? 4500 * at.collision * fade(at.fromBoundary, 2.5)
                                           : 0.55 * floor * at.collision * fade(at.fromBoundary, 7);
  return std::max(floor + boundary, 220.0);
}

}  // namespace

void raiseElevation(const TileScene& scene, Stream stream, PerTile<Tile>& tiles) {
  const Grid& grid = scene.grid();
  const double scale = std::max(1.0, scene.frame.scale);
  const auto onPeak = [&](TileId tile) { return isPeak(scene.hexes[tile].relief); };
  const PerTile<float> inland =
      smoothSteps(grid, [&](TileId tile) { return scene.isSea(tile); }, roundToInt(20 * scale));
  const PerTile<float> offshore =
      smoothSteps(grid, [&](TileId tile) { return !scene.isSea(tile); }, roundToInt(7 * scale));
  const PerTile<float> fromPeaks = smoothSteps(grid, onPeak, roundToInt(8 * scale));
  const PerTile<float> intoPeaks =
      smoothSteps(grid, [&](TileId tile) { return !onPeak(tile); }, roundToInt(3 * std::sqrt(scale)));
  const Noise ground = noiseOver(scene.frame.space, stream.named("ground"), 15 * scale, 3, 0.55);
  const Noise seabed = noiseOver(scene.frame.space, stream.named("seabed"), 16 * scale, 6 * scale);
  const Noise crests = noiseOver(scene.frame.space, stream.named("crests"), 4 * std::sqrt(scale), 2, 0.65);
  for (const TileId tile : grid.tiles()) {
    if (!scene.symmetry().leads(tile)) continue;
    const Stress stress = scene.stress[scene.hexes[tile].cell];
    const bool sea = scene.isSea(tile);
    const Situation at{(sea ? offshore : inland)[tile] / scale,
                       fromPeaks[tile] / scale,
                       stress.distance / scale,
                       stress.collision,
                       noiseAt(sea ? seabed : ground, grid, scene.symmetry(), tile),
                       scene.hexes[tile].upland};
    // The knolls make rivers wind where a large map's slopes would run straight.
    const double detail = sea ? 0 : noiseAt(crests, grid, scene.symmetry(), tile);
    double height = sea ? -seaDepth(at, scene.hexes[tile].surface) : landHeight(at, detail * (1 - 1 / scale));
    if (onPeak(tile)) height += peakHeight(at, clamp01(intoPeaks[tile] / (1.1 * std::sqrt(scale))), detail);
    scene.changeOrbit(tiles, tile, [&](Tile& image) { image.elevationMetres = roundToInt(height); });
  }
}

void raiseHills(const TileScene& scene, double share, Stream stream, PerTile<Tile>& tiles) {
  const Grid& grid = scene.grid();
  // Hills are scattered on a standard map, and gather into hill country on a larger one.
  const Noise rough = noiseOver(scene.frame.space, stream, 7 * std::sqrt(scene.frame.scale), 1.7,
                                0.45 + 0.45 / std::max(1.0, scene.frame.scale));
  // Rivers have worn the hills from their valleys, and left them on the divides.
  const double valleyTiles = std::max(1.0, scene.frame.scale);
  const PerTile<int> fromRiver =
      stepsFrom(grid, idsWhere(grid.tiles(), [&](TileId tile) { return tiles[tile].onRiver(); }), kAnywhere,
                roundToInt(valleyTiles));
  // Two neighbouring peaks add kPeaksScore, and so does kHeightMetres of height. Foothills are a smaller part
  // of a large map's wide belts.
  constexpr double kPeaksScore = 0.44;
  constexpr double kHeightMetres = 2500;
  constexpr double kValleyScore = 0.3;
  const double foldMetres = 400 * std::sqrt(valleyTiles);
  std::vector<Scored<TileId>> candidates;
  int land = 0;
  for (const TileId tile : grid.tiles()) {
    const Tile& here = tiles[tile];
    if (scene.tables().isWater(here) || !scene.symmetry().leads(tile)) continue;
    ++land;
    if (here.relief != Relief::flat || here.navigable) continue;
    const int peaks = countAround(grid, tile, [&](TileId next) { return isPeak(tiles[next].relief); });
    const Upland upland = scene.hexes[tile].upland;
    const double score = kPeaksScore * (std::min(peaks, 2) / 2.0 + upland.folds / foldMetres +
                                        (here.elevationMetres - upland.plateau) / kHeightMetres) -
                         kValleyScore * clamp01(1 - fromRiver[tile] / valleyTiles) -
                         1.6 * std::abs(noiseAt(rough, grid, scene.symmetry(), tile));
    candidates.push_back({static_cast<float>(score), tile});
  }
  sortBestFirst(candidates);
  candidates.resize(std::min<std::size_t>(candidates.size(), roundToInt(land * share)));
  for (const Scored<TileId>& hill : candidates) {
    // A river keeps its bed, or it would run uphill. One along an edge lies as low as the tiles at its ends.
    const auto isBank = [&](TileId next) { return tiles[next].riverEdges != 0; };
    const bool bed = tiles[hill.id].onRiver() || std::ranges::any_of(grid.sides(hill.id), isBank);
    const int rise = bed ? 0 : 220 + static_cast<int>(stream.at(hill.id.index()).bits() % 200);
    scene.changeOrbit(tiles, hill.id, [&](Tile& image) {
      image.relief = Relief::hills;
      image.elevationMetres += rise;
    });
  }
}

}  // namespace mapgen::world
