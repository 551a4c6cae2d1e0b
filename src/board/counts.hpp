#pragma once

#include <string>
#include <vector>

#include "board/game.hpp"
#include "core/random.hpp"

namespace mapgen::board {

/// How many tiles of each group fill a board, or why none do.
struct CountPlan {
  std::vector<int> byGroup;
  std::string problem;
  bool possible() const { return problem.empty(); }
};

/// The layout's counts, fitted to a board of this many fields and then shifted by the modifiers.
CountPlan planCounts(const Game& game, int fields);

/// The types to lay on the open fields: each group split as evenly as its ranges allow, and the promos.
std::vector<int> drawFromPool(const Game& game, const CountPlan& plan, Random& random);

}  // namespace mapgen::board
