#include "geometry/routes.hpp"
#include "world/5_hexes/hexes.hpp"

namespace mapgen::world {
namespace {

void drownIntruders(HexLand& land) {
  const Grid& grid = land.grid;
  for (int kept = 0; kept + 1 < countWaters(land.continents); ++kept) {
    const PerTile<int> steps = land.stepsFromLand(kept, kRegionGap - 1);
    for (const TileId tile : grid.tiles()) {
      if (steps[tile] < kRegionGap && land.isLand(tile) && !land.liesIn(tile, kept))
        land.setContinent(tile, {});
    }
  }
  for (const TileId tile : grid.tiles()) {
    if (!land.isLand(tile)) continue;
    const auto crowds = [&](TileId next) {
      return !land.symmetry.inside(next) ||
             (land.isLand(next) && land.landmassAt(next) < land.landmassAt(tile));
    };
    if (!land.symmetry.inside(tile) || countAround(land.touching, tile, crowds) > 0)
      land.setContinent(tile, {});
  }
}

/// Small pieces stay apart, as islets.
void rejoinPieces(HexLand& land) {
  constexpr int kLongestNeck = 8;
  constexpr int kLargestIslet = 5;
  const Grid& grid = land.grid;
  const auto pieces = findComponents(grid, [&](TileId tile) { return land.isLand(tile); });
  std::vector<std::vector<TileId>> tilesOf(pieces.count());
  IdVector<ContinentId, int> mainSize(land.continents.size());
  for (const TileId tile : grid.tiles()) {
    if (!land.isLand(tile) || land.continents[land.hexes[tile].continent].island) continue;
    mainSize[land.landmassAt(tile)] = std::max(mainSize[land.landmassAt(tile)], pieces.sizeAt(tile));
    tilesOf[pieces.of[tile]].push_back(tile);
  }
  Router<Grid, TileId> router(grid, grid.tileCount());
  for (const std::vector<TileId>& piece : tilesOf) {
    const int size = static_cast<int>(piece.size());
    if (size <= kLargestIslet || size == mainSize[land.landmassAt(piece.front())]) continue;
    const ContinentId continent = land.hexes[piece.front()].continent;
    const auto costOf = [&](TileId tile) {
      return land.isLand(tile) ? 0 : land.hasRoomFor(tile, continent) ? 1 : kUnreached;
    };
    const auto isLarger = [&](TileId tile) {
      return std::pair(pieces.sizeAt(tile), pieces.of[tile]) > std::pair(size, pieces.of[piece.front()]);
    };
    for (const TileId tile : router.find(piece, costOf, isLarger, std::min(kLongestNeck, size / 2))) {
      if (!land.isLand(tile)) land.setContinent(tile, continent);
    }
  }
}

}  // namespace

void restoreSeparation(HexLand& land) {
  drownIntruders(land);
  rejoinPieces(land);
}

}  // namespace mapgen::world
