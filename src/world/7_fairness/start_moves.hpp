#pragma once

#include <memory>
#include <vector>

#include "core/random.hpp"
#include "fairness/territory.hpp"
#include "world/7_fairness/draft.hpp"
#include "world/7_fairness/first_places.hpp"
#include "world/7_fairness/objective.hpp"
#include "world/7_fairness/survey.hpp"

namespace mapgen::world {

/// How one round of the search moves the starts.
struct MovePlan {
  std::vector<Flag> pinned;   ///< by seat
  std::vector<TileId> homes;  ///< by seat: a tile that it costs something to be away from, or none
  double priceOfLeaving = 0;
  int leastMoves = 0;  ///< that are tried even if the goals are met, for starts that need few edits
  /// The goals cannot all be met, so it seeks the smallest misses, above all in room.
  bool isLast = false;
  double biasEmphasis = 1;
  double spacingEmphasis = 0;  ///< of the preference that starts keep well apart
  /// What the goals of terms that are mendable at need are multiplied by.
  double leniency = 1;
  /// Where all starts must be alike in having something or not, such as a coast, they follow the fewer of
  /// them.
  bool followsMinority = false;
};

struct MovedStarts {
  std::vector<TileId> starts;
  double drawback = 0;  ///< the edits beyond the budgets, and the biases that are missed
  double miss = 0;      ///< of the terms that no edit can mend, in their units
};

/// Tracks the held sums that moveStarts needs for these terms, with the starts placed.
std::unique_ptr<TerritoryTracker> trackTerritories(const Draft& draft, std::span<const Term> terms);

/// Moves starts until they meet the terms that no edit can mend. The other terms count a little, as the
/// edits that they will need. `territories` follows the moves.
MovedStarts moveStarts(const Draft& draft, Survey& survey, const Seating& seating, std::vector<Term> terms,
                       TerritoryTracker& territories, const MovePlan& plan, Stream stream);

}  // namespace mapgen::world
