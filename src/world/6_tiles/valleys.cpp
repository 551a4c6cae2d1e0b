#include <algorithm>
#include <cmath>

#include "core/math.hpp"
#include "geometry/field.hpp"
#include "world/6_tiles/drainage.hpp"

namespace mapgen::world {

void cutValleys(const TileScene& scene, const Drainage& drainage, PerTile<Tile>& tiles) {
  constexpr double kDeepestCut = 0.8;  ///< as a share of the height
  constexpr double kHalfCutTiles = 7;  ///< the basin that cuts half as deep
  constexpr double kBasinPerTile = 100;
  const Grid& grid = scene.grid();
  const double scale = std::max(1.0, scene.frame.scale);
  const PerTile<std::int32_t> basin = measureBasins(drainage, tiles);
  // A stream's power goes by the root of its basin. The rain on a divide cuts nothing.
  PerTile<float> cut(grid.tileCount());
  for (const TileId tile : drainage.order) {
    const double power = std::max(0.0, std::sqrt(basin[tile] / kBasinPerTile) - 1);
    cut[tile] = static_cast<float>(kDeepestCut * power / (power + std::sqrt(kHalfCutTiles)));
  }
  // The slopes slump toward the streams, which widens the valleys of a large map into basins.
  constexpr float kSlumpOverStream = 0.9F;
  constexpr float kSlumpGain = 1.2F;
  const int slumpTiles = std::min(2, floorToInt(scale / 1.5));
  PerTile<float> slump = cut;
  blur(grid, slump, slumpTiles);
  scene.symmetry().copyFromLeaders(slump);
  for (const TileId tile : drainage.order) {
    const TileId next = drainage.downstream[tile];
    const float below = next.valid() && !scene.isSea(next) ? cut[next] : 0;
    if (slumpTiles > 0)
      cut[tile] = std::max(cut[tile], std::min(kSlumpGain * slump[tile], kSlumpOverStream * below));
    if (isPeak(tiles[tile].relief)) continue;
    tiles[tile].elevationMetres =
        std::min(tiles[tile].elevationMetres, roundToInt(drainage.level[tile] * (1.0 - cut[tile])));
  }
}

}  // namespace mapgen::world
