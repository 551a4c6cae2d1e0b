#pragma once

#include "endless/solver/adjacency.hpp"

namespace mapgen::endless {

/// The tiles still possible in each cell of a rectangle whose outermost ring is given. Cells count in
/// rows from the top. Changes stay on trial until commit() or undo().
class Wave {
 public:
  /// Every cell starts with all placeable tiles, at level 0.
  Wave(const Adjacency& adjacency, int width, int height);

  int neighbour(int cell, int side) const { return cell + offsets_[side]; }
  bool isInside(int cell) const { return inside_[cell] != 0; }
  ConstMask options(int cell) const { return {&options_[static_cast<std::size_t>(cell) * words_], words_}; }

  /// Two neighbours are held to the rules of the higher of their levels.
  int level(int cell) const { return levels_[cell]; }
  void setLevel(int cell, int level) { levels_[cell] = static_cast<std::uint8_t>(level); }

  /// These change a cell, and leave its neighbours to the next propagate().
  void set(int cell, ConstMask tiles);
  void assign(int cell, TileIndex tile);
  void ban(int cell, TileIndex tile);
  /// Has the next propagate() start from a cell that did not change.
  void revisit(int cell);

  /// Removes every option that lacks a neighbour. Returns the first cell left with none, or -1.
  int propagate();

  /// The cells that propagate() has visited since the last commit, once each. All that changed are among
  /// them.
  std::span<const int> changed() const { return {trail_.data(), trailLength_}; }
  void commit();
  void undo();

 private:
  Mask edit(int cell);
  void putOnTrail(int cell) {
    trail_[trailLength_] = cell;
    trailLength_ += std::exchange(onTrail_[cell], 1) ^ 1U;
  }
  template <int Words>
  int propagateWith();

  const Adjacency& adjacency_;
  std::size_t words_;
  std::array<int, kSides> offsets_;
  std::vector<Word> options_;
  std::vector<Word> saved_;  ///< the options at the last commit
  std::vector<std::uint8_t> levels_;
  std::vector<Flag> inside_;
  std::vector<Flag> queued_;
  std::vector<Flag> onTrail_;
  std::vector<int> queue_;  ///< a ring buffer, whose length is a power of two
  std::size_t head_ = 0;
  std::size_t tail_ = 0;
  std::vector<int> trail_;
  std::size_t trailLength_ = 0;
};

}  // namespace mapgen::endless
