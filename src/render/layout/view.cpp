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

Rect tileBounds(const Grid& grid) {
  const Vec2 extent = grid.extent();
  const double tip = kHexRowHeight / 6;
  if (grid.shape() == Shape::hex)
    return {0, -tip, extent.x + (grid.height() > 1 ? 0.5 : 0), extent.y + 2 * tip};
  if (grid.shape() == Shape::hexFlat)
    return {-tip, 0, extent.x + 2 * tip, extent.y + (grid.width() > 1 ? 0.5 : 0)};
  if (grid.shape() == Shape::iso)
    return {0, -kIsoRowHeight / 2, extent.x + kIsoRowHeight, extent.y + kIsoRowHeight};
  return periodBounds(grid);
}

}  // namespace mapgen
