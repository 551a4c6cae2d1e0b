#pragma once

#include "endless/tilesets/tileset.hpp"
#include "formats/tiled/files/painted_map.hpp"

namespace mapgen::endless {

struct SampleLayers {
  const TilePatch& painted;
  const TilePatch& ground;         ///< the same without the layers that hold objects
  const Patch<Flag>& unexplained;  ///< where that is neither plain ground nor a border
};

/// Adds a sample's objects to its tileset, with the tiles that they need: whatever is painted above the
/// ground, and small shapes in the ground that have one plain terrain all round. Warns of those left out.
void findObjects(Tileset& tileset, const tiled::PaintedMap& map, const SampleLayers& sample);

}  // namespace mapgen::endless
