#include "core/math.hpp"
#include "world/6_tiles/drainage.hpp"
#include "world/6_tiles/river_tracer.hpp"

namespace mapgen::world {
namespace {

/// The drainage over the tiles, as RiverTracer reads it.
class TileNet {
 public:
  TileNet(const TileScene& scene, const Drainage& drainage, PerTile<Tile>& tiles)
      : scene_(scene), drainage_(drainage), tiles_(tiles), basin_(measureBasins(drainage, tiles)) {}

  const std::vector<TileId>& order() const { return drainage_.order; }
  TileId downstream(TileId tile) const { return drainage_.downstream[tile]; }
  std::int32_t basin(TileId tile) const { return basin_[tile]; }
  bool carries(TileId tile) const {
    return !scene_.tables().isWater(tiles_[tile]) && downstream(tile).valid();
  }
  TileId leader(TileId tile) const { return scene_.symmetry().leader(tile); }
  bool inPeaks(TileId tile) const { return isPeak(tiles_[tile].relief); }
  bool isRiver(TileId tile) const { return tiles_[tile].river != kNoRiver; }
  static double stepLength() { return 1; }

  bool besideRiver(TileId tile) const {
    return std::ranges::any_of(scene_.grid().sides(tile), [&](TileId next) { return isRiver(next); });
  }

  int lay(TileId tile) {
    const Orbit<TileId> orbit = scene_.symmetry().orbit(tile);
    for (const TileId image : orbit)
      tiles_[image].river = static_cast<std::int8_t>(scene_.grid().directionTo(image, downstream(image)));
    return orbit.size();
  }

 private:
  const TileScene& scene_;
  const Drainage& drainage_;
  PerTile<Tile>& tiles_;
  PerTile<std::int32_t> basin_;
};

void markNavigable(double share, PerTile<Tile>& tiles) {
  std::vector<std::int32_t> flows;
  for (const Tile& tile : tiles) {
    if (tile.onRiver()) flows.push_back(tile.flow);
  }
  const int count = roundToInt(static_cast<double>(flows.size()) * share);
  if (count == 0) return;
  std::nth_element(flows.begin(), flows.end() - count, flows.end());
  for (Tile& tile : tiles) tile.navigable = tile.onRiver() && tile.flow >= *(flows.end() - count);
}

}  // namespace

void traceRivers(const TileScene& scene, const Drainage& drainage, Stream stream, PerTile<Tile>& tiles) {
  const WaterSettings& settings = scene.settings.water;
  const auto land = std::count_if(tiles.begin(), tiles.end(),
                                  [&](const Tile& tile) { return !scene.tables().isWater(tile); });
  // A larger map shows the same rivers on more tiles, and smaller streams as well.
  const double thinning = std::sqrt(std::sqrt(std::max(1.0, scene.frame.scale)));
  const double length = static_cast<double>(land) * settings.riverShare / thinning;
  if (scene.tables().rivers == RiverCourse::edges) {
    traceEdgeRivers(scene, length, stream, tiles);
  } else {
    TileNet net(scene, drainage, tiles);
    RiverTracer<TileId, TileNet>(net, tiles.size(), scene.frame.scale).trace(length);
  }
  markNavigable(settings.navigableShare, tiles);
  if (scene.tables().rivers == RiverCourse::tiles) branchDeltas(scene, stream.named("deltas"), tiles);
}

}  // namespace mapgen::world
