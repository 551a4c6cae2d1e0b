#pragma once

#include "formats/common/losses.hpp"
#include "formats/tiled/files/painted_map.hpp"

namespace mapgen::tiled {

/// Makes the map hold what its author sees. People hide drafts and old copies, which are removed and noted.
/// They also hide a layer of ours just to paint beneath it. Such a layer stays, unless a visible layer is a
/// copy of it, and it moves below all visible layers so that it overrides none.
void resolveHiddenLayers(PaintedMap& map, Losses& notes);

}  // namespace mapgen::tiled
