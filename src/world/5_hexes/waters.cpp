#include <algorithm>
#include <numeric>

#include "core/math.hpp"
#include "geometry/field.hpp"
#include "geometry/routes.hpp"
#include "world/5_hexes/hexes.hpp"

namespace mapgen::world {
namespace {

/// How a tile lies to the land.
struct Offing {
  int waters = 0;                ///< of the nearest land
  Region region = Region::none;  ///< of those waters
  int steps = 0;                 ///< to that land
  int stepsToOthers = 0;         ///< to the nearest land of other waters
  bool mayBeShallow = false;     ///< without meeting their shallows
};

PerTile<Offing> measureOffings(const HexLand& land, int limit) {
  const std::vector<Region> regions = regionsOfWaters(land.continents);
  PerTile<Offing> offings(land.grid.tileCount(), {0, regions[0], limit + 1, limit + 1});
  for (int waters = 0; waters < static_cast<int>(regions.size()); ++waters) {
    const PerTile<int> steps = land.stepsFromLand(waters, limit);
    for (const TileId tile : land.grid.tiles()) {
      Offing& offing = offings[tile];
      offing.stepsToOthers = std::min(offing.stepsToOthers, std::max(steps[tile], offing.steps));
      if (steps[tile] < offing.steps) offing = {waters, regions[waters], steps[tile], offing.stepsToOthers};
      offing.mayBeShallow =
          offing.stepsToOthers - offing.steps >= kRegionGap - 1 && land.symmetry.inside(tile);
    }
  }
  return offings;
}

void setSurface(HexLand& land, TileId tile, Surface surface, Region region) {
  for (const TileId image : land.symmetry.orbit(tile)) {
    land.hexes[image].surface = surface;
    land.hexes[image].region = region;
  }
}

/// Runs banks between the shallows of a settled region, so that its players can sail to all of its land.
void linkShallows(HexLand& land, const PerTile<Offing>& offings, int longestBank, Stream stream) {
  constexpr int kStepCost = 4;
  const Grid& grid = land.grid;
  const IdVector<ContinentId, double> shares = settledShares(land.continents);
  std::vector<bool> settled(countWaters(land.continents));
  for (const ContinentId id : shares.ids()) {
    if (shares[id] > 0) settled[land.continents[id].waters] = true;
  }
  const auto isOcean = [&](TileId tile) { return land.hexes[tile].surface == Surface::ocean; };
  const auto groups =
      findComponents<TileId>(grid, grid.tileCount(), [&](TileId tile) { return !isOcean(tile); });
  std::vector<std::vector<TileId>> rims(groups.count());
  for (const TileId tile : grid.tiles()) {
    if (land.hexes[tile].surface == Surface::coast && settled[offings[tile].waters] &&
        countAround(grid, tile, isOcean) > 0)
      rims[groups.of[tile]].push_back(tile);
  }
  std::vector<int> linkedTo(groups.count());
  std::iota(linkedTo.begin(), linkedTo.end(), 0);
  Router<Grid, TileId> router(grid, grid.tileCount());
  const auto costOf = [&](TileId tile) {
    if (!isOcean(tile)) return land.isLand(tile) ? kUnreached : kStepCost;
    return offings[tile].mayBeShallow ? kStepCost - 1 + static_cast<int>(stream.at(tile.index()).bits() % 3)
                                      : kUnreached;
  };
  for (int group = 0; group < groups.count(); ++group) {
    const auto isApart = [&](TileId tile) {
      return groups.of[tile] >= 0 && linkedTo[groups.of[tile]] != group;
    };
    const std::vector<TileId> bank = router.find(rims[group], costOf, isApart, kStepCost * longestBank);
    if (bank.empty()) continue;
    for (const TileId tile : bank) {
      for (const TileId beside : land.touching.within(tile, 1)) {
        if (isOcean(beside) && offings[beside].mayBeShallow)
          setSurface(land, beside, Surface::coast, offings[beside].region);
      }
    }
    // The two go on as one: in the other's turn if that is still to come, or else at once.
    const int other = linkedTo[groups.of[bank.front()]];
    const auto [gone, kept] = std::minmax({group, other});
    std::replace(linkedTo.begin(), linkedTo.end(), gone, kept);
    rims[kept].insert(rims[kept].end(), rims[gone].begin(), rims[gone].end());
    if (kept == group) --group;
  }
}

}  // namespace

void classifyWater(HexLand& land, const Frame& frame, const PerCell<Stress>& stress,
                   const HexSettings& settings, Stream stream) {
  const Grid& grid = land.grid;
  const auto bodies =
      findComponents<TileId>(grid, grid.tileCount(), [&](TileId tile) { return !land.isLand(tile); });
  const double largestLake = settings.largestLake * std::max(1.0, frame.scale);
  const int widestShelf = roundToInt(3 * std::sqrt(frame.scale));
  const PerTile<Offing> offings =
      measureOffings(land, widestShelf + kRegionGap + roundToInt(std::sqrt(largestLake)));

  std::vector<TileId> shallows;
  for (const TileId tile : grid.tiles()) {
    if (land.isLand(tile)) {
      setSurface(land, tile, Surface::land, land.continents[land.hexes[tile].continent].region);
    } else if (bodies.sizeAt(tile) <= largestLake && bodies.sizeAt(tile) < grid.tileCount()) {
      setSurface(land, tile, Surface::lake, offings[tile].region);
    } else if (offings[tile].steps == 1) {
      setSurface(land, tile, Surface::coast, offings[tile].region);
      shallows.push_back(tile);
    }
  }

  // Shelves reach out from the coast, but not into a trench, nor near enough to meet those of other waters.
  const Noise noise = noiseOver(frame.space, stream, 9 * frame.scale, 3);
  const auto isShallow = [&](TileId tile) { return land.hexes[tile].surface == Surface::coast; };
  for (std::size_t head = 0; head < shallows.size(); ++head) {
    for (const TileId tile : grid.sides(shallows[head])) {
      const Offing& offing = offings[tile];
      if (land.hexes[tile].surface != Surface::ocean || offing.steps > widestShelf || !offing.mayBeShallow)
        continue;
      const Stress felt = stress[land.hexes[tile].cell];
      const double trench = std::max(0.0F, felt.collision) * clamp01(1 - felt.distance / (4 * frame.scale));
      const double width =
          widestShelf * (settings.shelves + 0.2 + noiseAt(noise, grid, land.symmetry, tile) - trench);
      const bool enclosed = countAround(land.touching, tile, isShallow) >= land.touching.neighbourCount() - 1;
      if ((settings.shelves == 0 || offing.steps > width) && !enclosed) continue;
      setSurface(land, tile, Surface::coast, offing.region);
      shallows.push_back(tile);
    }
  }
  if (settings.longestBank > 0)
    linkShallows(land, offings, roundToInt(settings.longestBank * std::sqrt(frame.scale)),
                 stream.named("banks"));
}

}  // namespace mapgen::world
