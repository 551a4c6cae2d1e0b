#pragma once

#include <span>
#include <vector>

#include "fairness/measure.hpp"

namespace mapgen {

/// Who reaches each tile first on foot. The last step may be onto a tile that cannot be crossed.
class Holdings {
 public:
  Holdings(const Ground& ground, std::span<const TileId> starts);

  /// kUnreached where nobody gets to.
  int steps(TileId tile) const { return steps_[tile]; }
  /// The starts that tie for a tile, in order.
  std::span<const int> holders(TileId tile) const { return groups_[group_[tile]]; }
  /// -1 for a tile that is shared, or nobody's.
  int soleHolder(TileId tile) const { return holders(tile).size() == 1 ? holders(tile).front() : -1; }
  /// Every tile that is held, nearest first.
  const std::vector<TileId>& tiles() const { return tiles_; }

 private:
  PerTile<int> steps_;
  PerTile<int> group_;
  std::vector<std::vector<int>> groups_;
  std::vector<TileId> tiles_;
};

}  // namespace mapgen
