#pragma once

#include <string>
#include <vector>

#include "board/game.hpp"
#include "mapgen/map/map.hpp"

namespace mapgen::board {

/// The id of the balance goal in a report.
inline constexpr std::string_view kBalanceRule = "balance";

/// A board as a map, with its layers, capitals and report, but no recipe. Open fields hold further
/// legend entries with no id, and a board that has any is not judged.
Map toMap(const Game& game, const Board& board);

/// The board in a stored map, whose legend may be in any order. Throws InputError.
Board boardOf(const Game& game, const Map& map);

std::vector<std::string> metricNames(const Game& game);

}  // namespace mapgen::board
