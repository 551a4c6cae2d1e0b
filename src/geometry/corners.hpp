#pragma once

#include <span>
#include <vector>

#include "geometry/symmetry.hpp"

namespace mapgen {

using CornerId = Id<struct CornerTag>;
template <class T>
using PerCorner = IdVector<CornerId, T>;

/// The points where three hexes or four squares meet, and the sides that join them. Those on the rim of the
/// map are left out.
class Corners {
 public:
  /// Side `direction` of a tile, from the tile's corner of that number to the next one clockwise.
  struct Side {
    TileId tile;
    int direction = 0;
  };

  /// The grid must outlive it.
  explicit Corners(const Grid& grid);

  int count() const { return static_cast<int>(sides_.size()) / degree_; }
  IdRange<CornerId> ids() const { return IdRange<CornerId>(count()); }
  /// The sides that start at a corner: one of each tile that meets there.
  std::span<const Side> sidesFrom(CornerId corner) const {
    return std::span(sides_).subspan(static_cast<std::size_t>(corner.index()) * degree_, degree_);
  }
  CornerId of(TileId tile, int index) const {
    return ofTile_[static_cast<std::size_t>(tile.index()) * directions_ + index % directions_];
  }
  /// None on the rim.
  CornerId endOf(Side side) const { return of(side.tile, side.direction + 1); }
  /// None outside the symmetry.
  CornerId image(CornerId corner, const Symmetry& symmetry, int copy) const;

 private:
  int directions_;
  int degree_;
  std::vector<CornerId> ofTile_;
  std::vector<Side> sides_;
};

}  // namespace mapgen
