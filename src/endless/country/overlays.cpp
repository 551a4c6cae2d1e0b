#include <algorithm>
#include <array>
#include <map>

#include "core/ranges.hpp"
#include "core/text.hpp"
#include "endless/country/country.hpp"
#include "endless/tilesets/tiled_tiles.hpp"
#include "endless/tilesets/wang.hpp"

namespace mapgen::endless {
namespace {

/// The tile for a cell on top of another, which from now on fits as that one does.
Tile& layOn(Tileset& tileset, const tiled::PaintedMap& source, TileIndex below, const tiled::Cell& cell,
            const std::string& name) {
  const TileIndex index = addOnTop(tileset, source, below, std::array{LayerCell{0, cell}});
  Tile& tile = tileset.tiles[index];
  tile.family = tileset.tiles[below].family;
  tile.terrains = tileset.tiles[below].terrains;
  tile.cover = Cover::none;
  tile.weight = source.tile(cell).probability > 0 ? source.tile(cell).probability : 1;
  tile.legend.name = titleOf(name);
  tile.legend.colour = colourOfName(lowerCase(name));
  return tile;
}

}  // namespace

void addOverlayTerrain(Tileset& tileset, const tiled::PaintedMap& source, TerrainIndex ground,
                       RoleHolder& holder) {
  const TileIndex below = plainTileOf(tileset, ground);
  holder.terrain = static_cast<TerrainIndex>(tileset.terrains.size());
  tileset.terrains.push_back({holder.name, tileset.sampleArea > 0 ? kShareOfUnpainted : 1});
  const auto lay = [&](const tiled::Cell& cell) -> Tile& {
    Tile& tile = layOn(tileset, source, below, cell, holder.name);
    tile.legend.properties.set("terrain", lowerCase(holder.name));
    return tile;
  };
  for (const tiled::Cell& cell : holder.cells) fillCorners(lay(cell), holder.terrain);
  if (holder.otherSet == nullptr) return;
  tileset.terrains.back().blocks = terrainsOf(*holder.otherSet)[holder.colour].blocks;
  // The set's other colour, if it has one, is taken for the ground. A set with several may name that.
  const auto isBackdrop = [&](int colour) {
    return colour == 0 || holder.otherSet->colours.size() == 2 ||
           terrainNamed(tileset, holder.otherSet->colours[colour - 1].name) == ground;
  };
  for (const tiled::Transform transform : allowedTransforms(source.tilesets[holder.sheet])) {
    for (const tiled::WangTile& given : holder.otherSet->tiles) {
      const Sockets sockets = socketsOf(given, holder.otherSet->type, transform);
      const auto isForeign = [&](int colour) { return colour != holder.colour && !isBackdrop(colour); };
      if (!contains(sockets, holder.colour) || std::ranges::any_of(sockets, isForeign)) continue;
      Tile& tile =
          lay({holder.sheet, given.id, transform == tiled::Transform() ? given.transform : transform});
      tile.fitsByTerrain = true;
      for (int slot = 0; slot < kMiddleSlot; ++slot) {
        if (sockets[slot] == holder.colour) tile.terrains[slot] = holder.terrain;
      }
    }
  }
}

void addCover(Tileset& tileset, const tiled::PaintedMap& source, TerrainIndex ground,
              const std::vector<tiled::Cell>& cells, Cover cover) {
  const TileIndex below = plainTileOf(tileset, ground);
  for (const tiled::Cell& cell : cells)
    layOn(tileset, source, below, cell, cover == Cover::road ? "road" : "wall").cover = cover;
}

void addBridges(Tileset& tileset, const tiled::PaintedMap& source, const TerrainTree& tree,
                TerrainIndex water, const std::vector<tiled::Cell>& cells) {
  tiled::Cell northSouth = cells.size() > 1 ? cells[1] : cells[0];
  if (cells.size() == 1) northSouth.transform.turns = 1;
  std::map<TileTerrains, TileIndex> banks;
  for (int index = 0; index < tileset.count(); ++index) {
    const Tile& tile = tileset.tiles[index];
    const auto isBank = [&](TerrainIndex terrain) {
      return terrain == kUnsetTerrain || tree.isWithin(water, terrain);
    };
    if (tile.weight <= 0 || tile.cover != Cover::none || !std::ranges::all_of(tile.terrains, isBank))
      continue;
    TileIndex& commonest = banks.try_emplace(tile.terrains, static_cast<TileIndex>(index)).first->second;
    if (tile.weight > tileset.tiles[commonest].weight) commonest = static_cast<TileIndex>(index);
  }
  for (const auto& [terrains, bank] : banks) {
    layOn(tileset, source, bank, cells[0], "bridge").cover = Cover::bridgeEastWest;
    layOn(tileset, source, bank, northSouth, "bridge").cover = Cover::bridgeNorthSouth;
  }
}

}  // namespace mapgen::endless
