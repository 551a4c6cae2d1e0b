#include <algorithm>
#include <set>

#include "core/math.hpp"
#include "fairness/walk.hpp"
#include "geometry/field.hpp"
#include "geometry/routes.hpp"
#include "world/5_hexes/hexes.hpp"

namespace mapgen::world {
namespace {

/// A cramped area of up to this many tiles is no more than the corner of a territory.
constexpr int kHarmlessTiles = 12;

/// The steps from open land, on which one can walk to most of the tiles around. A capital needs such a place.
/// kUnreached on land that has none.
PerTile<int> stepsFromOpenLand(const Grid& grid, const PerTile<Flag>& passable) {
  constexpr int kStepsAround = 8;
  constexpr double kOpenShare = 0.75;
  const int around = 1 + grid.neighbourCount() * kStepsAround * (kStepsAround + 1) / 2;
  Walk walk(grid, passable);
  const auto isPassable = [&](TileId tile) { return passable[tile] != 0; };
  const auto isOpen = [&](TileId tile) {
    return isPassable(tile) && std::ranges::count_if(walk.from(tile, kStepsAround), isPassable) >=
                                   roundToInt(kOpenShare * around);
  };
  return stepsFrom(grid, idsWhere(grid.tiles(), isOpen), isPassable);
}

/// Cuts a strait across each cape that reaches too far. A neck between two lands stays, and so does a cape
/// that players would settle as an island of their own.
void cutOffCapes(HexLand& land, int farthest, double shareTiles, Stream stream) {
  constexpr double kMostShares = 1.6;
  constexpr double kStraitWander = 3;
  const Grid& grid = land.grid;
  const PerTile<int> steps =
      stepsFromOpenLand(grid, tabulate(grid.tiles(), [&](TileId tile) { return land.isLand(tile); }));
  const Noise noise = noiseOver(Space(grid), stream, 6, 2.5);
  const auto far = findComponents(grid, [&](TileId tile) {
    return steps[tile] != kUnreached &&
           steps[tile] > farthest + 1 + kStraitWander * noiseAt(noise, grid, land.symmetry, tile);
  });
  const auto near =
      findComponents(grid, [&](TileId tile) { return steps[tile] != kUnreached && far.of[tile] < 0; });
  const auto isMainland = [&](TileId tile) {
    return near.of[tile] >= 0 && near.sizeAt(tile) > kHarmlessTiles;
  };
  const std::vector<TileId> cramped = idsWhere(grid.tiles(), [&](TileId tile) {
    return far.sizeAt(tile) > kHarmlessTiles && far.sizeAt(tile) <= kMostShares * shareTiles;
  });
  std::vector<std::set<int>> mainlands(far.count());
  for (const TileId tile : cramped) {
    for (const TileId next : grid.neighbours(tile)) {
      if (isMainland(next)) mainlands[far.of[tile]].insert(near.of[next]);
    }
  }
  for (const TileId tile : cramped) {
    if (mainlands[far.of[tile]].size() == 1 && countAround(land.touching, tile, isMainland) > 0)
      land.setContinent(tile, {});
  }
}

/// Lowers the peaks that border on cramped valleys. Returns whether there were any.
bool widenValleys(HexLand& land, int farthest) {
  const Grid& grid = land.grid;
  const PerTile<int> steps =
      stepsFromOpenLand(grid, tabulate(grid.tiles(), [&](TileId tile) { return land.isWalkable(tile); }));
  const auto far =
      findComponents(grid, [&](TileId tile) { return steps[tile] != kUnreached && steps[tile] > farthest; });
  const auto isCramped = [&](TileId tile) { return far.of[tile] >= 0 && far.sizeAt(tile) > kHarmlessTiles; };
  const std::vector<TileId> walls = idsWhere(grid.tiles(), [&](TileId tile) {
    return isPeak(land.hexes[tile].relief) && countAround(grid, tile, isCramped) > 0;
  });
  for (const TileId tile : walls) land.setRelief(tile, Relief::flat);
  return !walls.empty();
}

}  // namespace

void relieveCrampedLand(HexLand& land, int farthest, double shareTiles, Stream stream) {
  constexpr int kMostWidenings = 4;
  cutOffCapes(land, farthest, shareTiles, stream);
  for (int widening = 0; widening < kMostWidenings; ++widening) {
    if (!widenValleys(land, farthest)) break;
  }
}

}  // namespace mapgen::world
