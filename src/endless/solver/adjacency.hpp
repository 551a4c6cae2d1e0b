#pragma once

#include "endless/solver/tile_mask.hpp"

namespace mapgen::endless {

/// A tileset's rules as bit tables, with one table for each level of relaxation. Level 0 keeps every
/// constraint, each further level drops the least important soft ones, hardLevel() keeps only the hard ones,
/// and unconstrainedLevel() none.
class Adjacency {
 public:
  explicit Adjacency(const Tileset& tileset);

  /// The length of a mask: 1, 3, 5, 6 or 16, so that propagation can be compiled for each.
  int words() const { return words_; }
  int hardLevel() const { return hardLevel_; }
  int unconstrainedLevel() const { return hardLevel_ + 1; }
  /// The tiles that collapse may choose: those with a weight that can have a neighbour on every side.
  ConstMask placeable() const { return placeable_; }

  /// The tiles that may lie on one side of a tile.
  ConstMask beside(int level, TileIndex tile, int side) const {
    const int bits = chunkBits(words_);
    return {supports(level) + (((tile / bits) << bits | 1 << tile % bits) * kSides + side) * words_,
            static_cast<std::size_t>(words_)};
  }
  bool allows(int level, TileIndex a, int side, TileIndex b) const {
    return includes(beside(level, a, side), b);
  }

  /// A mask is cut into chunks of this many bits. For each chunk and each value of it, supports() holds four
  /// masks: what may lie on each side of any of those tiles. So a large set costs a few lookups.
  static constexpr int chunkBits(int words) { return words <= 5 ? 8 : 4; }
  int chunks() const { return chunks_; }
  const Word* supports(int level) const { return supports_[level].data(); }

 private:
  void addLevel(const Tileset& tileset, int leastImportance, bool unconstrained);
  void findPlaceable(const Tileset& tileset);

  int words_;
  int chunks_;
  int hardLevel_ = 0;
  std::vector<std::vector<Word>> supports_;
  std::vector<Word> placeable_;
};

}  // namespace mapgen::endless
