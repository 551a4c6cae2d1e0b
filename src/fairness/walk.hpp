#pragma once

#include <span>
#include <vector>

#include "geometry/paths.hpp"
#include "mapgen/geometry/grid.hpp"

namespace mapgen {

/// The steps on foot from one tile, at a cost that follows the tiles reached and not the size of the map. The
/// last step may be onto a tile that cannot be crossed.
class Walk {
 public:
  /// Both must outlive it.
  Walk(const Grid& grid, const PerTile<Flag>& passable)
      : grid_(grid), passable_(passable), steps_(passable.size(), kUnreached), queue_(passable.size() + 1) {}

  /// Returns the tiles reached, nearest first. They are valid until the next walk.
  std::span<const TileId> from(TileId start, int limit = kUnreached - 1) {
    return from(std::span(&start, 1), [limit](TileId, int steps) { return steps <= limit; });
  }

  /// Enters a tile only if `enters(tile, steps)`.
  template <class Enters>
  std::span<const TileId> from(std::span<const TileId> starts, Enters enters) {
    TileId* const queue = queue_.data();
    int* const steps = steps_.raw().data();
    for (std::size_t index = 0; index < reached_; ++index) steps[queue[index].index()] = kUnreached;
    std::size_t tail = 0;
    for (const TileId start : starts) {
      steps[start.index()] = 0;
      queue[tail++] = start;
    }
    for (std::size_t head = 0; head < tail; ++head) {
      const TileId here = queue[head];
      if (passable_[here] == 0) continue;
      const int onward = steps[here.index()] + 1;
      // Without branches, which could not be predicted: this is the search's innermost loop.
      for (const TileId next : grid_.neighbours(here)) {
        const int known = steps[next.index()];
        const int isNew = static_cast<int>(known == kUnreached) & static_cast<int>(enters(next, onward));
        queue[tail] = next;
        tail += isNew;
        steps[next.index()] = known - (known - onward) * isNew;
      }
    }
    reached_ = tail;
    return {queue, tail};
  }

  /// Of the last walk; kUnreached where it did not get to.
  int steps(TileId tile) const { return steps_[tile]; }

 private:
  const Grid& grid_;
  const PerTile<Flag>& passable_;
  PerTile<int> steps_;
  std::vector<TileId> queue_;
  std::size_t reached_ = 0;
};

}  // namespace mapgen
