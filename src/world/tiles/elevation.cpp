#include "core/math.hpp"
#include "geometry/field.hpp"
#include "geometry/routes.hpp"
#include "world/tiles/tiles.hpp"

namespace mapgen::world {
namespace {

/// Smoothed, since whole steps would leave terraces with the shape of hexagons, and rivers would follow them.
template <class Source>
PerTile<float> smoothSteps(const Grid& grid, Source isSource, int limit) {
  const PerTile<int> steps =
      stepsFrom(grid, grid.tileCount(), idsWhere(grid.tiles(), isSource), [](TileId) { return true; }, limit);
  PerTile<float> result(grid.tileCount());
  for (const TileId tile : grid.tiles()) result[tile] = static_cast<float>(std::min(steps[tile], limit));
  blur(grid, result, 1);
  return result;
}

double fade(double distance, double range) { return square(clamp01(1 - distance / range)); }

struct Setting {
  double fromShore;  ///< in tiles of a standard map, as are the other distances
  double fromPeaks;
  double fromBoundary;
  double collision;
  double noise;
  Upland upland;
};

double landHeight(const Setting& at) {
  const double interior = at.fromShore / (at.fromShore + 2);
  const double uplift =
      at.collision > 0 ? 500 * at.collision * fade(at.fromBoundary, 8)
                       : at.collision * (380 * fade(at.fromBoundary, 2.5) - 120 * fade(at.fromBoundary, 6));
  // Folding the noise leaves long, winding valleys where it crosses zero.
  const double rolling = 40 + 800 * std::abs(at.noise) + uplift + 300 * fade(at.fromPeaks, 8);
  const double height = 15 + 8 * at.fromShore + interior * rolling + 200 * fade(at.fromPeaks, 2) +
                        smoothStep(0, 1.5, at.fromShore) * at.upland.plateau + 0.7 * at.upland.folds;
  // Low ground flattens out above the sea instead of sinking beneath it.
  return height > 60 ? height : 60 * 60 / (120 - height);
}

double seaDepth(const Setting& at, Surface surface) {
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
  const Noise crests = noiseOver(scene.frame.space, stream.named("crests"), 5 * std::sqrt(scale), 2);
  for (const TileId tile : grid.tiles()) {
    if (!scene.symmetry().leads(tile)) continue;
    const Stress stress = scene.stress[scene.hexes[tile].cell];
    const bool sea = scene.isSea(tile);
    const Setting at{(sea ? offshore : inland)[tile] / scale,
                     fromPeaks[tile] / scale,
                     stress.distance / scale,
                     stress.collision,
                     noiseAt(sea ? seabed : ground, grid, scene.symmetry(), tile),
                     scene.hexes[tile].upland};
    double height = sea ? -seaDepth(at, scene.hexes[tile].surface) : landHeight(at);
    if (onPeak(tile)) {
      const double core = clamp01(intoPeaks[tile] / (1.1 * std::sqrt(scale)));
      height += 800 + core * (1500 + 1400 * std::max(0.0, at.collision) * fade(at.fromBoundary, 8)) +
                900 * core * noiseAt(crests, grid, scene.symmetry(), tile);
    }
    scene.changeOrbit(tiles, tile, [&](Tile& image) { image.elevationMetres = roundToInt(height); });
  }
}

void raiseHills(const TileScene& scene, double share, Stream stream, PerTile<Tile>& tiles) {
  const Grid& grid = scene.grid();
  const Noise rough = noiseOver(scene.frame.space, stream, 7 * std::sqrt(scene.frame.scale), 1.7, 0.9);
  std::vector<Scored<TileId>> candidates;
  int land = 0;
  for (const TileId tile : grid.tiles()) {
    const Tile& here = tiles[tile];
    if (scene.tables().isWater(here) || !scene.symmetry().leads(tile)) continue;
    ++land;
    if (here.relief != Relief::flat || here.navigable) continue;
    const int peaks = countAround(grid, tile, [&](TileId next) { return isPeak(tiles[next].relief); });
    const double score = 0.22 * std::min(peaks, 2) + here.elevationMetres / 9000.0 +
                         scene.hexes[tile].upland.folds / 800.0 - (here.onRiver() ? 0.3 : 0) -
                         1.6 * std::abs(noiseAt(rough, grid, scene.symmetry(), tile));
    candidates.push_back({static_cast<float>(score), tile});
  }
  sortBestFirst(candidates);
  candidates.resize(std::min<std::size_t>(candidates.size(), roundToInt(land * share)));
  for (const Scored<TileId>& hill : candidates) {
    // A river keeps its bed, or it would run uphill. One along an edge lies as low as the tiles at its ends.
    const Grid::Sides sides = grid.sides(hill.id);
    const bool bed = tiles[hill.id].onRiver() || std::any_of(sides.begin(), sides.end(), [&](TileId next) {
                       return tiles[next].riverEdges != 0;
                     });
    const int rise = bed ? 0 : 220 + static_cast<int>(stream.at(hill.id.index()).bits() % 200);
    scene.changeOrbit(tiles, hill.id, [&](Tile& image) {
      image.relief = Relief::hills;
      image.elevationMetres += rise;
    });
  }
}

}  // namespace mapgen::world
