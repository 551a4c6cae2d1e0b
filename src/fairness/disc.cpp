#include "fairness/disc.hpp"

#include <algorithm>

namespace mapgen {

Disc::Disc(const Grid& grid, int radius) : grid_(grid), radius_(radius) {}

void Disc::moveTo(TileId centre) {
  const Coord at = grid_.coord(centre);
  // A step north or south between `iso` squares crosses two rows.
  const int rows = grid_.shape() == Shape::iso ? 2 * radius_ : radius_;
  const bool inner = std::min(at.x, grid_.width() - 1 - at.x) >= radius_ &&
                     std::min(at.y, grid_.height() - 1 - at.y) >= rows;
  centre_ = centre;
  current_ = inner ? 2 * (at.y & 1) + (at.x & 1) : kAtEdge;
  Rings& rings = rings_[current_];
  if (inner && !rings.offsets.empty()) return;

  // A counting sort by steps.
  const std::vector<TileId> tiles = grid_.within(centre, radius_);
  std::vector<int> steps(tiles.size());
  rings.begins.assign(radius_ + 3, 0);
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    steps[index] = grid_.distance(centre, tiles[index]);
    ++rings.begins[steps[index] + 2];
  }
  for (int ring = 2; ring < radius_ + 3; ++ring) rings.begins[ring] += rings.begins[ring - 1];
  rings.offsets.resize(tiles.size());
  for (std::size_t index = 0; index < tiles.size(); ++index)
    rings.offsets[rings.begins[steps[index] + 1]++] = tiles[index].index() - centre.index();
}

}  // namespace mapgen
