#pragma once

#include "world/7_fairness/start_moves.hpp"

namespace mapgen::world {

/// With more players than this, starts that all move at once hardly ever meet their goals at the same moment.
inline constexpr int kMostPlayersMovedAtOnce = 9;

/// Does the job of moveStarts for a crowd. It moves one start at fault with its neighbours while the others
/// stand still, and goes on to the next. It leaves the starts on the best places that it met.
MovedStarts moveByNeighbourhood(const StartContext& context, Survey& survey, const Seating& seating,
                                const std::vector<Term>& terms, StartFigures& starts, MovePlan plan,
                                Stream stream);

}  // namespace mapgen::world
