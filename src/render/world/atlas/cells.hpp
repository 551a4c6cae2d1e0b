#pragma once

#include "render/world/atlas/block.hpp"

namespace mapgen::atlas {

/// The map's tiles, or larger hexes over the same ground where tiles would be smaller than wanted. Work and
/// memory then follow the size of the picture, whatever the size of the map.
class Cells {
 public:
  Cells(const Grid& tiles, const Canvas& canvas, double leastPixels);

  /// Its squares always have eight neighbours, so that nothing drawn from it favours rows and columns.
  const Grid& grid() const { return grid_; }
  const Grid& tiles() const { return tiles_; }
  bool areTiles() const { return areTiles_; }
  TileId cellOf(TileId tile) const;
  /// Pixels for each unit of this grid, east and south.
  Vec2 size() const { return size_; }
  Vec2 toPixel(Vec2 position) const { return {position.x * size_.x, position.y * size_.y}; }

 private:
  Grid tiles_;
  Grid grid_;
  bool areTiles_;
  Vec2 size_;
};

}  // namespace mapgen::atlas
