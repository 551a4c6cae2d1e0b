#pragma once

#include "endless/solver/adjacency.hpp"

namespace mapgen::endless {

/// A small pattern that tiles the whole plane without breaking a hard rule. Blocks start from it.
struct Background {
  /// A single kNoTile where the tileset has no such pattern.
  TilePatch pattern{{0, 0, 1, 1}, kNoTile};

  static Background plain(TileIndex tile) { return {TilePatch({0, 0, 1, 1}, tile)}; }

  bool valid() const { return pattern.values[0] != kNoTile; }
  TilePatch over(const Area& area) const;
};

/// The background that the tileset names, or else the one from which the most tiles grow in trial blocks.
/// It does not depend on any seed. Throws InputError if the named one does not fit beside itself.
Background chooseBackground(const Tileset& tileset, const Adjacency& adjacency, int blockSide, int retries);

/// The tiles that propagation leaves possible in the middle of a block of the background.
std::vector<Word> tilesWithinReach(const Background& background, const Adjacency& adjacency, int blockSide);

}  // namespace mapgen::endless
