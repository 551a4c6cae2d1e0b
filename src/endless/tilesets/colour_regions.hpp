#pragma once

#include "endless/tilesets/tileset.hpp"

namespace mapgen::endless {

/// Tiled says nothing of where a colour belongs, so each gets a habitat here, and the map has regions.
/// `meets` lists, for each colour, the others that share a tile with it. With `paths`, the colours are those
/// of roads or fences, which thin out slowly and never fill a region.
std::vector<Habitat> habitatsOfColours(const std::vector<std::vector<int>>& meets, bool paths);

}  // namespace mapgen::endless
