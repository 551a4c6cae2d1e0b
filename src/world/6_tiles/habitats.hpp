#pragma once

#include <functional>
#include <vector>

#include "world/6_tiles/tiles.hpp"

namespace mapgen::world {

/// Finds the tiles of a habitat without looking at other terrains.
class HabitatIndex {
 public:
  [[gnu::flatten]] HabitatIndex(const TileScene& scene, const PerTile<Tile>& tiles)
      : tiles_(tiles), byTerrain_(scene.tables().terrains.size()) {
    for (const TileId tile : scene.grid().tiles()) {
      const bool outside = scene.symmetry().radial() && !scene.symmetry().inside(tile);
      if (scene.symmetry().leads(tile) && !outside) byTerrain_[tiles[tile].terrain.index()].push_back(tile);
    }
  }

  /// One tile of each orbit that suits the habitat and is `free(Tile)`.
  template <class Free>
  [[gnu::flatten]] std::vector<TileId> find(const Habitat& habitat, Free free) const {
    std::vector<TileId> found;
    for (std::size_t terrain = 0; terrain < byTerrain_.size(); ++terrain) {
      if (!habitat.terrains.allows(static_cast<int>(terrain))) continue;
      for (const TileId tile : byTerrain_[terrain]) {
        if (habitat.suits(tiles_[tile]) && free(tiles_[tile])) found.push_back(tile);
      }
    }
    return found;
  }

 private:
  const PerTile<Tile>& tiles_;
  std::vector<std::vector<TileId>> byTerrain_;
};

struct Patches {
  double cover = 1;  ///< the share of the habitat
  double tiles = 5;  ///< their width; 0 for lone tiles that never touch
};

/// Calls `take` on a share of the habitat, which holds one tile of each orbit. Ranking it by noise makes
/// patches.
void coverInPatches(const TileScene& scene, const std::vector<TileId>& habitat, Patches patches,
                    Stream stream, const std::function<bool(TileId)>& isTaken,
                    const std::function<void(TileId)>& take);

/// Whether any other tile within `radius` steps is an image of this one, or is `taken(Tile)`.
template <class Taken>
bool isCrowded(const TileScene& scene, const PerTile<Tile>& tiles, TileId tile, int radius, Taken taken) {
  for (const TileId near : scene.grid().within(tile, radius)) {
    if (near != tile && (taken(tiles[near]) || scene.symmetry().leader(near) == tile)) return true;
  }
  return false;
}

}  // namespace mapgen::world
