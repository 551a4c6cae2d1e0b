#pragma once

#include <array>
#include <vector>

#include "mapgen/geometry/grid.hpp"

namespace mapgen {

/// Grid::within() for loops over a whole map: away from the edges it neither allocates nor divides.
class Disc {
 public:
  Disc(const Grid& grid, int radius) : grid_(grid), radius_(radius) {
    for (int y = radius; y < radius + 2; ++y) {
      if (!clearOfEdges({radius, y})) continue;
      const TileId centre = grid.at({radius, y});
      for (const TileId tile : grid.within(centre, radius))
        offsets_[y & 1].push_back({tile.index() - centre.index(), grid.distance(centre, tile)});
    }
  }

  /// Calls `visit(tile, steps)` for each tile within the radius.
  template <class Visit>
  void around(TileId centre, Visit visit) const {
    if (const Coord at = grid_.coord(centre); clearOfEdges(at)) {
      for (const Offset offset : offsets_[at.y & 1])
        visit(TileId(centre.index() + offset.tiles), offset.steps);
    } else {
      for (const TileId tile : grid_.within(centre, radius_)) visit(tile, grid_.distance(centre, tile));
    }
  }

 private:
  struct Offset {
    int tiles;
    int steps;
  };

  bool clearOfEdges(Coord at) const {
    return at.x >= radius_ && at.y >= radius_ && at.x + radius_ < grid_.width() &&
           at.y + radius_ < grid_.height();
  }

  const Grid& grid_;
  int radius_;
  std::array<std::vector<Offset>, 2> offsets_;  ///< for even and odd rows
};

}  // namespace mapgen
