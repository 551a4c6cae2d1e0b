#pragma once

#include <span>

#include "endless/tilesets/tileset.hpp"
#include "formats/tiled/files/painted_map.hpp"

// How tiles from Tiled stand in a legend, whether a Wang set or a sample gave them.
namespace mapgen::endless {

/// The tile of a cell on which nothing is painted.
inline constexpr std::string_view kEmptyTileId = "empty";
/// What shows where nothing is painted, and through transparent pixels.
inline constexpr Colour kBareGround = rgb(0xd9d5c9);

/// One of the Tiled tiles that make up a tile of ours.
struct LayerCell {
  int layer = 0;
  tiled::Cell cell;
  bool operator==(const LayerCell&) const = default;
};

/// "12", or "12 5" with its orientation.
std::string idOfCell(const tiled::Cell& cell);
/// "12+40 1". A tile from another tileset than `plainSheet` has that one's name, as in "props:40".
std::string idOfStack(const tiled::PaintedMap& map, std::span<const LayerCell> cells, int plainSheet);
/// The tile that some cells make, one on top of the other. The topmost that says whether it blocks decides.
Tile tileOfStack(const tiled::PaintedMap& map, std::span<const LayerCell> cells, int plainSheet);
/// The index of the tile that is `ground` with more cells on top, which is added to the tileset if it is new.
/// It has the ground's terrains and family, and no weight. Call fitAsFamilies() after the last one.
TileIndex addOnTop(Tileset& tileset, const tiled::PaintedMap& map, TileIndex ground,
                   std::span<const LayerCell> cells);
/// From the bottom up; none for a tile that is empty, or not from Tiled. Throws InputError for a damaged
/// entry.
std::vector<LayerCell> cellsOf(const LegendEntry& entry);
void recordCells(LegendEntry& entry, std::span<const LayerCell> cells);

/// Whether a tile blocks, if a property or a collision shape says anything of it.
std::optional<bool> blocks(const tiled::TileInfo& tile);
/// Gives a tile what Tiled says of it: whether it blocks, and its class as a group.
void takeTileInfo(Tile& tile, const tiled::TileInfo& info);

Tile emptyTile();

/// Throws InputError for a map of hexes or staggered rows.
void requireSquares(const tiled::PaintedMap& map);

}  // namespace mapgen::endless
