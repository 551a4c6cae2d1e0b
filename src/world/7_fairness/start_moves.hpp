#pragma once

#include <vector>

#include "core/random.hpp"
#include "world/7_fairness/first_places.hpp"
#include "world/7_fairness/start_terms.hpp"

namespace mapgen::world {

struct MovedStarts {
  std::vector<TileId> starts;
  /// The biases that are missed, and the edits beyond the budgets. Once edits have been tried, the starts on
  /// tiles where they failed count in place of the latter.
  double drawback = 0;
  double miss = 0;               ///< of the terms that no edit can mend, in their units
  std::vector<double> faults{};  ///< by seat, how much of both is its own
  int moves = 0;
};

/// Moves the starts until they meet the terms that no edit can mend, and leaves them on the best places
/// found.
MovedStarts moveStarts(const StartContext& context, Survey& survey, const Seating& seating,
                       std::vector<Term> terms, StartFigures& starts, const MovePlan& plan, Stream stream);

}  // namespace mapgen::world
