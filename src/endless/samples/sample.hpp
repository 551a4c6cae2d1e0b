#pragma once

#include <optional>

#include "endless/tilesets/tileset.hpp"
#include "formats/tiled/files/painted_map.hpp"

// Maps painted in Tiled. What all the visible layers hold on one cell is one tile.
namespace mapgen::endless {

struct Sample {
  Tileset tileset;
  TilePatch painted;
};

/// The tiles of a map, weighted by their numbers, which fit where they lie side by side in it. `layers` names
/// the ones to learn from, between commas, in place of the visible ones. Throws InputError.
Sample readSample(const tiled::PaintedMap& sample, const std::string& layers);

/// The id that a learnt tileset has for what is painted on a cell, if it has that tile.
std::optional<std::string> learntId(const Tileset& tileset, const tiled::PaintedMap& map, Coord at);

// A sample is read as grounds, the borders between them, and objects that stand on them. A Wang set tells
// which is which; without one it is worked out from what lies beside what.

/// The tileset of a sample, with terrains, families and objects. It keeps every painted tile and pair. Gives
/// nothing if no ground was found, or if the result would have too many tiles.
std::optional<Tileset> withGrounds(const Sample& sample, const tiled::PaintedMap& map);

/// Takes a tileset's weights for the shares that its tiles should have, and replaces them by weights that
/// come nearer to giving those shares. They differ widely: a tile that only fits inside a rare shape must
/// weigh much more than its share, or the shape stays small. It does not depend on any seed.
void fitWeightsToShares(Tileset& tileset, int blockSide, int retries);

}  // namespace mapgen::endless
