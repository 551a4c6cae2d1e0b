#include <deque>
#include <string_view>

#include "core/ranges.hpp"
#include "geometry/routes.hpp"
#include "world/6_tiles/tiles.hpp"

// Two rules that hold whatever a preset's tables say: snow never touches desert, and ice never stops a ship
// from circling the world.
namespace mapgen::world {
namespace {

bool answersTo(const TerrainType& terrain, std::string_view name) {
  return terrain.id == name || terrain.like == name;
}

/// The route to a tile from the warmest tile of its sea that crosses the least ice.
struct SeaRoute {
  int ice = kUnreached;
  int laps = 0;  ///< crossings of the seam, eastwards less westwards
  TileId from;
};

int lapsBetween(const Grid& grid, TileId from, TileId to) {
  const int east = grid.coord(to).x - grid.coord(from).x;
  return east < -1 ? 1 : east > 1 ? -1 : 0;
}

template <class Frozen>
PerTile<SeaRoute> sail(const TileScene& scene, const PerTile<Tile>& tiles, Frozen isFrozen) {
  const Grid& grid = scene.grid();
  const auto seas = findComponents(grid, [&](TileId tile) { return scene.isSea(tile); });
  std::deque<TileId> open(seas.count());
  for (const TileId tile : grid.tiles()) {
    if (seas.of[tile] < 0) continue;
    TileId& warmest = open[seas.of[tile]];
    if (!warmest.valid() || tiles[tile].temperatureTenths > tiles[warmest].temperatureTenths) warmest = tile;
  }
  PerTile<SeaRoute> voyages(grid.tileCount());
  for (const TileId port : open) voyages[port].ice = 0;
  while (!open.empty()) {
    const TileId here = open.front();
    open.pop_front();
    for (const TileId next : grid.neighbours(here)) {
      if (!scene.isSea(next) || voyages[next].ice != kUnreached) continue;
      const int ice = isFrozen(next) ? 1 : 0;
      voyages[next] = {voyages[here].ice + ice, voyages[here].laps + lapsBetween(grid, here, next), here};
      if (ice > 0) {
        open.push_back(next);
      } else {
        open.push_front(next);
      }
    }
  }
  return voyages;
}

}  // namespace

void partSnowFromDesert(const TileScene& scene, const PerTile<int>& enclosures, PerTile<Tile>& tiles) {
  const Grid& grid = scene.grid();
  const Tables& tables = scene.tables();
  const auto isPlains = [](const TerrainType& row) {
    return answersTo(row, "plains") && !answersTo(row, "desert");
  };
  const TerrainId plains(indexIn(tables.terrains, true, isPlains));
  if (!plains.valid()) return;
  const auto is = [&](TileId tile, std::string_view name) {
    return answersTo(tables[tiles[tile].terrain], name);
  };
  const auto beside = [&](TileId tile, std::string_view name) {
    return countAround(grid, tile, [&](TileId next) { return is(next, name); }) > 0;
  };
  std::vector<TileId> watered;
  const auto water = [&](TileId tile) {
    scene.changeOrbit(tiles, tile, [plains](Tile& image) { image.terrain = plains; });
    watered.push_back(tile);
  };
  for (const TileId tile : grid.tiles()) {
    if (!is(tile, "snow")) continue;
    for (const TileId next : grid.neighbours(tile)) {
      if (is(next, "desert")) water(next);
    }
  }
  // Neither the new plains nor what is left of the desert may be a lone speck, and an enclosure changes
  // whole.
  while (!watered.empty()) {
    const TileId tile = watered.back();
    watered.pop_back();
    for (const TileId next : grid.neighbours(tile)) {
      if (!is(next, "desert")) continue;
      if (enclosures.empty() ? !beside(tile, "plains") || !beside(next, "desert")
                             : enclosures[next] == enclosures[tile])
        water(next);
    }
  }
}

void openSeaLane(const TileScene& scene, PerTile<Tile>& tiles) {
  const Grid& grid = scene.grid();
  if (!grid.wrapsX()) return;
  const auto isFrozen = [&](TileId tile) { return !scene.tables().isSailable(tiles[tile]); };
  const PerTile<SeaRoute> voyages = sail(scene, tiles, isFrozen);
  // Where two routes meet after crossing the seam a different number of times, together they circle the
  // world.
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
