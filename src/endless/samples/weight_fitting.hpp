#pragma once

#include "endless/tilesets/tileset.hpp"

namespace mapgen::endless {

/// Takes a tileset's weights for the shares that its tiles should have, and replaces them by weights that
/// come nearer to giving those shares. They differ widely: a tile that only fits inside a rare shape must
/// weigh much more than its share, or the shape stays small. It does not depend on any seed.
void fitWeightsToShares(Tileset& tileset, int blockSide, int retries);

}  // namespace mapgen::endless
