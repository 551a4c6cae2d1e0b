#include "formats/common/estimates.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>

#include "geometry/paths.hpp"

namespace mapgen::importing {
namespace {

using world::Tile;

/// The nearest source of each tile; none if there are no sources.
template <class IsSource>
PerTile<TileId> nearestSources(const Grid& grid, IsSource isSource) {
  const std::vector<TileId> sources = idsWhere(grid.tiles(), isSource);
  PerTile<TileId> nearest(grid.tileCount());
  for (const TileId source : sources) nearest[source] = source;
  floodFrom(grid, sources, [&](TileId from, TileId next) {
    if (nearest[next].valid()) return false;
    nearest[next] = nearest[from];
    return true;
  });
  return nearest;
}

/// The habitats of the tile's feature and resource.
std::vector<const world::Habitat*> habitatsOn(const world::Tables& tables, const Tile& tile) {
  std::vector<const world::Habitat*> habitats;
  if (tile.feature.valid()) habitats.push_back(&tables[tile.feature].habitat);
  if (tile.resource.valid()) habitats.push_back(&tables[tile.resource].habitat);
  return habitats;
}

bool suitsClimate(const world::Habitat& habitat, int degrees, int rainfallMm) {
  return habitat.temperature.contains(degrees) && habitat.rainfall.contains(rainfallMm);
}

std::pair<int, int> likeliestClimate(const world::Tables& tables, const Tile& tile, int usualDegrees) {
  constexpr int kColdest = -30, kHottest = 30, kUsualRainMm = 900, kMmPerDegreeOfMisfit = 120;
  constexpr int kWrongTerrain = 400, kWrongHabitat = 100;
  constexpr std::array kRainfallsMm{100, 200, 300, 450, 700, 900, 1200, 1600, 2200};
  const std::vector<const world::Habitat*> habitats = habitatsOn(tables, tile);
  std::tuple<int, int, int> best{kUnreached, 0, 0};
  for (int degrees = kColdest; degrees <= kHottest; ++degrees) {
    for (const int rain : kRainfallsMm) {
      int misfit = std::abs(degrees - usualDegrees) + std::abs(rain - kUsualRainMm) / kMmPerDegreeOfMisfit;
      const auto biome = std::ranges::find_if(tables.biomes, [&](const world::BiomeRow& row) {
        return suitsClimate(row.habitat, degrees, rain);
      });
      if (biome == tables.biomes.end() || biome->terrain != tile.terrain) misfit += kWrongTerrain;
      for (const world::Habitat* habitat : habitats)
        misfit += suitsClimate(*habitat, degrees, rain) ? 0 : kWrongHabitat;
      best = std::min(best, {misfit, degrees, rain});
    }
  }
  return {std::get<1>(best), std::get<2>(best)};
}

}  // namespace

bool estimateTerrain(const Grid& grid, const world::WorldSettings& settings, PerTile<Tile>& tiles) {
  const world::Tables& tables = settings.tiles.tables;
  // A guess must not bar a start from its tile, or anyone from crossing it.
  const auto harmless = [&](world::TerrainId terrain) {
    return terrain.valid() && !tables[terrain].water && tables[terrain].passable &&
           !settings.fairness.rules.bars(tables, {terrain});
  };
  const PerTile<TileId> nearest =
      nearestSources(grid, [&](TileId tile) { return harmless(tiles[tile].terrain); });
  bool guessed = false;
  for (const TileId tile : grid.tiles()) {
    Tile& here = tiles[tile];
    if (here.terrain.valid()) continue;
    guessed = true;
    here.terrain = nearest[tile].valid() ? tiles[nearest[tile]].terrain : tables.biomes.back().terrain;
    const std::vector<const world::Habitat*> habitats = habitatsOn(tables, here);
    const auto suits = [&](world::TerrainId terrain) {
      return harmless(terrain) && std::ranges::all_of(habitats, [terrain](const world::Habitat* habitat) {
               return habitat->terrains.allows(terrain.index());
             });
    };
    for (int row = 0; row < std::ssize(tables.terrains) && !suits(here.terrain); ++row) {
      if (suits(world::TerrainId(row))) here.terrain = world::TerrainId(row);
    }
  }
  return guessed;
}

bool estimateRegions(const Grid& grid, const world::Tables& tables, PerTile<Tile>& tiles) {
  const PerTile<TileId> nearest =
      nearestSources(grid, [&](TileId tile) { return tiles[tile].region != world::Region::none; });
  for (const TileId tile : grid.tiles())
    tiles[tile].region = nearest[tile].valid() ? tiles[nearest[tile]].region : world::Region::homelands;
  for (Tile& tile : tiles) tile.region = tile.terrain == tables.ocean ? world::Region::none : tile.region;
  return !nearest[TileId(0)].valid();
}

void estimateHeights(const Grid& grid, const world::Tables& tables, const games::TileRivers& rivers,
                     const PerTile<Flag>& measured, PerTile<Tile>& tiles) {
  constexpr int kMetresPerStepInland = 40, kMostSteps = 8, kShelfMetres = -60, kMetresPerStepAtSea = -500;
  constexpr std::array kReliefMetres{0, 350, 2000, 2000};
  constexpr int kRunoffMm = 1500, kEdgeRiverTiles = 4, kMostFlow = 1'000'000'000;
  const auto stepsTo = [&](bool water) {
    return stepsFrom(
        grid, idsWhere(grid.tiles(), [&](TileId tile) { return tables.isWater(tiles[tile]) == water; }));
  };
  const PerTile<int> inland = stepsTo(true);
  const PerTile<int> offshore = stepsTo(false);
  for (const TileId tile : grid.tiles()) {
    Tile& here = tiles[tile];
    if (measured[tile] != 0) continue;
    here.flow = here.riverEdges != 0 ? kEdgeRiverTiles * kRunoffMm : tables.isWater(here) ? 0 : kRunoffMm;
    here.elevationMetres =
        here.terrain == tables.ocean   ? kMetresPerStepAtSea * std::min(offshore[tile], kMostSteps)
        : here.terrain == tables.coast ? kShelfMetres
                                       : kMetresPerStepInland * std::min(inland[tile], kMostSteps) +
                                             kReliefMetres[static_cast<int>(here.relief)];
  }
  // Work from the sources downstream, so that a river gathers its flow and never climbs.
  for (auto tile = rivers.fromMouths.rbegin(); tile != rivers.fromMouths.rend(); ++tile) {
    const TileId next = grid.step(*tile, rivers.downstream[*tile]);
    if (!next.valid() || measured[next] != 0 || rivers.downstream[next] < 0) continue;
    tiles[next].flow = std::min(tiles[next].flow + tiles[*tile].flow, kMostFlow);
    tiles[next].elevationMetres = std::min(tiles[next].elevationMetres, tiles[*tile].elevationMetres);
  }
}

void estimateClimate(const Grid& grid, const world::Tables& tables, const PerTile<Flag>& measured,
                     PerTile<Tile>& tiles) {
  // A map that does not wrap may show any part of a globe, so it is taken to be mild.
  constexpr int kEquatorDegrees = 27, kFallToPoleDegrees = 40, kMildDegrees = 14;
  std::map<std::tuple<world::TerrainId, world::FeatureId, world::ResourceId, int>, std::pair<int, int>> known;
  for (const TileId tile : grid.tiles()) {
    Tile& here = tiles[tile];
    if (measured[tile] != 0) continue;
    const std::int64_t rows = grid.height();
    const std::int64_t fromEquator = 2 * grid.coord(tile).y + 1 - rows;
    const int usual = grid.wrapsX() ? kEquatorDegrees - static_cast<int>(kFallToPoleDegrees * fromEquator *
                                                                         fromEquator / (rows * rows))
                                    : kMildDegrees;
    const auto [entry, isNew] = known.try_emplace({here.terrain, here.feature, here.resource, usual});
    if (isNew) entry->second = likeliestClimate(tables, here, usual);
    here.temperatureTenths = 10 * entry->second.first;
    here.rainfallMm = entry->second.second;
  }
}

}  // namespace mapgen::importing
