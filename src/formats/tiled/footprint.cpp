#include "formats/tiled/footprint.hpp"

#include <algorithm>
#include <cstdlib>

namespace mapgen::tiled {

SpritePlace placeSprite(const Layout& layout, const Grid& grid, Coord origin,
                        std::span<const Coord> footprint, bool isOurSprite) {
  const auto centreOf = [&](Coord at) { return layout.drawnCentre({origin.x + at.x, origin.y + at.y}); };
  const Coord last = footprint.back();
  Vec2 low = centreOf(last);
  Vec2 high = low;
  for (const Coord tile : footprint) {
    const bool acrossSeam = grid.wrapsX() && (2 * std::abs(tile.x - last.x) > grid.width() ||
                                              2 * std::abs(tile.y - last.y) > grid.height());
    if (acrossSeam) continue;
    const Vec2 centre = centreOf(tile);
    low = {std::min(low.x, centre.x), std::min(low.y, centre.y)};
    high = {std::max(high.x, centre.x), std::max(high.y, centre.y)};
  }
  const double scale = 1 + std::min((high.x - low.x) / layout.width, (high.y - low.y) / layout.height);
  const double bottom =
      isOurSprite ? (low.y + high.y + scale * layout.height) / 2 : high.y + layout.height / 2.0;
  return {{(low.x + high.x) / 2, bottom}, scale};
}

}  // namespace mapgen::tiled
