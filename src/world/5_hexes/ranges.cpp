#include <algorithm>

#include "core/ranges.hpp"
#include "geometry/routes.hpp"
#include "world/5_hexes/hexes.hpp"

namespace mapgen::world {
namespace {

/// A range one cell wide can slip between the centres of hexes.
void closeGaps(HexLand& land, const Mesh& mesh, const Islands& islands) {
  const Grid& grid = land.grid;
  const auto onPeak = [&](TileId tile) { return isPeak(land.hexes[tile].relief); };
  const auto ranges = findComponents(grid, onPeak);
  const auto isPeakCell = [&](CellId cell) { return isPeak(islands.relief[cell]); };
  std::vector<std::pair<int, int>> joined;
  for (const TileId tile : grid.tiles()) {
    if (!land.isWalkable(tile) || countAround(mesh, land.hexes[tile].cell, isPeakCell) < 2) continue;
    std::pair<int, int> ends{kUnreached, -1};
    for (const TileId next : grid.neighbours(tile)) {
      if (ranges.of[next] >= 0)
        ends = {std::min(ends.first, ranges.of[next]), std::max(ends.second, ranges.of[next])};
    }
    if (ends.first >= ends.second || !land.symmetry.leads(tile) || contains(joined, ends)) continue;
    joined.push_back(ends);
    land.setRelief(tile, Relief::mountain);
  }
}

}  // namespace

void sampleRelief(HexLand& land, const Mesh& mesh, const Islands& islands) {
  const Grid& grid = land.grid;
  for (const TileId tile : grid.tiles()) {
    if (land.isLand(tile) && isPeak(islands.relief[land.hexes[tile].cell]))
      land.hexes[tile].relief = Relief::mountain;
  }
  closeGaps(land, mesh, islands);
  for (const TileId tile : grid.tiles()) {
    if (!land.isLand(tile) || !land.symmetry.leads(tile) ||
        islands.relief[land.hexes[tile].cell] != Relief::volcano)
      continue;
    const auto isVolcano = [&](TileId next) {
      return land.hexes[next].relief == Relief::volcano || land.symmetry.leader(next) == tile;
    };
    if (countAround(grid, tile, isVolcano) == 0) land.setRelief(tile, Relief::volcano);
  }
}

void openPasses(HexLand& land, int largestSealedArea) {
  constexpr int kPeakCost = 1000;
  const Grid& grid = land.grid;
  const auto masses = findComponents(grid, [&](TileId tile) { return land.isLand(tile); });
  const auto areas = findComponents(grid, [&](TileId tile) { return land.isWalkable(tile); });
  std::vector<std::vector<TileId>> tilesOf(areas.count());
  std::vector<int> mainArea(masses.count(), -1);
  for (const TileId tile : idsWhere(grid.tiles(), [&](TileId at) { return land.isWalkable(at); })) {
    tilesOf[areas.of[tile]].push_back(tile);
    int& main = mainArea[masses.of[tile]];
    if (main < 0 || areas.sizeAt(tile) > areas.sizes[main]) main = areas.of[tile];
  }
  std::vector<Flag> reached(areas.count());
  for (const int main : mainArea) {
    if (main >= 0) reached[main] = 1;
  }
  Router<Grid, TileId> router(grid, grid.tileCount());
  const auto costOf = [&](TileId tile) {
    return land.isWalkable(tile) ? 0 : land.isLand(tile) ? kPeakCost : kUnreached;
  };
  const auto isReached = [&](TileId tile) { return areas.of[tile] >= 0 && reached[areas.of[tile]] != 0; };
  for (int area = 0; area < areas.count(); ++area) {
    if (reached[area] != 0 || areas.sizes[area] <= largestSealedArea) continue;
    for (const TileId tile : router.find(tilesOf[area], costOf, isReached)) {
      if (areas.of[tile] >= 0) reached[areas.of[tile]] = 1;
      if (!land.isWalkable(tile)) land.setRelief(tile, Relief::hills);
    }
  }
}

}  // namespace mapgen::world
