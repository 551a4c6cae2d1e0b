#pragma once

#include "board/game.hpp"
#include "mapgen/map/map.hpp"

namespace mapgen::board {

/// A board as a map, with its layers, capitals and report, but no recipe. Open fields hold further
/// legend entries with no id, and a board that has any is not judged.
Map toMap(const Game& game, const Board& board);

/// A stored map with all that follows from its tiles, numbers and sites worked out anew. Throws InputError.
Map rejudge(Map map);

}  // namespace mapgen::board
