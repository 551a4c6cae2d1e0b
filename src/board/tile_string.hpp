#pragma once

#include <string>
#include <string_view>

#include "board/game.hpp"
#include "mapgen/map/map.hpp"

// A tile string is the ids of a board's tiles, ring by ring from the centre and each ring clockwise from the
// north, with 0 for a capital or an unused place. The centre tile is left out.
namespace mapgen::board {

/// Empty for a board that a string cannot describe: one with another outline than its layout's.
std::string tileStringOf(const Game& game, const Board& board);

/// Whether a text begins with numbers that have spaces or commas between them.
bool looksLikeTileString(std::string_view text);

/// The judged board of a string, under a merged preset. Its zeros tell the number of players. `source` names
/// the text in errors. Throws InputError.
Map importTileString(std::string_view text, std::string_view source, const Json& preset);

}  // namespace mapgen::board
