#include "core/math.hpp"
#include "geometry/field.hpp"
#include "geometry/routes.hpp"
#include "world/tiles/drainage.hpp"

namespace mapgen::world {
namespace {

/// Splits the drainage into streams, each of which follows the largest branch up from its mouth, and makes
/// rivers of them, largest first.
class RiverTracer {
 public:
  RiverTracer(const TileScene& scene, const Drainage& drainage, PerTile<Tile>& tiles)
      : scene_(scene),
        drainage_(drainage),
        tiles_(tiles),
        basin_(measureBasins(drainage, tiles)),
        mainBranch_(tiles.size()) {
    for (const TileId tile : drainage.order) {
      if (!carries(tile) || !carries(drainage.downstream[tile])) continue;
      TileId& main = mainBranch_[drainage.downstream[tile]];
      if (!main.valid() || rankOf(main) < rankOf(tile)) main = tile;
    }
  }

  void trace(double share) {
    constexpr std::int32_t kSmallestBasin = 250;
    std::vector<Scored<TileId>> mouths;
    double budget = 0;
    for (const TileId tile : drainage_.order) {
      if (!carries(tile)) continue;
      budget += share;
      if (basin_[tile] >= kSmallestBasin && mainBranch_[drainage_.downstream[tile]] != tile &&
          scene_.symmetry().leads(tile))
        mouths.push_back(rankOf(tile));
    }
    sortBestFirst(mouths);
    for (auto mouth = mouths.begin(); mouth != mouths.end() && budget > 0; ++mouth) {
      for (const TileId tile : courseFrom(mouth->id)) {
        for (const TileId image : scene_.symmetry().orbit(tile)) {
          tiles_[image].river =
              static_cast<std::int8_t>(scene_.grid().directionTo(image, drainage_.downstream[image]));
          --budget;
        }
      }
    }
  }

 private:
  bool carries(TileId tile) const {
    return !scene_.tables().isWater(tiles_[tile]) && drainage_.downstream[tile].valid();
  }
  bool isRiver(TileId tile) const { return tiles_[tile].river != kNoRiver; }
  Scored<TileId> rankOf(TileId tile) const {
    return {static_cast<float>(basin_[tile]), scene_.symmetry().leader(tile)};
  }

  /// Empty for a stream that is too short, that joins no river, or that would run alongside another.
  std::vector<TileId> courseFrom(TileId mouth) const {
    const double spring = 60 * std::max(1.0, scene_.frame.scale);
    const bool tributary = carries(drainage_.downstream[mouth]);
    if (tributary && !isRiver(drainage_.downstream[mouth])) return {};
    std::vector<TileId> course;
    for (TileId tile = mouth; tile.valid() && basin_[tile] >= spring; tile = mainBranch_[tile])
      course.push_back(tile);
    while (!course.empty() && isPeak(tiles_[course.back()].relief)) course.pop_back();
    const int length = static_cast<int>(course.size());
    int alongside = tributary ? -1 : 0;
    for (const TileId tile : course)
      alongside += countAround(scene_.grid(), tile, [&](TileId next) { return isRiver(next); }) > 0 ? 1 : 0;
    if (length < (tributary ? 2 : 3) || 4 * alongside > length) return {};
    return course;
  }

  const TileScene& scene_;
  const Drainage& drainage_;
  PerTile<Tile>& tiles_;
  PerTile<std::int32_t> basin_;
  PerTile<TileId> mainBranch_;
};

void markNavigable(double share, PerTile<Tile>& tiles) {
  std::vector<std::int32_t> flows;
  for (const Tile& tile : tiles) {
    if (tile.river != kNoRiver) flows.push_back(tile.flow);
  }
  const int count = roundToInt(static_cast<double>(flows.size()) * share);
  if (count == 0) return;
  std::nth_element(flows.begin(), flows.end() - count, flows.end());
  for (Tile& tile : tiles) tile.navigable = tile.river != kNoRiver && tile.flow >= *(flows.end() - count);
}

}  // namespace

void traceRivers(const TileScene& scene, const Drainage& drainage, PerTile<Tile>& tiles) {
  const WaterSettings& settings = scene.settings.water;
  RiverTracer(scene, drainage, tiles)
      .trace(settings.riverShare / std::sqrt(std::max(1.0, scene.frame.scale)));
  markNavigable(settings.navigableShare, tiles);
}

}  // namespace mapgen::world
