#include <queue>

#include "core/math.hpp"
#include "geometry/field.hpp"
#include "geometry/routes.hpp"
#include "world/5_hexes/hexes.hpp"

namespace mapgen::world {
namespace {

/// Land that is due a share of some tiles: the walkable part of a landmass, or a region's inshore islands.
struct Holding {
  double due = 0;  ///< relative to the others
  std::vector<TileId> tiles;
  int count = 0;

  void add(TileId tile) {
    tiles.push_back(tile);
    ++count;
  }
};

/// The tiles of each landmass's largest connected group of members, and of that group's images.
template <class Member>
IdVector<ContinentId, Holding> largestParts(const HexLand& land, Member member) {
  const auto parts = findComponents<TileId>(land.grid, land.grid.tileCount(), member);
  const std::vector<TileId> members = idsWhere(land.grid.tiles(), member);
  IdVector<ContinentId, int> largest(land.continents.size());
  for (const TileId tile : members)
    largest[land.landmassAt(tile)] = std::max(largest[land.landmassAt(tile)], parts.sizeAt(tile));
  IdVector<ContinentId, Holding> all(land.continents.size());
  for (const TileId tile : members) {
    const ContinentId landmass = land.landmassAt(tile);
    if (!land.continents[landmass].island && parts.sizeAt(tile) == largest[landmass]) all[landmass].add(tile);
  }
  return all;
}

std::vector<Holding> findMainlands(const HexLand& land) {
  auto all = largestParts(land, [&](TileId tile) { return land.isWalkable(tile); });
  for (const Continent& continent : land.continents) all[continent.landmass].due += continent.area;
  std::erase_if(all.raw(), [](const Holding& mainland) { return mainland.count == 0; });
  return std::move(all.raw());
}

/// Of each settled region, with the islets that the sea cut from its continents.
std::vector<Holding> findInshoreIslands(const HexLand& land) {
  PerTile<Flag> onMainland(land.grid.tileCount());
  for (const Holding& mainland : largestParts(land, [&](TileId tile) { return land.isLand(tile); })) {
    for (const TileId tile : mainland.tiles) onMainland[tile] = 1;
  }
  const IdVector<ContinentId, double> shares = settledShares(land.continents);
  std::vector<Holding> all(countWaters(land.continents));
  for (const ContinentId id : shares.ids()) all[land.continents[id].waters].due += shares[id];
  for (const TileId tile : land.grid.tiles()) {
    if (land.isLand(tile) && onMainland[tile] == 0)
      all[land.continents[land.hexes[tile].continent].waters].add(tile);
  }
  std::erase_if(all, [](const Holding& islands) { return islands.due == 0; });
  return all;
}

/// Moves a coast where a noise field favours it, so that changes gather into capes and bays.
class CoastMover {
 public:
  CoastMover(HexLand& land, Stream stream)
      : land_(land), noise_(noiseOver(Space(land.grid), stream, 6, 2.5)) {}

  void resize(Holding& holding, int target) {
    held_ = PerTile<Flag>(land_.grid.tileCount());
    for (const TileId tile : holding.tiles) held_[tile] = 1;
    const int sign = target > holding.count ? 1 : -1;
    std::priority_queue<Scored<TileId>> queue;
    const auto offer = [&](TileId tile) {
      if (land_.isLand(tile) == (sign > 0)) return;
      const int around = countAround(land_.grid, tile, [&](TileId next) { return land_.isLand(next); });
      const int all = land_.grid.neighbourCount();
      if (around == all) return;
      const double suitsLand =
          noiseAt(noise_, land_.grid, land_.symmetry, tile) + kCompactness * around / all;
      queue.push({static_cast<float>(sign * suitsLand), tile});
    };
    for (const TileId tile : holding.tiles) {
      if (sign < 0) offer(tile);
      for (const TileId next : land_.grid.neighbours(tile)) {
        if (sign > 0) offer(next);
      }
    }
    while (!queue.empty() && 2 * sign * (target - holding.count) >= land_.symmetry.order()) {
      const TileId tile = queue.top().id;
      queue.pop();
      if (!(sign > 0 ? tryRaise(tile) : tryDrown(tile))) continue;
      holding.count += sign * land_.symmetry.orbit(tile).size();
      if (sign > 0) holding.tiles.push_back(tile);
      for (const TileId next : land_.grid.neighbours(tile)) offer(next);
    }
  }

 private:
  /// How far land all round a tile outweighs the noise.
  static constexpr double kCompactness = 0.9;

  /// Changing such a tile neither joins nor splits anything.
  bool keepsShape(TileId tile) const {
    const Grid& grid = land_.touching;
    return static_cast<int>(grid.neighbours(tile).size()) == grid.neighbourCount() &&
           arcsAround(grid, tile, [&](TileId next) { return land_.isLand(next); }) == 1 &&
           arcsAround(grid, tile, [&](TileId next) { return land_.isWalkable(next); }) == 1 &&
           countAround(grid, tile, [&](TileId next) {
             return land_.symmetry.leader(next) == land_.symmetry.leader(tile);
           }) == 0;
  }

  bool tryRaise(TileId tile) {
    if (land_.isLand(tile) || !keepsShape(tile)) return false;
    for (const TileId shore : land_.grid.sides(tile)) {
      if (held_[shore] == 0 || !land_.isWalkable(shore)) continue;
      if (!land_.hasRoomFor(tile, land_.hexes[shore].continent)) return false;
      land_.setContinent(tile, land_.hexes[shore].continent);
      held_[tile] = 1;
      return true;
    }
    return false;
  }

  bool tryDrown(TileId tile) {
    if (held_[tile] == 0 || !land_.isWalkable(tile) || !keepsShape(tile)) return false;
    land_.setContinent(tile, {});
    return true;
  }

  HexLand& land_;
  Noise noise_;
  PerTile<Flag> held_;
};

/// Brings the holdings into proportion, with `change` more tiles between them. Where one is boxed in, the
/// others shrink to match it, but not below `leastRatio` of their shares.
void shareOut(CoastMover& mover, std::vector<Holding> holdings, double change, double leastRatio) {
  double tiles = change;
  double due = 0;
  for (const Holding& holding : holdings) {
    tiles += holding.count;
    due += holding.due;
  }
  const auto shareOf = [&](const Holding& holding) { return std::max(1.0, tiles * holding.due / due); };
  double ratio = 1;
  for (Holding& holding : holdings) {
    if (holding.count < shareOf(holding)) mover.resize(holding, roundToInt(shareOf(holding)));
    ratio = std::min(ratio, (holding.count + 0.5) / shareOf(holding));
  }
  for (Holding& holding : holdings) {
    const int target = roundToInt(shareOf(holding) * std::max(ratio, leastRatio));
    if (holding.count > target) mover.resize(holding, target);
  }
}

}  // namespace

void fitLandmass(HexLand& land, ContinentId landmass, int walkableTiles, Stream stream) {
  Holding own;
  for (const TileId tile : land.grid.tiles()) {
    if (land.landmassAt(tile) == landmass && land.isWalkable(tile)) own.add(tile);
  }
  CoastMover(land, stream).resize(own, walkableTiles);
}

void fitLandmasses(HexLand& land, double landTiles, Stream stream) {
  constexpr double kLeastIslandRatio = 0.5;
  // The rule land_share allows 0.03 of the map, of which lakes take a little.
  constexpr double kMostLandForgone = 0.022;
  CoastMover mover(land, stream);
  shareOut(mover, findInshoreIslands(land), 0, kLeastIslandRatio);
  double lacking = landTiles;
  double inPlay = 0;
  for (const TileId tile : land.grid.tiles()) {
    lacking -= land.isLand(tile) ? 1 : 0;
    inPlay += land.symmetry.inside(tile) ? 1 : 0;
  }
  shareOut(mover, findMainlands(land), lacking, std::max(0.5, 1 - kMostLandForgone * inPlay / landTiles));
}

}  // namespace mapgen::world
