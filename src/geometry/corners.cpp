#include "geometry/corners.hpp"

namespace mapgen {

Corners::Corners(const Grid& grid)
    : directions_(grid.directionCount()),
      degree_(directions_ == 6 ? 3 : 4),
      ofTile_(static_cast<std::size_t>(grid.tileCount()) * directions_) {
  std::vector<Side> around;
  for (const TileId tile : grid.tiles()) {
    for (int index = 0; index < directions_; ++index) {
      if (of(tile, index).valid()) continue;
      around.assign(1, {tile, index});
      // Across a side, its first corner is the neighbour's second.
      while (static_cast<int>(around.size()) < degree_ && around.back().tile.valid()) {
        const Side last = around.back();
        around.push_back(
            {grid.step(last.tile, last.direction), (grid.opposite(last.direction) + 1) % directions_});
      }
      if (!around.back().tile.valid()) continue;
      for (const Side side : around)
        ofTile_[static_cast<std::size_t>(side.tile.index()) * directions_ + side.direction] =
            CornerId(count());
      sides_.insert(sides_.end(), around.begin(), around.end());
    }
  }
}

CornerId Corners::image(CornerId corner, const Symmetry& symmetry, int copy) const {
  if (copy == 0) return corner;
  for (const Side side : sidesFrom(corner)) {
    if (!symmetry.inside(side.tile)) return {};
  }
  const Side side = sidesFrom(corner).front();
  // A mirror turns a side round, so that its start becomes its end.
  return of(symmetry.image(side.tile, copy), symmetry.imageOfDirection(side.direction, copy) +
                                                 (symmetry.kind() == SymmetryKind::mirror ? 1 : 0));
}

}  // namespace mapgen
