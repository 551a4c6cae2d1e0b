#pragma once

#include <string>
#include <vector>

#include "board/game.hpp"

// A tile string lists a board's tiles ring by ring from the centre, each ring clockwise from the north. It
// has 0 for a capital or an unused place, and leaves out the centre tile. src/formats/tile_string reads one.
namespace mapgen::board {

/// The places of a tile string, from the centre out to so many rings. Those beyond the grid are not valid.
std::vector<TileId> ringPlaces(const Grid& grid, TileId centre, int rings);
/// The same for a game's fixed layout, out to the last ring that has a field.
std::vector<TileId> ringPlaces(const Game& game);

/// Empty for a board that a string cannot describe: one with another outline than its layout's.
std::string tileStringOf(const Game& game, const Board& board);

}  // namespace mapgen::board
