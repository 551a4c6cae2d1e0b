#include "core/math.hpp"
#include "geometry/field.hpp"
#include "geometry/routes.hpp"
#include "world/hexes/hexes.hpp"

namespace mapgen::world {

void classifyWater(HexLand& land, const Frame& frame, const Plates& plates, const HexSettings& settings,
                   Stream stream) {
  const Grid& grid = land.grid;
  const auto waters =
      findComponents<TileId>(grid, grid.tileCount(), [&](TileId tile) { return !land.isLand(tile); });
  const double largestLake = settings.largestLake * std::max(1.0, frame.scale);
  const int widestShelf = roundToInt(3 * std::sqrt(frame.scale));
  const auto stepsFromRegion = [&](Region region) {
    return stepsFrom(
        grid, grid.tileCount(),
        idsWhere(grid.tiles(), [&](TileId tile) { return land.regionAt(tile) == region; }),
        [](TileId) { return true; }, widestShelf + kRegionGap + roundToInt(std::sqrt(largestLake)));
  };
  const PerTile<int> fromHomelands = stepsFromRegion(Region::homelands);
  const PerTile<int> fromDistantLands = stepsFromRegion(Region::distantLands);
  const auto offshore = [&](TileId tile) { return std::min(fromHomelands[tile], fromDistantLands[tile]); };
  const auto settle = [&](TileId tile, Surface surface) {
    for (const TileId image : land.symmetry.orbit(tile)) {
      land.hexes[image].surface = surface;
      land.hexes[image].region =
          fromHomelands[tile] <= fromDistantLands[tile] ? Region::homelands : Region::distantLands;
    }
  };

  std::vector<TileId> shallows;
  for (const TileId tile : grid.tiles()) {
    if (land.isLand(tile)) {
      settle(tile, Surface::land);
    } else if (waters.sizeAt(tile) <= largestLake && waters.sizeAt(tile) < grid.tileCount()) {
      settle(tile, Surface::lake);
    } else if (offshore(tile) == 1) {
      settle(tile, Surface::coast);
      shallows.push_back(tile);
    }
  }

  // Shelves reach out from the coast, but not into a trench, nor near enough to meet the other region's.
  const Noise noise = noiseOver(frame.space, stream, 9 * frame.scale, 3);
  const auto isShallow = [&](TileId tile) { return land.hexes[tile].surface == Surface::coast; };
  for (std::size_t head = 0; head < shallows.size(); ++head) {
    for (const TileId tile : grid.neighbours(shallows[head])) {
      if (land.hexes[tile].surface != Surface::ocean || offshore(tile) > widestShelf ||
          !land.symmetry.inside(tile) ||
          std::max(fromHomelands[tile], fromDistantLands[tile]) - offshore(tile) < kRegionGap - 1) {
        continue;
      }
      const Stress stress = plates.stress[land.hexes[tile].cell];
      const double trench =
          std::max(0.0F, stress.collision) * clamp01(1 - stress.distance / (4 * frame.scale));
      const double width =
          widestShelf * (settings.shelves + 0.2 + noiseAt(noise, grid, land.symmetry, tile) - trench);
      if ((settings.shelves == 0 || offshore(tile) > width) && countAround(grid, tile, isShallow) < 5)
        continue;
      settle(tile, Surface::coast);
      shallows.push_back(tile);
    }
  }
}

}  // namespace mapgen::world
