#pragma once

#include <span>

#include "formats/tiled/files/layout.hpp"

namespace mapgen::tiled {

/// Where an export draws the sprite of something that covers several tiles.
struct SpritePlace {
  Vec2 foot;         ///< the middle of the sprite's bottom edge, in drawn pixels
  double scale = 1;  ///< of a sprite of ours
};

/// Our sprite grows to fit the box around the footprint. The user's keeps its size, and stands at the bottom
/// of that box. `origin` is where Tiled shows the grid's first tile.
SpritePlace placeSprite(const Layout& layout, const Grid& grid, Coord origin,
                        std::span<const Coord> footprint, bool isOurSprite);

}  // namespace mapgen::tiled
