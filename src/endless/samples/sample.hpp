#pragma once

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

}  // namespace mapgen::endless
