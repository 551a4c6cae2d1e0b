#include "render/layout/view.hpp"

namespace mapgen {

TileShape View::shapeAt(const Grid& grid, Vec2 pixel, double size) const {
  TileShape shape;
  shape.count = grid.directionCount();
  for (int index = 0; index < grid.directionCount(); ++index) {
    shape.corners[index] = pixel + grid.corner(index) * (scale * size);
  }
  return shape;
}

std::optional<Vec2> View::find(const Grid& grid, TileId tile) const {
  if (!tile.valid()) return std::nullopt;
  // A centre may lie on the very edge, which is rounded to a pixel.
  if (area.grown(1).contains(centre(grid, tile))) return centre(grid, tile);
  std::optional<Vec2> found;
  eachCopy(grid, grid.centre(tile), 0, [&](Vec2 pixel) { found = pixel; });
  return found;
}

Rect tileBounds(const Grid& grid, Coord first, Coord last) {
  PointBounds bounds;
  // The second row or column may be shifted against the first.
  for (const int y : {first.y, std::min(first.y + 1, last.y), last.y}) {
    for (const int x : {first.x, std::min(first.x + 1, last.x), last.x}) {
      for (int corner = 0; corner < grid.directionCount(); ++corner)
        bounds.add(grid.centre(Coord{x, y}) + grid.corner(corner));
    }
  }
  return bounds.rect();
}

}  // namespace mapgen
