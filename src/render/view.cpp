#include "render/view.hpp"

namespace mapgen {

TileShape View::shapeAt(const Grid& grid, Vec2 pixel, double size) const {
  TileShape shape;
  shape.count = grid.directionCount();
  for (int index = 0; index < grid.directionCount(); ++index) {
    shape.corners[index] = pixel + grid.corner(index) * (scale * size);
  }
  return shape;
}

Rect tileBounds(const Grid& grid) {
  if (grid.shape() == Shape::square) return periodBounds(grid);
  const double tip = kHexRowHeight / 6;
  return {0, -tip, grid.width() + (grid.height() > 1 ? 0.5 : 0), grid.extent().y + 2 * tip};
}

}  // namespace mapgen
