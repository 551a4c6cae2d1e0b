#include <algorithm>
#include <deque>
#include <string_view>

#include "geometry/routes.hpp"
#include "world/tiles/tiles.hpp"

// What the ends of the climate must not do, whatever a preset's rows say.
namespace mapgen::world {
namespace {

TerrainId terrainNamed(const Tables& tables, std::string_view id) {
  const auto row = std::find_if(tables.terrains.begin(), tables.terrains.end(),
                                [id](const TerrainType& terrain) { return terrain.id == id; });
  return row == tables.terrains.end() ? TerrainId()
                                      : TerrainId(static_cast<int>(row - tables.terrains.begin()));
}

/// The ways by sea from the warmest tile of each sea, through the least ice.
struct Voyage {
  int ice = kUnreached;
  int laps = 0;  ///< crossings of the seam, eastwards less westwards
  TileId from;
};

int lapsBetween(const Grid& grid, TileId from, TileId to) {
  const int east = grid.coord(to).x - grid.coord(from).x;
  return east < -1 ? 1 : east > 1 ? -1 : 0;
}

template <class Frozen>
PerTile<Voyage> sail(const TileScene& scene, const PerTile<Tile>& tiles, Frozen isFrozen) {
  const Grid& grid = scene.grid();
  const auto seas =
      findComponents<TileId>(grid, grid.tileCount(), [&](TileId tile) { return scene.isSea(tile); });
  std::deque<TileId> open(seas.count());
  for (const TileId tile : grid.tiles()) {
    if (seas.of[tile] < 0) continue;
    TileId& warmest = open[seas.of[tile]];
    if (!warmest.valid() || tiles[tile].temperatureTenths > tiles[warmest].temperatureTenths) warmest = tile;
  }
  PerTile<Voyage> voyages(grid.tileCount());
  for (const TileId port : open) voyages[port].ice = 0;
  while (!open.empty()) {
    const TileId here = open.front();
    open.pop_front();
    for (const TileId next : grid.neighbours(here)) {
      if (!scene.isSea(next) || voyages[next].ice != kUnreached) continue;
      const int ice = isFrozen(next) ? 1 : 0;
      voyages[next] = {voyages[here].ice + ice, voyages[here].laps + lapsBetween(grid, here, next), here};
      open.insert(ice > 0 ? open.end() : open.begin(), next);
    }
  }
  return voyages;
}

}  // namespace

void partSnowFromDesert(const TileScene& scene, PerTile<Tile>& tiles) {
  const Grid& grid = scene.grid();
  const TerrainId snow = terrainNamed(scene.tables(), "snow");
  const TerrainId desert = terrainNamed(scene.tables(), "desert");
  const TerrainId plains = terrainNamed(scene.tables(), "plains");
  if (!snow.valid() || !desert.valid() || !plains.valid()) return;
  const auto beside = [&](TileId tile, TerrainId terrain) {
    for (const TileId next : grid.neighbours(tile)) {
      if (tiles[next].terrain == terrain) return next;
    }
    return TileId();
  };
  std::vector<TileId> watered;
  const auto water = [&](TileId tile) {
    scene.changeOrbit(tiles, tile, [plains](Tile& image) { image.terrain = plains; });
    watered.push_back(tile);
  };
  for (const TileId tile : grid.tiles()) {
    if (tiles[tile].terrain == desert && beside(tile, snow).valid()) water(tile);
  }
  // Neither the new plains nor what is left of the desert may be a lone speck.
  while (!watered.empty()) {
    const TileId tile = watered.back();
    watered.pop_back();
    for (const TileId next : grid.neighbours(tile)) {
      if (tiles[next].terrain == desert && (!beside(tile, plains).valid() || !beside(next, desert).valid()))
        water(next);
    }
  }
}

void openSeaLane(const TileScene& scene, PerTile<Tile>& tiles) {
  const Grid& grid = scene.grid();
  if (!grid.wrapsX()) return;
  const std::vector<FeatureType>& features = scene.tables().features;
  const auto row = std::find_if(features.begin(), features.end(),
                                [](const FeatureType& type) { return type.id == "ice"; });
  if (row == features.end()) return;
  const FeatureId ice(static_cast<int>(row - features.begin()));
  const auto isFrozen = [&](TileId tile) { return tiles[tile].feature == ice; };
  const PerTile<Voyage> voyages = sail(scene, tiles, isFrozen);
  // Two voyages that meet on different laps go round the world between them.
  std::array<TileId, 2> meeting;
  int least = kUnreached;
  for (const TileId tile : grid.tiles()) {
    if (voyages[tile].ice >= least) continue;
    for (const TileId next : grid.neighbours(tile)) {
      if (!scene.isSea(next) || voyages[tile].ice + voyages[next].ice >= least ||
          voyages[tile].laps + lapsBetween(grid, tile, next) == voyages[next].laps)
        continue;
      least = voyages[tile].ice + voyages[next].ice;
      meeting = {tile, next};
    }
  }
  for (const TileId end : meeting) {
    for (TileId tile = end; tile.valid(); tile = voyages[tile].from) {
      if (isFrozen(tile)) scene.changeOrbit(tiles, tile, [](Tile& image) { image.feature = {}; });
    }
  }
}

}  // namespace mapgen::world
