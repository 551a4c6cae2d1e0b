#include "geometry/symmetry.hpp"

#include <algorithm>

namespace mapgen {

Symmetry::Symmetry(SymmetryKind kind, const Grid& grid)
    : kind_(kind), shape_(grid.shape()), space_(grid), centre_(space_.centre()) {
  if (!active()) return;
  const TileId middle = grid.at({(grid.width() - 1) / 2, (grid.height() - 1) / 2});
  if (radial()) {
    centre_ = grid.centre(middle);
    radius_ = (std::min(grid.width(), grid.height()) - 1) / 2;
  } else if (shape_ == Shape::hexFlat && grid.width() % 2 == 0) {
    // A mirror must run through a column, and half a turn takes even columns to odd ones, which lie lower.
    centre_ = centre_ + (kind == SymmetryKind::mirror ? Vec2{kHexRowHeight / 2, 0} : Vec2{0, 0.25});
  } else if (shape_ == Shape::hex && kind == SymmetryKind::rotate2 && grid.height() % 2 == 0) {
    // Half a turn takes even rows to odd ones, which are shifted by half a tile.
    centre_.x += 0.25;
  }
  images_.reserve(static_cast<std::size_t>(grid.tileCount()) * (order() - 1));
  for (const TileId tile : grid.tiles()) {
    const bool beyond = radial() && depthInside(grid.centre(tile)) < -0.25;
    for (int copy = 1; copy < order(); ++copy) {
      images_.push_back(beyond ? TileId() : grid.tileAt(image(grid.centre(tile), copy)));
    }
  }
}

double Symmetry::depthInside(Vec2 position) const {
  Vec2 from{std::abs(position.x - centre_.x), std::abs(position.y - centre_.y)};
  if (shape_ == Shape::hexFlat) std::swap(from.x, from.y);
  return inradius() -
         std::max(from.y, shape_ == Shape::square ? from.x : from.x * kHexRowHeight + from.y / 2);
}

Vec2 Symmetry::image(Vec2 position, int copy) const {
  if (copy == 0) return position;
  const Vec2 from = position - centre_;
  if (kind_ == SymmetryKind::mirror) return space_.wrapped(centre_ + Vec2{-from.x, from.y});
  static constexpr std::array<Vec2, 6> kSixths{{{1, 0},
                                                {0.5, kHexRowHeight},
                                                {-0.5, kHexRowHeight},
                                                {-1, 0},
                                                {-0.5, -kHexRowHeight},
                                                {0.5, -kHexRowHeight}}};
  static constexpr std::array<Vec2, 4> kQuarters{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  const Vec2 turn = kind_ == SymmetryKind::rotate4 ? kQuarters[copy] : kSixths[copy * 6 / order()];
  return space_.wrapped(centre_ + Vec2{from.x * turn.x - from.y * turn.y, from.x * turn.y + from.y * turn.x});
}

int Symmetry::imageOfDirection(int direction, int copy) const {
  const int sides = shape_ == Shape::square ? 4 : 6;
  if (kind_ != SymmetryKind::mirror || copy == 0) return (direction + copy * sides / order()) % sides;
  const int imageOfFirst = shape_ == Shape::hex ? 3 : 2;
  return (sides + imageOfFirst - direction) % sides;
}

Orbit<TileId> Symmetry::gatherOrbit(TileId tile) const {
  Orbit<TileId> result(tile);
  for (int copy = 1; copy < order() && inside(tile); ++copy) result.add(image(tile, copy));
  return result;
}

TileId Symmetry::findLeader(TileId tile) const { return std::ranges::min(gatherOrbit(tile)); }

}  // namespace mapgen
