#pragma once

#include <string>
#include <vector>

#include "world/7_fairness/draft.hpp"
#include "world/judge/judge.hpp"

namespace mapgen::world {

/// What one round of the search found, and how it was judged.
struct Outcome {
  Solution solution;
  std::vector<int> teams;  ///< by seat
  Judgement judgement;
  bool followsPlan = true;
  int missingSites = 0;
  std::vector<std::string> warnings{};
  int retries = 0;

  bool keepsRules() const { return judgement.brokenRules() == 0; }
  bool isFair() const { return keepsRules() && judgement.missedGoals() == 0; }
  int biasesMissed() const;
  /// By the hard rules first, then the plan, the goals, the sites and the biases.
  bool isBetterThan(const Outcome& other) const;
  /// Whether it may replace somebody's finished map: it mends a rule, or it is fairer and misses no more
  /// goals.
  bool improvesOn(const Outcome& given) const;
};

}  // namespace mapgen::world
