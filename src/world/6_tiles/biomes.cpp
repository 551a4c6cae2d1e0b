#include "core/ranges.hpp"
#include "geometry/routes.hpp"
#include "world/6_tiles/habitats.hpp"

namespace mapgen::world {
namespace {

/// Whether a terrain could lie on a tile in some climate. A lowland swamp must not creep up a hill.
bool couldLieOn(const Tables& tables, TerrainId terrain, const Tile& tile) {
  return std::ranges::any_of(tables.biomes, [&](const BiomeRow& row) {
    return row.terrain == terrain && row.habitat.suitsPlace(tile);
  });
}

bool comesInLoneTiles(const Tables& tables, TerrainId terrain) {
  return std::ranges::any_of(
      tables.biomes, [&](const BiomeRow& row) { return row.terrain == terrain && row.patchTiles == 0; });
}

/// A tile whose terrain none of its neighbours has takes the commonest of theirs.
void absorbSpeckle(const TileScene& scene, PerTile<Tile>& tiles) {
  const Grid& grid = scene.grid();
  for (const TileId tile : grid.tiles()) {
    const auto countOf = [&](TerrainId terrain) {
      return countAround(grid, tile, [&](TileId next) { return tiles[next].terrain == terrain; });
    };
    if (scene.tables().isWater(tiles[tile]) || !scene.symmetry().leads(tile) ||
        countOf(tiles[tile].terrain) > 0 || comesInLoneTiles(scene.tables(), tiles[tile].terrain))
      continue;
    std::pair<int, TerrainId> commonest{0, tiles[tile].terrain};
    for (const TileId next : grid.neighbours(tile)) {
      if (couldLieOn(scene.tables(), tiles[next].terrain, tiles[tile]))
        commonest = std::max(commonest, {countOf(tiles[next].terrain), tiles[next].terrain});
    }
    scene.changeOrbit(tiles, tile, [&](Tile& image) { image.terrain = commonest.second; });
  }
}

}  // namespace

void assignBiomes(const TileScene& scene, Stream stream, PerTile<Tile>& tiles) {
  const Tables& tables = scene.tables();
  std::vector<TileId> left = idsWhere(
      tiles.ids(), [&](TileId tile) { return !tables.isWater(tiles[tile]) && scene.symmetry().leads(tile); });
  PerTile<Flag> taken(tiles.size());
  for (std::size_t index = 0; index < tables.biomes.size(); ++index) {
    const BiomeRow& row = tables.biomes[index];
    const std::vector<TileId> habitat =
        filtered(left, [&](TileId tile) { return row.habitat.suits(tiles[tile]); });
    const auto isOwn = [&](TileId tile) {
      return taken[scene.symmetry().leader(tile)] && tiles[tile].terrain == row.terrain;
    };
    coverInPatches(scene, habitat, {row.cover, row.patchTiles}, stream.at(index), isOwn, [&](TileId tile) {
      taken[tile] = 1;
      scene.changeOrbit(tiles, tile, [&](Tile& image) { image.terrain = row.terrain; });
    });
    std::erase_if(left, [&](TileId tile) { return taken[tile] != 0; });
  }
  absorbSpeckle(scene, tiles);
}

}  // namespace mapgen::world
