#pragma once

#include "endless/solver/adjacency.hpp"

// Why nothing that stands on the ground cuts off land.
//
// A tile may be taken from walkers only if its open neighbours stay joined within the eight tiles around it.
// Then every path through it has a way round. Props are taken in reading order; where the fate of a neighbour
// is not known from nearby tiles, the test must hold either way.
namespace mapgen::endless {

/// Clearing a tile reads the tiles this far around it.
inline constexpr int kClearanceMargin = 2;

/// Clockwise from the east, so that the even ones share a side.
inline constexpr std::array<Point, 8> kRing{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
/// A bit for each tile of kRing.
using RingBits = unsigned;
inline constexpr RingBits kRingSides = 0b01010101;

template <class Test>
RingBits ringWhere(Point at, Test test) {
  RingBits bits = 0;
  for (std::size_t index = 0; index < kRing.size(); ++index)
    bits |= test(at + kRing[index]) ? 1U << index : 0;
  return bits;
}

/// Whether a tile can block and leave its `open` neighbours joined, whichever of the `unsure` ones are open.
bool cutsNoWay(RingBits open, RingBits unsure = 0);

/// Removes the props that would cut a path. A prop is a tile that blocks, but that some passable tile can
/// always replace, as grass can a house.
class Clearance {
 public:
  Clearance(const Tileset& tileset, const Adjacency& adjacency);

  bool isProp(TileIndex tile) const { return bare_[tile] != kNoTile; }
  bool isPassable(TileIndex tile) const { return passable_[tile] != 0; }
  bool anyBlocks() const { return anyBlocks_; }

  /// The tiles inside the margin, without the props that would cut a way. What is `fixed` stays.
  TilePatch cleared(const TilePatch& tiles, const TilePatch& fixed) const;

 private:
  TileFlags passable_;
  std::vector<TileIndex> bare_;
  bool anyBlocks_ = false;
};

}  // namespace mapgen::endless
