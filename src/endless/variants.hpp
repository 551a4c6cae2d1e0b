#pragma once

#include "endless/tilesets/tileset.hpp"

namespace mapgen::endless {

using VariantPatch = Patch<std::uint8_t>;

inline std::uint8_t variantAt(const Tile& tile, Stream stream, Point at) {
  if (tile.variants.size() == 1) return 0;
  return static_cast<std::uint8_t>(Random(stream.at(at.x, at.y)).weighted(tile.variants));
}

/// Stage 4: each tile takes one of its weighted variants, by a hash of its position.
inline VariantPatch chooseVariants(const Tileset& tileset, Stream stream, const TilePatch& tiles) {
  VariantPatch variants(tiles.area);
  tiles.area.forEach([&](Point at) { variants[at] = variantAt(tileset.tiles[tiles[at]], stream, at); });
  return variants;
}

}  // namespace mapgen::endless
