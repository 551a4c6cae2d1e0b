#pragma once

#include <optional>

#include "world/7_fairness/draft.hpp"
#include "world/7_fairness/starts.hpp"
#include "world/judge/judge.hpp"

namespace mapgen::world {

/// The best that the search found.
struct Outcome {
  Solution solution;
  std::vector<int> teams;  ///< by seat
  Judgement judgement;
  bool followsPlan = true;
  int missingSites = 0;
  std::vector<std::string> warnings{};
  int retries = 0;
};

/// Moves starts and changes tiles, round after round, until every rule and goal is met or the rounds are used
/// up. `tiles` is left as the outcome has it.
Outcome searchStarts(const StartContext& context, Tiles& tiles, const std::optional<SeatPlan>& plan,
                     const GivenMap& given, Stream stream);

}  // namespace mapgen::world
