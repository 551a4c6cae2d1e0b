#include <queue>

#include "core/math.hpp"
#include "geometry/field.hpp"
#include "geometry/routes.hpp"
#include "world/5_hexes/hexes.hpp"

namespace mapgen::world {
namespace {

/// Land whose size is kept in proportion to others: the walkable part of a landmass, or a region's inshore
/// islands.
struct LandShare {
  double weight = 0;  ///< relative to the others
  std::vector<TileId> tiles;
  int count = 0;

  void add(TileId tile) {
    tiles.push_back(tile);
    ++count;
  }
};

/// The tiles of each landmass's largest connected group of members, and of that group's images.
template <class Member>
IdVector<ContinentId, LandShare> largestParts(const HexLand& land, Member member) {
  const auto parts = findComponents(land.grid, member);
  const std::vector<TileId> members = idsWhere(land.grid.tiles(), member);
  IdVector<ContinentId, int> largest(land.continents.size());
  for (const TileId tile : members)
    largest[land.landmassAt(tile)] = std::max(largest[land.landmassAt(tile)], parts.sizeAt(tile));
  IdVector<ContinentId, LandShare> all(land.continents.size());
  for (const TileId tile : members) {
    const ContinentId landmass = land.landmassAt(tile);
    if (!land.continents[landmass].island && parts.sizeAt(tile) == largest[landmass]) all[landmass].add(tile);
  }
  return all;
}

std::vector<LandShare> findMainlands(const HexLand& land) {
  auto all = largestParts(land, [&](TileId tile) { return land.isWalkable(tile); });
  for (const Continent& continent : land.continents) all[continent.landmass].weight += continent.area;
  std::erase_if(all.raw(), [](const LandShare& mainland) { return mainland.count == 0; });
  return std::move(all.raw());
}

/// The inshore islands of each settled region, with the islets that the sea cut from its continents.
std::vector<LandShare> findInshoreIslands(const HexLand& land) {
  PerTile<Flag> onMainland(land.grid.tileCount());
  for (const LandShare& mainland : largestParts(land, [&](TileId tile) { return land.isLand(tile); })) {
    for (const TileId tile : mainland.tiles) onMainland[tile] = 1;
  }
  const IdVector<ContinentId, double> shares = settledShares(land.continents);
  std::vector<LandShare> all(countWaters(land.continents));
  for (const ContinentId id : shares.ids()) all[land.continents[id].waters].weight += shares[id];
  for (const TileId tile : land.grid.tiles()) {
    if (land.isLand(tile) && onMainland[tile] == 0)
      all[land.continents[land.hexes[tile].continent].waters].add(tile);
  }
  std::erase_if(all, [](const LandShare& islands) { return islands.weight == 0; });
  return all;
}

/// For each of the waters, the tiles where new land of it would make its narrowest ocean narrower.
std::vector<PerTile<Flag>> findNarrows(const HexLand& land) {
  constexpr int kWideOcean = 8;
  std::vector<PerTile<Flag>> narrows;
  for (int waters = 0; waters < countWaters(land.continents); ++waters) {
    const auto isForeign = [&](TileId tile) { return land.isLand(tile) && !land.liesIn(tile, waters); };
    const std::vector<TileId> own =
        idsWhere(land.grid.tiles(), [&](TileId tile) { return land.liesIn(tile, waters); });
    const PerTile<int> steps = stepsFrom(land.touching, idsWhere(land.grid.tiles(), isForeign), kAnywhere,
                                         own.empty() ? 0 : kWideOcean);
    int narrowest = kWideOcean;
    for (const TileId tile : own) narrowest = std::min(narrowest, steps[tile]);
    narrows.push_back(tabulate(land.grid.tiles(), [&](TileId tile) { return steps[tile] < narrowest; }));
  }
  return narrows;
}

/// Moves a coast where a noise field favours it, so that changes gather into capes and bays.
class CoastMover {
 public:
  CoastMover(HexLand& land, const PerCell<std::int16_t>& reserved, Stream stream)
      : land_(land),
        reserved_(reserved),
        narrows_(findNarrows(land)),
        noise_(noiseOver(Space(land.grid), stream, 6, 2.5)) {}

  void resize(LandShare& part, int target) {
    held_ = PerTile<Flag>(land_.grid.tileCount());
    for (const TileId tile : part.tiles) held_[tile] = 1;
    const int sign = target > part.count ? 1 : -1;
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
    for (const TileId tile : part.tiles) {
      if (sign < 0) offer(tile);
      for (const TileId next : land_.grid.neighbours(tile)) {
        if (sign > 0) offer(next);
      }
    }
    while (!queue.empty() && 2 * sign * (target - part.count) >= land_.symmetry.order()) {
      const TileId tile = queue.top().id;
      queue.pop();
      if (!(sign > 0 ? tryRaise(tile) : tryDrown(tile))) continue;
      part.count += sign * land_.symmetry.orbit(tile).size();
      if (sign > 0) part.tiles.push_back(tile);
      for (const TileId next : land_.grid.neighbours(tile)) offer(next);
    }
  }

 private:
  /// The weight of having land all around a tile, against that of the noise.
  static constexpr double kCompactness = 0.9;

  /// Whether the tile can change between land and water without joining or splitting anything.
  bool keepsShape(TileId tile) const {
    const Grid& grid = land_.touching;
    return static_cast<int>(grid.neighbours(tile).size()) == grid.neighbourCount() &&
           arcsAround(grid, tile, [&](TileId next) { return land_.isLand(next); }) == 1 &&
           arcsAround(grid, tile, [&](TileId next) { return land_.isWalkable(next); }) == 1 &&
           countAround(grid, tile, [&](TileId next) {
             return land_.symmetry.leader(next) == land_.symmetry.leader(tile);
           }) == 0;
  }

  std::int16_t markOf(TileId tile) const {
    return reserved_.empty() ? kOpenCell : reserved_[land_.hexes[tile].cell];
  }

  bool tryRaise(TileId tile) {
    if (land_.isLand(tile) || markOf(tile) > kOpenCell || !keepsShape(tile)) return false;
    for (const TileId shore : land_.grid.sides(tile)) {
      if (held_[shore] == 0 || !land_.isWalkable(shore)) continue;
      const ContinentId continent = land_.hexes[shore].continent;
      if (narrows_[land_.continents[continent].waters][tile] != 0 || !land_.hasRoomFor(tile, continent))
        return false;
      land_.setContinent(tile, continent);
      held_[tile] = 1;
      return true;
    }
    return false;
  }

  bool tryDrown(TileId tile) {
    if (held_[tile] == 0 || markOf(tile) < kOpenCell || !land_.isWalkable(tile) || !keepsShape(tile))
      return false;
    land_.setContinent(tile, {});
    return true;
  }

  HexLand& land_;
  const PerCell<std::int16_t>& reserved_;
  std::vector<PerTile<Flag>> narrows_;
  Noise noise_;
  PerTile<Flag> held_;
};

/// Brings the parts into proportion, with `change` more tiles between them. Where one is boxed in, the
/// others shrink to match it, but not below `leastRatio` of their shares.
void resizeInProportion(CoastMover& mover, std::vector<LandShare> parts, double change, double leastRatio) {
  double tiles = change;
  double weight = 0;
  for (const LandShare& part : parts) {
    tiles += part.count;
    weight += part.weight;
  }
  const auto shareOf = [&](const LandShare& part) { return std::max(1.0, tiles * part.weight / weight); };
  double ratio = 1;
  for (LandShare& part : parts) {
    if (part.count < shareOf(part)) mover.resize(part, roundToInt(shareOf(part)));
    ratio = std::min(ratio, (part.count + 0.5) / shareOf(part));
  }
  for (LandShare& part : parts) {
    const int target = roundToInt(shareOf(part) * std::max(ratio, leastRatio));
    if (part.count > target) mover.resize(part, target);
  }
}

}  // namespace

void fitLandmass(HexLand& land, const PerCell<std::int16_t>& reserved, ContinentId landmass,
                 int walkableTiles, Stream stream) {
  LandShare own;
  for (const TileId tile : land.grid.tiles()) {
    if (land.landmassAt(tile) == landmass && land.isWalkable(tile)) own.add(tile);
  }
  CoastMover(land, reserved, stream).resize(own, walkableTiles);
}

void fitLandmasses(HexLand& land, const PerCell<std::int16_t>& reserved, double landTiles, Stream stream) {
  constexpr double kLeastIslandRatio = 0.5;
  // The rule land_share allows 0.03 of the map, of which lakes take a little.
  constexpr double kMostLandMissing = 0.022;
  CoastMover mover(land, reserved, stream);
  resizeInProportion(mover, findInshoreIslands(land), 0, kLeastIslandRatio);
  double lacking = landTiles;
  double inPlay = 0;
  for (const TileId tile : land.grid.tiles()) {
    lacking -= land.isLand(tile) ? 1 : 0;
    inPlay += land.symmetry.inside(tile) ? 1 : 0;
  }
  resizeInProportion(mover, findMainlands(land), lacking,
                     std::max(0.5, 1 - kMostLandMissing * inPlay / landTiles));
}

}  // namespace mapgen::world
