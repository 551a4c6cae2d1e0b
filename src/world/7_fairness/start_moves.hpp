#pragma once

#include <vector>

#include "core/random.hpp"
#include "world/7_fairness/first_places.hpp"
#include "world/7_fairness/start_terms.hpp"

namespace mapgen::world {

struct MovedStarts {
  std::vector<TileId> starts;
  double drawback = 0;  ///< the edits beyond the budgets, and the biases that are missed
  double miss = 0;      ///< of the terms that no edit can mend, in their units
};

/// Moves the starts until they meet the terms that no edit can mend, and leaves them on the best places
/// found.
MovedStarts moveStarts(const StartContext& context, Survey& survey, const Seating& seating,
                       std::vector<Term> terms, StartFigures& starts, const MovePlan& plan, Stream stream);

}  // namespace mapgen::world
