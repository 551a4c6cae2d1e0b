#include <algorithm>
#include <functional>
#include <set>

#include "geometry/paths.hpp"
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
      if (!isBarrier(crossing.to)) continue;
      for (; isBarrier(crossing.to) && crossing.barriers.size() < kWidest;
           crossing.to = grid.step(crossing.to, direction))
        crossing.barriers.push_back(crossing.to);
      const auto isWater = [&](TileId tile) { return !land.isLand(tile); };
      if (std::ranges::count_if(crossing.barriers, isWater) > widestInlet) continue;
      const auto canBeLand = [&](TileId tile) {
        return land.isLand(tile) || land.hasRoomFor(tile, land.hexes[from].continent);
      };
      if (crossing.to.valid() && land.isWalkable(crossing.to) &&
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

/// Walks from both ends of a crossing at once, which covers less ground than a walk from one.
class WalkAround {
 public:
  explicit WalkAround(const HexLand& land)
      : grid_(land.grid),
        marks_(tabulate(grid_.tiles(), [&](TileId tile) { return land.isWalkable(tile) ? kUnreached : -1; })),
        queue_(grid_.tileCount() + 1) {}

  void open(TileId tile) { marks_[tile] = kUnreached; }

  /// The steps from one end to the other, or `limit` + 1 if there are more.
  int steps(const Crossing& crossing, int limit) {
    if (crossing.from == crossing.to) return 0;
    marks_[queue_[0] = crossing.from] = 0;
    marks_[queue_[1] = crossing.to] = 1;
    int tail = 2;
    int found = limit + 1;
    for (int head = 0; head < tail && marks_[queue_[head]] + 1 < found; ++head) {
      const int mark = marks_[queue_[head]];
      for (const TileId next : grid_.neighbours(queue_[head])) {
        const int known = marks_[next];
        if (known == mark + 1) found = known;
        queue_[tail] = next;
        tail += known == kUnreached ? 1 : 0;
        marks_[next] = std::min(known, mark + 2);
      }
    }
    for (const TileId tile : std::span(queue_).first(tail)) open(tile);
    return found;
  }

 private:
  const Grid& grid_;
  /// Twice the steps from the nearer end, plus 1 if that is the far one. It is -1 where nobody can walk.
  PerTile<int> marks_;
  std::vector<TileId> queue_;
};

}  // namespace

void shortenDetours(HexLand& land, int longestWalk, int widestInlet) {
  // One more tile of a crossing is worth this many steps saved.
  constexpr int kStepsPerTile = 4;
  constexpr int kSquaresPerWalk = 20;
  WalkAround walk(land);
  const auto costOf = [](const Crossing& crossing) {
    return kStepsPerTile * static_cast<int>(crossing.barriers.size() - 1);
  };
  const auto detourOf = [&](const Crossing& crossing, int limit) {
    return walk.steps(crossing, limit) - costOf(crossing);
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
      for (const TileId image : land.symmetry.orbit(tile)) walk.open(image);
    }
  }
}

}  // namespace mapgen::world
