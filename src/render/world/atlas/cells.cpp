#include "render/world/atlas/cells.hpp"

namespace mapgen::atlas {

Cells::Cells(const Grid& tiles, const Canvas& canvas, double leastPixels) : tiles_(tiles), grid_(tiles) {
  if (canvas.scale < leastPixels) {
    const double share = canvas.scale / leastPixels;
    grid_ = Grid(Shape::hex, std::max(floorToInt(tiles.width() * share), 1),
                 2 * std::max(floorToInt(tiles.height() * share / 2), 1), tiles.wrap());
  }
  size_ = {canvas.period.x / grid_.extent().x, canvas.period.y / grid_.extent().y};
}

TileId Cells::cellOf(TileId tile) const {
  if (areTiles()) return tile;
  const Coord at = tiles_.coord(tile);
  const int row = (2 * at.y + 1) * grid_.height() / (2 * tiles_.height());
  const int column = floorToInt((at.x + 0.5) * grid_.width() / tiles_.width() - 0.5 * (row & 1));
  return TileId(row * grid_.width() + (column >= 0 ? column : grid_.wrapsX() ? grid_.width() - 1 : 0));
}

}  // namespace mapgen::atlas
