#pragma once

#include <span>

#include "render/endless/tile_art.hpp"
#include "render/layout/view.hpp"

namespace mapgen::endless {

/// A rectangle of tiles to draw. Each span is a layer, in rows from the top.
struct Scene {
  int width = 0;
  int height = 0;
  std::span<const std::int32_t> tiles;
  std::span<const std::int32_t> variants;  ///< empty for the first of each
  std::span<const std::int32_t> heights;   ///< empty for no relief
  std::span<const std::int32_t> moisture;  ///< empty for no tint
  bool underground = false;                ///< heights rise into the rock
  const Map* decorated = nullptr;          ///< the map of these tiles, if its obstacles are to be drawn
};

/// Draws a scene into the view's area: the ground, and then what stands on it from north to south.
void paintScene(Image& picture, const View& view, const Scene& scene, const TileArt& art, bool night,
                int jobs);

}  // namespace mapgen::endless
