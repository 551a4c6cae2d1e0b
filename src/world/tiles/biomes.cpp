#include "geometry/routes.hpp"
#include "world/tiles/tiles.hpp"

namespace mapgen::world {
namespace {

TerrainId biomeOf(const Tables& tables, const Tile& tile) {
  for (const BiomeRow& row : tables.biomes) {
    if (row.temperature.contains(tile.temperatureTenths / 10.0) && row.rainfall.contains(tile.rainfallMm))
      return row.terrain;
  }
  return tables.biomes.back().terrain;
}

/// A tile whose terrain none of its neighbours has takes the commonest of theirs.
void absorbSpeckle(const TileScene& scene, PerTile<Tile>& tiles) {
  const Grid& grid = scene.grid();
  for (const TileId tile : grid.tiles()) {
    const auto countOf = [&](TerrainId terrain) {
      return countAround(grid, tile, [&](TileId next) { return tiles[next].terrain == terrain; });
    };
    if (scene.tables().isWater(tiles[tile]) || !scene.symmetry().leads(tile) ||
        countOf(tiles[tile].terrain) > 0)
      continue;
    std::pair<int, TerrainId> commonest{0, tiles[tile].terrain};
    for (const TileId next : grid.neighbours(tile)) {
      if (!scene.tables().isWater(tiles[next]))
        commonest = std::max(commonest, {countOf(tiles[next].terrain), tiles[next].terrain});
    }
    scene.changeOrbit(tiles, tile, [&](Tile& image) { image.terrain = commonest.second; });
  }
}

}  // namespace

void assignBiomes(const TileScene& scene, PerTile<Tile>& tiles) {
  for (Tile& tile : tiles) {
    if (!scene.tables().isWater(tile)) tile.terrain = biomeOf(scene.tables(), tile);
  }
  absorbSpeckle(scene, tiles);
}

}  // namespace mapgen::world
