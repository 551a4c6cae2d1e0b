#include <queue>

#include "core/math.hpp"
#include "geometry/field.hpp"
#include "geometry/routes.hpp"
#include "world/hexes/hexes.hpp"

namespace mapgen::world {
namespace {

/// The part of a landmass that its players can walk: its largest walkable area, and that area's images.
struct Mainland {
  ContinentId landmass;
  double plannedArea = 0;
  std::vector<TileId> tiles;
  int count = 0;
};

std::vector<Mainland> findMainlands(const HexLand& land) {
  const Grid& grid = land.grid;
  const auto areas =
      findComponents<TileId>(grid, grid.tileCount(), [&](TileId tile) { return land.isWalkable(tile); });
  const std::vector<TileId> walkable =
      idsWhere(grid.tiles(), [&](TileId tile) { return land.isWalkable(tile); });
  IdVector<ContinentId, int> largest(land.continents.size());
  for (const TileId tile : walkable)
    largest[land.landmassAt(tile)] = std::max(largest[land.landmassAt(tile)], areas.sizeAt(tile));
  IdVector<ContinentId, Mainland> all(land.continents.size());
  for (const Continent& continent : land.continents) {
    if (!continent.island) all[continent.landmass].plannedArea += continent.area;
  }
  for (const TileId tile : walkable) {
    Mainland& mainland = all[land.landmassAt(tile)];
    if (mainland.plannedArea == 0 || areas.sizeAt(tile) != largest[land.landmassAt(tile)]) continue;
    mainland.landmass = land.landmassAt(tile);
    mainland.tiles.push_back(tile);
    ++mainland.count;
  }
  std::erase_if(all.raw(), [](const Mainland& mainland) { return mainland.count == 0; });
  return std::move(all.raw());
}

/// Moves a coast where a noise field favours it, so that changes gather into capes and bays.
class CoastMover {
 public:
  CoastMover(HexLand& land, Stream stream)
      : land_(land), noise_(noiseOver(Space(land.grid), stream, 6, 2.5)) {}

  void resize(Mainland& mainland, int target) {
    const int sign = target > mainland.count ? 1 : -1;
    std::priority_queue<Scored<TileId>> queue;
    const auto offer = [&](TileId tile) {
      if (land_.isLand(tile) == (sign > 0)) return;
      const int around = countAround(land_.grid, tile, [&](TileId next) { return land_.isLand(next); });
      if (around == 6) return;
      const double suitsLand = noiseAt(noise_, land_.grid, land_.symmetry, tile) + 0.15 * around;
      queue.push({static_cast<float>(sign * suitsLand), tile});
    };
    for (const TileId tile : mainland.tiles) {
      if (sign < 0) offer(tile);
      for (const TileId next : land_.grid.neighbours(tile)) {
        if (sign > 0) offer(next);
      }
    }
    while (!queue.empty() && 2 * sign * (target - mainland.count) >= land_.symmetry.order()) {
      const TileId tile = queue.top().id;
      queue.pop();
      if (!(sign > 0 ? tryRaise(tile, mainland.landmass) : tryDrown(tile))) continue;
      mainland.count += sign * land_.symmetry.orbit(tile).size();
      if (sign > 0) mainland.tiles.push_back(tile);
      for (const TileId next : land_.grid.neighbours(tile)) offer(next);
    }
  }

 private:
  /// Changing such a tile neither joins nor splits anything.
  bool keepsShape(TileId tile) const {
    const Grid& grid = land_.grid;
    return arcsAround(grid, tile, [&](TileId next) { return land_.isLand(next); }) == 1 &&
           arcsAround(grid, tile, [&](TileId next) { return land_.isWalkable(next); }) == 1 &&
           countAround(grid, tile, [&](TileId next) {
             return land_.symmetry.leader(next) == land_.symmetry.leader(tile);
           }) == 0;
  }

  bool tryRaise(TileId tile, ContinentId landmass) {
    const auto around = land_.grid.neighbours(tile);
    if (land_.isLand(tile) || around.size() < 6 || !keepsShape(tile)) return false;
    const TileId shore =
        *std::find_if(around.begin(), around.end(), [&](TileId next) { return land_.isWalkable(next); });
    if (land_.landmassAt(shore) != landmass || !land_.hasRoomFor(tile, land_.hexes[shore].continent))
      return false;
    land_.setContinent(tile, land_.hexes[shore].continent);
    return true;
  }

  bool tryDrown(TileId tile) {
    if (!land_.isWalkable(tile) || !keepsShape(tile)) return false;
    land_.setContinent(tile, {});
    return true;
  }

  HexLand& land_;
  Noise noise_;
};

}  // namespace

void fitLandmasses(HexLand& land, double landTiles, Stream stream) {
  // Where one landmass is boxed in, the others give up at most this much to stay in proportion.
  constexpr double kLeastRatio = 0.96;
  std::vector<Mainland> mainlands = findMainlands(land);
  double walkable = landTiles;
  for (const TileId tile : land.grid.tiles()) walkable -= land.isLand(tile) ? 1 : 0;
  double planned = 0;
  for (const Mainland& mainland : mainlands) {
    walkable += mainland.count;
    planned += mainland.plannedArea;
  }
  const auto shareOf = [&](const Mainland& mainland) {
    return std::max(1.0, walkable * mainland.plannedArea / planned);
  };
  CoastMover mover(land, stream);
  double ratio = 1;
  for (Mainland& mainland : mainlands) {
    if (mainland.count < shareOf(mainland)) mover.resize(mainland, roundToInt(shareOf(mainland)));
    ratio = std::min(ratio, mainland.count / shareOf(mainland));
  }
  for (Mainland& mainland : mainlands) {
    const int target = roundToInt(shareOf(mainland) * std::max(ratio, kLeastRatio));
    if (mainland.count > target) mover.resize(mainland, target);
  }
}

}  // namespace mapgen::world
