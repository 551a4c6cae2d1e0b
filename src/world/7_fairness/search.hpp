#pragma once

#include <optional>

#include "world/7_fairness/outcome.hpp"
#include "world/7_fairness/starts.hpp"

namespace mapgen::world {

/// Moves starts and changes tiles, round after round, until every rule and goal is met or the rounds are used
/// up. `tiles` is left as the outcome has it.
Outcome searchStarts(const StartContext& context, Tiles& tiles, const std::optional<SeatPlan>& plan,
                     const GivenMap& given, Stream stream);

}  // namespace mapgen::world
