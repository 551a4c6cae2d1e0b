#include <algorithm>
#include <functional>
#include <set>

#include "fairness/walk.hpp"
#include "world/5_hexes/hexes.hpp"

namespace mapgen::world {
namespace {

/// A straight way over a range or an inlet, from one walkable tile to another of the same landmass.
struct Crossing {
  TileId from;
  TileId to;
  std::vector<TileId> barriers;
  int detour = 0;
};

std::vector<Crossing> narrowCrossings(const HexLand& land, int widestInlet) {
  constexpr std::size_t kWidest = 3;
  std::vector<Crossing> crossings;
  const Grid& grid = land.grid;
  const auto isBarrier = [&](TileId tile) {
    return tile.valid() &&
           (land.hexes[tile].relief == Relief::mountain || (widestInlet > 0 && !land.isLand(tile)));
  };
  for (const TileId from : grid.tiles()) {
    if (!land.isWalkable(from) || land.continents[land.hexes[from].continent].island) continue;
    for (int direction = 0; direction < grid.directionCount() / 2; ++direction) {
      Crossing crossing{from, grid.step(from, direction), {}};
      for (; isBarrier(crossing.to) && crossing.barriers.size() < kWidest;
           crossing.to = grid.step(crossing.to, direction))
        crossing.barriers.push_back(crossing.to);
      const auto isWater = [&](TileId tile) { return !land.isLand(tile); };
      if (std::ranges::count_if(crossing.barriers, isWater) > widestInlet) continue;
      const auto canBeLand = [&](TileId tile) {
        return land.isLand(tile) || land.hasRoomFor(tile, land.hexes[from].continent);
      };
      if (!crossing.barriers.empty() && crossing.to.valid() && land.isWalkable(crossing.to) &&
          land.landmassAt(crossing.to) == land.landmassAt(from) &&
          std::ranges::all_of(crossing.barriers, canBeLand))
        crossings.push_back(std::move(crossing));
    }
  }
  return crossings;
}

/// Crossings that lie close together save about the same walk, so the narrowest speaks for its square.
void thinOut(std::vector<Crossing>& crossings, const Grid& grid, int side) {
  if (side <= 1) return;
  std::ranges::stable_sort(crossings, {}, [](const Crossing& crossing) { return crossing.barriers.size(); });
  std::set<std::pair<int, int>> squares;
  std::erase_if(crossings, [&](const Crossing& crossing) {
    const Coord at = grid.coord(crossing.barriers.front());
    return !squares.emplace(at.x / side, at.y / side).second;
  });
}

}  // namespace

void shortenDetours(HexLand& land, int longestWalk, int widestInlet) {
  // One more tile of a crossing is worth this many steps saved.
  constexpr int kStepsPerTile = 4;
  constexpr int kSquaresPerWalk = 20;
  PerTile<Flag> walkable = tabulate(land.grid.tiles(), [&](TileId tile) { return land.isWalkable(tile); });
  Walk walk(land.grid, walkable);
  const auto costOf = [](const Crossing& crossing) {
    return kStepsPerTile * static_cast<int>(crossing.barriers.size() - 1);
  };
  const auto detourOf = [&](const Crossing& crossing, int limit) {
    walk.from(std::span(&crossing.from, 1),
              [&](TileId, int steps) { return steps <= limit && walk.steps(crossing.to) == kUnreached; });
    return std::min(walk.steps(crossing.to), limit + 1) - costOf(crossing);
  };
  std::vector<Crossing> crossings = narrowCrossings(land, widestInlet);
  thinOut(crossings, land.grid, longestWalk / kSquaresPerWalk);
  for (Crossing& crossing : crossings) crossing.detour = detourOf(crossing, 2 * longestWalk);
  std::ranges::stable_sort(crossings, std::greater(), &Crossing::detour);
  for (const Crossing& crossing : crossings) {
    if (crossing.detour <= longestWalk || detourOf(crossing, longestWalk + costOf(crossing)) <= longestWalk)
      continue;
    for (const TileId tile : crossing.barriers) {
      if (!land.isLand(tile)) {
        land.setContinent(tile, land.hexes[crossing.from].continent);
      } else if (!land.isWalkable(tile)) {
        land.setRelief(tile, Relief::hills);
      }
      for (const TileId image : land.symmetry.orbit(tile)) walkable[image] = 1;
    }
  }
}

}  // namespace mapgen::world
