#pragma once

#include <array>
#include <vector>

#include "mapgen/geometry/grid.hpp"

namespace mapgen {

/// The rings of tiles around a centre that moves over a whole map. Away from the edges, a move costs nothing.
class Disc {
 public:
  Disc(const Grid& grid, int radius);

  void moveTo(TileId centre);

  /// Calls `visit(tile)` for each tile from `nearest` to `farthest` steps away, at most the radius.
  template <class Visit>
  void visit(int nearest, int farthest, Visit visit) const {
    const Rings& rings = rings_[current_];
    for (int index = rings.begins[nearest]; index < rings.begins[farthest + 1]; ++index)
      visit(TileId(centre_.index() + rings.offsets[index]));
  }

 private:
  struct Rings {
    std::vector<int> offsets;  ///< from the centre's index, nearest first
    std::vector<int> begins;   ///< of each ring among the offsets
  };
  static constexpr int kAtEdge = 4;

  const Grid& grid_;
  int radius_;
  TileId centre_;
  std::array<Rings, 5> rings_;  ///< for odd and even rows and columns, and for one centre near an edge
  int current_ = 0;
};

}  // namespace mapgen
