#pragma once

#include "endless/tilesets/tileset.hpp"
#include "formats/tiled/files/painted_map.hpp"

// The steps that tell the grounds and objects of a sample apart.
namespace mapgen::endless {

/// For a sample with no Wang set: adds the terrains to a tileset whose weights are the numbers of its tiles
/// in `ground`. Each tile that is plain ground, or clearly a border, gets its terrains and its family.
void findGrounds(Tileset& tileset, const TilePatch& ground);

/// Gives each tile of `ground` that has no family one of its own, and the nearest terrains for its corners.
void adoptOtherTiles(Tileset& tileset, const TilePatch& ground);

struct SampleLayers {
  const TilePatch& painted;
  const TilePatch& ground;         ///< the same without the layers that hold objects
  const Patch<Flag>& unexplained;  ///< where that is neither plain ground nor a border
};

/// Adds a sample's objects to its tileset, with the tiles that they need: whatever is painted above the
/// ground, and small shapes in the ground that have one plain terrain all round. Warns of those left out.
void findObjects(Tileset& tileset, const tiled::PaintedMap& map, const SampleLayers& sample);

}  // namespace mapgen::endless
