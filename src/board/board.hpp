#pragma once

#include <vector>

#include "mapgen/geometry/grid.hpp"

namespace mapgen::board {

/// A hole, or outside the outline.
inline constexpr int kNoField = -1;
/// A field with no tile on it yet.
inline constexpr int kOpenField = -2;

/// What every stage gives: for each place, an index into the preset's types, kNoField or kOpenField.
struct Board {
  Grid grid;
  PerTile<int> tiles;

  bool isField(TileId tile) const { return tiles[tile] != kNoField; }
  /// In reading order, as are all the lists here.
  std::vector<TileId> fields() const;
  std::vector<TileId> holding(int type) const;
};

/// The fields nearest to the centre of gravity of all fields: one, unless they tie.
std::vector<TileId> centralFields(const Board& board);

struct Gaps {
  std::vector<TileId> places;
  int count = 0;
};
/// The places without a field that fields enclose, and how many separate holes they form.
Gaps findHoles(const Board& board);

}  // namespace mapgen::board
