#pragma once

#include "mapgen/core/image.hpp"
#include "render/layout/view.hpp"

namespace mapgen {

/// Fills every tile with its colour, pixel by pixel: much faster than a polygon each, at any size of map.
/// Tiles with an alpha of 0 are left alone. `lines` goes between tiles, and fades out as they get small.
void fillTiles(Image& image, const View& view, const Grid& grid, const PerTile<Colour>& colours,
               Colour lines = {0, 0, 0, 0});
/// The same for a painter of either kind.
void fillTiles(Painter& painter, const View& view, const Grid& grid, const PerTile<Colour>& colours,
               Colour lines);

/// Strokes each side of a tile for which `wanted(tile, neighbour)`. The neighbour is none at an edge.
template <class Wanted>
void strokeSides(Painter& painter, const View& view, const Grid& grid, Stroke stroke, Wanted wanted) {
  const int sides = grid.directionCount();
  for (const TileId tile : grid.tiles()) {
    const std::span<const TileId> around = grid.neighbours(tile);
    const bool bySide = std::ssize(around) == sides && grid.diagonals() == Diagonals::no;
    for (int side = 0; side < sides; ++side) {
      if (!wanted(tile, bySide ? around[side] : grid.step(tile, side))) continue;
      const Vec2 centre = grid.centre(tile);
      painter.line(view.toPixel(centre + grid.corner(side)), view.toPixel(centre + grid.corner(side + 1)),
                   stroke);
    }
  }
}

}  // namespace mapgen
