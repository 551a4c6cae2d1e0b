#include "world/land/mask.hpp"

#include <algorithm>

#include "core/math.hpp"
#include "geometry/routes.hpp"

namespace mapgen::world {
namespace {

bool isOpaque(Colour pixel) { return pixel.alpha >= 128; }
bool isLight(Colour pixel) { return 299 * pixel.red + 587 * pixel.green + 114 * pixel.blue >= 127500; }

PerTile<Flag> sampleLand(const Grid& grid, const Image& image) {
  const auto any = [&](auto test) { return std::any_of(image.pixels.begin(), image.pixels.end(), test); };
  const bool silhouette = any([](Colour pixel) { return !isOpaque(pixel); }) &&
                          !any([](Colour pixel) { return isOpaque(pixel) && isLight(pixel); });
  constexpr int kSamples = 5;
  PerTile<Flag> land(grid.tileCount());
  for (const TileId tile : grid.tiles()) {
    const Vec2 centre = grid.centre(tile);
    int votes = 0;
    for (int row = 0; row < kSamples; ++row) {
      const double y = (centre.y + ((row + 0.5) / kSamples - 0.5) * kHexRowHeight) / grid.extent().y;
      for (int column = 0; column < kSamples; ++column) {
        const int x =
            floorToInt((centre.x + (column + 0.5) / kSamples - 0.5) / grid.extent().x * image.width);
        const Colour pixel = image.at(grid.wrapsX() ? floorMod(x, image.width) : std::min(x, image.width - 1),
                                      std::min(floorToInt(y * image.height), image.height - 1));
        votes += isOpaque(pixel) && (silhouette || isLight(pixel)) ? 1 : 0;
      }
    }
    land[tile] = 2 * votes > kSamples * kSamples ? 1 : 0;
  }
  return land;
}

}  // namespace

MaskedLand readMask(const Grid& grid, const Image& image) {
  const PerTile<Flag> land = sampleLand(grid, image);
  const auto isLand = [&](TileId tile) { return land[tile] != 0; };
  const auto pieces = findComponents<TileId>(grid, grid.tileCount(), isLand);
  const auto groups = findComponents<TileId>(grid, grid.tileCount(), [&](TileId tile) {
    return isLand(tile) || countAround(grid, tile, isLand) > 0;
  });
  std::vector<int> groupLand(groups.count());
  for (const TileId tile : idsWhere(grid.tiles(), isLand)) ++groupLand[groups.of[tile]];
  const auto homelands = std::max_element(groupLand.begin(), groupLand.end()) - groupLand.begin();

  constexpr double kLargestIsland = 0.01;
  MaskedLand mask{PerTile<ContinentId>(grid.tileCount()), IdVector<ContinentId, Continent>(pieces.count())};
  for (const TileId tile : idsWhere(grid.tiles(), isLand)) {
    const ContinentId id = mask.ofTile[tile] = ContinentId(pieces.of[tile]);
    mask.continents[id] = {.seed = CellId(0),
                           .region = groups.of[tile] == homelands ? Region::homelands : Region::distantLands,
                           .island = pieces.sizeAt(tile) < kLargestIsland * grid.tileCount(),
                           .landmass = id,
                           .area = pieces.sizeAt(tile) * kHexRowHeight};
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
