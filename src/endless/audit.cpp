#include "endless/audit.hpp"

namespace mapgen::endless {

std::vector<BrokenPair> findBrokenPairs(const Tileset& tileset, const TilePatch& tiles) {
  std::vector<BrokenPair> brokenPairs;
  tiles.area.forEach([&](Point at) {
    for (const int side : {kEast, kSouth}) {
      if (!tiles.area.contains(at + kSteps[side])) continue;
      const TileIndex own = tiles[at];
      const TileIndex other = tiles[at + kSteps[side]];
      if (!tileset.fits(own, side, other)) brokenPairs.push_back({at, side, -1});
      for (int rule = 0; rule < std::ssize(tileset.constraints); ++rule) {
        if (tileset.breaks(tileset.constraints[rule], own, side, other))
          brokenPairs.push_back({at, side, rule});
      }
    }
  });
  return brokenPairs;
}

}  // namespace mapgen::endless
