#pragma once

#include <span>

#include "board/survey.hpp"
#include "mapgen/map/report.hpp"

namespace mapgen::board {

/// Adds H1 to H6, apart from those that the game leaves out. Any board will do, however it was edited.
void addHardRules(Report& report, const Game& game, const Board& board, const Survey& survey);

/// Adds S1 and S4 to S7, as rules and as metrics. `values` are the capitals'.
void addScores(Report& report, const Game& game, const Board& board, const Survey& survey,
               std::span<const double> values);

/// For each capital, how many tiles of these types are exclusive to it, or within some steps of it.
std::vector<int> countExclusive(const Board& board, const Survey& survey, const std::vector<int>& types);
std::vector<int> countWithin(const Board& board, const Survey& survey, const std::vector<int>& types,
                             int steps);

}  // namespace mapgen::board
