#include "world/3_landmasses/drawn_coast.hpp"

#include <algorithm>

#include "geometry/routes.hpp"

namespace mapgen::world {

MaskedLand groupLand(const Frame& frame, const PerTile<Flag>& land) {
  const Grid& grid = frame.grid;
  const auto isLand = [&](TileId tile) { return land[tile] != 0; };
  const auto pieces = findComponents(grid, isLand);
  const auto groups =
      findComponents(grid, [&](TileId tile) { return isLand(tile) || countAround(grid, tile, isLand) > 0; });
  std::vector<int> landOfGroup(groups.count());
  for (const TileId tile : idsWhere(grid.tiles(), isLand)) ++landOfGroup[groups.of[tile]];
  const auto homelands = std::max_element(landOfGroup.begin(), landOfGroup.end()) - landOfGroup.begin();

  constexpr double kLargestIsland = 0.01;
  MaskedLand mask{
      PerTile<ContinentId>(grid.tileCount()), IdVector<ContinentId, Continent>(pieces.count()), {}};
  for (const TileId tile : idsWhere(grid.tiles(), isLand)) {
    const ContinentId id = mask.ofTile[tile] = ContinentId(pieces.of[tile]);
    const bool home = std::ranges::any_of(frame.symmetry.orbit(tile),
                                          [&](TileId image) { return groups.of[image] == homelands; });
    mask.continents[id] = {.seed = CellId(0),
                           .region = home ? Region::homelands : Region::distantLands,
                           .island = pieces.sizeAt(tile) < kLargestIsland * grid.tileCount(),
                           .landmass = id,
                           .area = pieces.sizeAt(tile) * grid.tileArea(),
                           .waters = home ? 0 : 1};
  }
  return mask;
}

Land landOnMesh(const Grid& grid, const Mesh& mesh, const MaskedLand& mask) {
  Land land{mask.continents, PerCell<ContinentId>(mesh.cellCount())};
  for (const CellId cell : mesh.cells()) {
    const TileId tile = grid.tileAt(mesh.site(cell));
    if (!tile.valid() || !mask.ofTile[tile].valid()) continue;
    land.ofCell[cell] = mask.ofTile[tile];
    land.continents[mask.ofTile[tile]].seed = cell;
  }
  return land;
}

}  // namespace mapgen::world
