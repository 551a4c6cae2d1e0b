#pragma once

#include <array>
#include <optional>

#include "mapgen/geometry/grid.hpp"
#include "render/canvas/painter.hpp"

namespace mapgen {

/// The corners of one tile, clockwise.
struct TileShape {
  std::array<Vec2, 6> corners;
  std::size_t count = 0;
  operator Points() const { return {corners.data(), count}; }
};

/// Where a map lies in a picture. Map positions are in tile widths, as Grid gives them.
struct View {
  Vec2 origin;       ///< the pixel of map position (0, 0)
  double scale = 1;  ///< pixels a tile
  Rect area;         ///< the pixels that the map covers

  Vec2 toPixel(Vec2 position) const { return origin + position * scale; }
  Vec2 toMap(Vec2 pixel) const { return (pixel - origin) * (1 / scale); }
  Vec2 centre(const Grid& grid, TileId tile) const { return toPixel(grid.centre(tile)); }
  /// The pixel of a tile's centre, or of its copy across the wrap; nothing if neither lies in the area.
  std::optional<Vec2> find(const Grid& grid, TileId tile) const;
  /// A tile's outline about a pixel; `size` below 1 shrinks it.
  TileShape shapeAt(const Grid& grid, Vec2 pixel, double size = 1) const;
  TileShape shape(const Grid& grid, TileId tile, double size = 1) const {
    return shapeAt(grid, centre(grid, tile), size);
  }

  /// Calls `draw(pixel)` for each copy of a map position, across the wrap, within `reach` tiles of the area.
  template <class Draw>
  void eachCopy(const Grid& grid, Vec2 position, double reach, Draw draw) const {
    const Rect near = area.grown(reach * scale);
    const int across = grid.wrapsX() ? 1 : 0;
    const int down = grid.wrapsY() ? 1 : 0;
    for (int row = -down; row <= down; ++row) {
      for (int column = -across; column <= across; ++column) {
        const Vec2 pixel = toPixel(position + Vec2{column * grid.extent().x, row * grid.extent().y});
        if (near.contains(pixel)) draw(pixel);
      }
    }
  }
};

/// From a tile's centre to that of its neighbour in a direction.
inline Vec2 sideStep(const Grid& grid, int direction) {
  return grid.corner(direction) + grid.corner(direction + 1);
}

/// The box around a rectangle of tiles, tips included, in map positions. It may run on beyond a wrap.
Rect tileBounds(const Grid& grid, Coord first, Coord last);
inline Rect tileBounds(const Grid& grid) {
  return tileBounds(grid, {}, {grid.width() - 1, grid.height() - 1});
}
/// The rectangle that repeats when the map wraps. The tips of the outermost hexes stick out of it.
inline Rect periodBounds(const Grid& grid) { return {0, 0, grid.extent().x, grid.extent().y}; }

}  // namespace mapgen
