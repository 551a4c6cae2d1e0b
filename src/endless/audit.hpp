#pragma once

#include "endless/tilesets/tileset.hpp"

namespace mapgen::endless {

/// Two neighbours that break a rule: a relaxation if the rule is soft, and a violation if it is hard.
struct BrokenPair {
  Point at;
  int side = kEast;     ///< east or south
  int constraint = -1;  ///< an index into the tileset's constraints, or -1 where the tiles do not fit at all
};

/// Every breach between two tiles of a patch. It reads the tileset's rules as written, and shares nothing
/// with the solver's tables, so that it can check them.
std::vector<BrokenPair> findBrokenPairs(const Tileset& tileset, const TilePatch& tiles);

inline bool isViolation(const Tileset& tileset, const BrokenPair& pair) {
  return pair.constraint < 0 || tileset.constraints[pair.constraint].hard();
}

}  // namespace mapgen::endless
