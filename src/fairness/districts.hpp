#pragma once

#include <vector>

#include "core/random.hpp"
#include "fairness/measure.hpp"
#include "geometry/symmetry.hpp"

namespace mapgen {

/// Divides land into compact districts of equal size, by halving it again and again.
class Districts {
 public:
  Districts(const Ground& ground, const Symmetry& symmetry, Stream stream);

  /// The middles of `count` districts of some land, of which `tiles` has one tile of each orbit. There must
  /// be at least `count`.
  std::vector<TileId> middles(std::span<const TileId> tiles, int count);
  /// The same of all the land that can be walked from a tile, its images included.
  std::vector<TileId> middles(TileId tile, int count);

 private:
  struct Member {
    TileId tile;
    int key = 0;
  };

  void divide(std::span<Member> members, int count, std::vector<TileId>& middles);
  TileId walk(TileId from, std::size_t members);

  const Ground& ground_;
  const Symmetry& symmetry_;
  Random random_;
  PerTile<int> steps_;     ///< of the last walk; negative where impassable
  PerTile<int> district_;  ///< the last one that each tile was put in
  int districts_ = 0;
  std::vector<TileId> queue_;
  std::size_t walked_ = 0;  ///< how much of the queue the last walk filled
};

}  // namespace mapgen
