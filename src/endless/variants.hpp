#pragma once

#include "endless/tilesets/tileset.hpp"

namespace mapgen::endless {

using VariantPatch = Patch<std::uint8_t>;

inline std::uint8_t variantAt(const Tile& tile, Stream stream, Point at) {
  if (tile.variants.size() == 1) return 0;
  return static_cast<std::uint8_t>(Random(stream.at(at.x, at.y)).weighted(tile.variants));
}

}  // namespace mapgen::endless
