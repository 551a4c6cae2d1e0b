#pragma once

#include "endless/tilesets/tileset.hpp"

// Finds the grounds of a sample that has no Wang set.
namespace mapgen::endless {

/// Adds the terrains to a tileset whose weights are the numbers of its tiles in `ground`. Each tile that is
/// plain ground, or clearly a border, gets its terrains and its family.
void findGrounds(Tileset& tileset, const TilePatch& ground);

/// Gives each tile of `ground` that has no family one of its own, and the nearest terrains for its corners.
void adoptOtherTiles(Tileset& tileset, const TilePatch& ground);

}  // namespace mapgen::endless
