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

/// Why the pinned tiles cannot be laid on a board of open fields; empty if they can.
std::string pinProblem(const Game& game, const Board& board, const CountPlan& plan);

/// The types to lay on the open fields, the pinned ones too. Each group is split as evenly as its ranges
/// allow.
std::vector<int> drawFromPool(const Game& game, const CountPlan& plan, Random& random);

}  // namespace mapgen::board
