#pragma once

#include <string>
#include <vector>

#include "board/game.hpp"
#include "mapgen/map/map.hpp"

namespace mapgen::board {

/// A board as a map, with its layers, capitals and report, but no recipe. Open fields hold further
/// legend entries with no id, and a board that has any is not judged.
Map toMap(const Game& game, const Board& board);

/// A stored map with all that follows from its tiles, numbers and sites worked out anew. Throws InputError.
Map rejudge(Map map);

/// Adds every rule of the game to the map's report, with its metric, and the capitals' figures to its starts.
/// `values` are the capitals'. Any board with a tile on each field will do, however it was edited.
void addVerdicts(Map& map, const Game& game, const Board& board, const std::vector<double>& values);

/// The metrics of a board of this game, in the order of its report.
std::vector<std::string> metricNames(const Game& game);

}  // namespace mapgen::board
