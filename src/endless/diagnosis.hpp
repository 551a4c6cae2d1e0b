#pragma once

#include "endless/solver/background.hpp"

namespace mapgen::endless {

struct UnplaceableTile {
  TileIndex tile = 0;
  std::string reason;
};

/// The tiles that can appear in no map, each with the reason, for a tileset's author.
std::vector<UnplaceableTile> findUnplaceable(const Tileset& tileset, const Adjacency& adjacency,
                                             const Background& background, int blockSide);

/// Adds a warning to the tileset if some colours of its Wang set can appear in no map.
void warnOfAbsentColours(Tileset& tileset, const Adjacency& adjacency, const Background& background,
                         int blockSide);

}  // namespace mapgen::endless
