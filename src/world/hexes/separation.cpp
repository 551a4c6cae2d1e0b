#include "geometry/routes.hpp"
#include "world/hexes/hexes.hpp"

namespace mapgen::world {
namespace {

void drownIntruders(HexLand& land) {
  const Grid& grid = land.grid;
  const PerTile<int> fromHomelands = stepsFrom(
      grid, grid.tileCount(),
      idsWhere(grid.tiles(), [&](TileId tile) { return land.regionAt(tile) == Region::homelands; }),
      [](TileId) { return true; }, kRegionGap - 1);
  for (const TileId tile : grid.tiles()) {
    if (!land.isLand(tile)) continue;
    const auto crowds = [&](TileId next) {
      return !land.symmetry.inside(next) ||
             (land.isLand(next) && land.landmassAt(next) < land.landmassAt(tile));
    };
    if ((land.regionAt(tile) == Region::distantLands && fromHomelands[tile] < kRegionGap) ||
        !land.symmetry.inside(tile) || countAround(grid, tile, crowds) > 0) {
      land.setContinent(tile, {});
    }
  }
}

/// Small pieces stay apart, as islets.
void rejoinPieces(HexLand& land) {
  constexpr int kLongestNeck = 4;
  constexpr int kLargestIslet = 5;
  const Grid& grid = land.grid;
  const auto pieces =
      findComponents<TileId>(grid, grid.tileCount(), [&](TileId tile) { return land.isLand(tile); });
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
    const auto isLarger = [&](TileId tile) { return pieces.sizeAt(tile) > size; };
    for (const TileId tile : router.find(piece, costOf, isLarger, kLongestNeck)) {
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
