#include <algorithm>
#include <numeric>

#include "core/math.hpp"
#include "core/ranges.hpp"
#include "geometry/field.hpp"
#include "geometry/routes.hpp"
#include "world/5_hexes/hexes.hpp"

namespace mapgen::world {
namespace {

/// The land that is nearest to a tile.
struct NearestLand {
  int waters = 0;                ///< of the nearest land
  Region region = Region::none;  ///< of those waters
  int steps = 0;                 ///< to that land
  int stepsToOthers = 0;         ///< to the nearest land of other waters
  bool mayBeShallow = false;     ///< whether coast here would stay clear of their coast
};

PerTile<NearestLand> findNearestLand(const HexLand& land, int limit) {
  const std::vector<Region> regions = regionsOfWaters(land.continents);
  PerTile<NearestLand> nearestLand(land.grid.tileCount(), {0, regions[0], limit + 1, limit + 1});
  for (int waters = 0; waters < static_cast<int>(regions.size()); ++waters) {
    const PerTile<int> steps = land.stepsFromLand(waters, limit);
    for (const TileId tile : land.grid.tiles()) {
      NearestLand& nearest = nearestLand[tile];
      nearest.stepsToOthers = std::min(nearest.stepsToOthers, std::max(steps[tile], nearest.steps));
      if (steps[tile] < nearest.steps)
        nearest = {waters, regions[waters], steps[tile], nearest.stepsToOthers};
      nearest.mayBeShallow =
          nearest.stepsToOthers - nearest.steps >= kRegionGap - 1 && land.symmetry.inside(tile);
    }
  }
  return nearestLand;
}

void setSurface(HexLand& land, TileId tile, Surface surface, Region region) {
  for (const TileId image : land.symmetry.orbit(tile)) {
    land.hexes[image].surface = surface;
    land.hexes[image].region = region;
  }
}

/// Runs banks between the shallows of a settled region, so that its players can sail to all of its land.
void linkShallows(HexLand& land, const PerTile<NearestLand>& nearestLand, int longestBank, Stream stream) {
  constexpr int kStepCost = 4;
  const Grid& grid = land.grid;
  const IdVector<ContinentId, double> shares = settledShares(land.continents);
  std::vector<bool> settled(countWaters(land.continents));
  for (const ContinentId id : shares.ids()) {
    if (shares[id] > 0) settled[land.continents[id].waters] = true;
  }
  const auto isOcean = [&](TileId tile) { return land.hexes[tile].surface == Surface::ocean; };
  const auto groups = findComponents(grid, [&](TileId tile) { return !isOcean(tile); });
  std::vector<std::vector<TileId>> rims(groups.count());
  for (const TileId tile : grid.tiles()) {
    if (land.hexes[tile].surface == Surface::coast && settled[nearestLand[tile].waters] &&
        countAround(grid, tile, isOcean) > 0)
      rims[groups.of[tile]].push_back(tile);
  }
  std::vector<int> linkedTo(groups.count());
  std::iota(linkedTo.begin(), linkedTo.end(), 0);
  Router<Grid, TileId> router(grid, grid.tileCount());
  const auto costOf = [&](TileId tile) {
    if (!isOcean(tile)) return land.isLand(tile) ? kUnreached : kStepCost;
    return nearestLand[tile].mayBeShallow
               ? kStepCost - 1 + static_cast<int>(stream.at(tile.index()).bits() % 3)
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
        if (isOcean(beside) && nearestLand[beside].mayBeShallow)
          setSurface(land, beside, Surface::coast, nearestLand[beside].region);
      }
    }
    // The two groups are now one. It is extended in the other group's turn, or at once if that has passed.
    const int other = linkedTo[groups.of[bank.front()]];
    const auto [gone, kept] = std::minmax({group, other});
    std::replace(linkedTo.begin(), linkedTo.end(), gone, kept);
    append(rims[kept], rims[gone]);
    if (kept == group) --group;
  }
}

}  // namespace

void classifyWater(HexLand& land, const Frame& frame, const PerCell<Stress>& stress,
                   const HexSettings& settings, Stream stream) {
  const Grid& grid = land.grid;
  const auto bodies = findComponents(grid, [&](TileId tile) { return !land.isLand(tile); });
  const double largestLake = settings.largestLake * std::max(1.0, frame.scale);
  const int widestShelf = roundToInt(3 * std::sqrt(frame.scale));
  const PerTile<NearestLand> nearestLand =
      findNearestLand(land, widestShelf + kRegionGap + roundToInt(std::sqrt(largestLake)));

  std::vector<TileId> shallows;
  for (const TileId tile : grid.tiles()) {
    if (land.isLand(tile)) {
      setSurface(land, tile, Surface::land, land.continents[land.hexes[tile].continent].region);
    } else if (bodies.sizeAt(tile) <= largestLake && bodies.sizeAt(tile) < grid.tileCount()) {
      setSurface(land, tile, Surface::lake, nearestLand[tile].region);
    } else if (nearestLand[tile].steps == 1) {
      setSurface(land, tile, Surface::coast, nearestLand[tile].region);
      shallows.push_back(tile);
    }
  }

  // Shelves reach out from the coast, but not into a trench, nor near enough to meet those of other waters.
  const Noise noise = noiseOver(frame.space, stream, 9 * frame.scale, 3);
  const auto isShallow = [&](TileId tile) { return land.hexes[tile].surface == Surface::coast; };
  for (std::size_t head = 0; head < shallows.size(); ++head) {
    for (const TileId tile : grid.sides(shallows[head])) {
      const NearestLand& nearest = nearestLand[tile];
      if (land.hexes[tile].surface != Surface::ocean || nearest.steps > widestShelf || !nearest.mayBeShallow)
        continue;
      const Stress felt = stress[land.hexes[tile].cell];
      const double trench = std::max(0.0F, felt.collision) * clamp01(1 - felt.distance / (4 * frame.scale));
      const double width =
          widestShelf * (settings.shelves + 0.2 + noiseAt(noise, grid, land.symmetry, tile) - trench);
      const bool enclosed = countAround(land.touching, tile, isShallow) >= land.touching.neighbourCount() - 1;
      if ((settings.shelves == 0 || nearest.steps > width) && !enclosed) continue;
      setSurface(land, tile, Surface::coast, nearest.region);
      shallows.push_back(tile);
    }
  }
  if (settings.longestBank > 0)
    linkShallows(land, nearestLand, roundToInt(settings.longestBank * std::sqrt(frame.scale)),
                 stream.named("banks"));
}

}  // namespace mapgen::world
