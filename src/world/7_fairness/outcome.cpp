#include "world/7_fairness/outcome.hpp"

#include <algorithm>
#include <tuple>

namespace mapgen::world {

int Outcome::biasesMissed() const {
  return static_cast<int>(std::ranges::count_if(
      judgement.audit.figures, [](const Figures& start) { return start[figure::kBiasesMissed] > 0; }));
}

bool Outcome::isBetterThan(const Outcome& other) const {
  const auto faultsOf = [](const Outcome& one) {
    return std::tuple(one.judgement.brokenRules(), !one.followsPlan, one.judgement.excess(), one.missingSites,
                      one.biasesMissed());
  };
  return faultsOf(*this) < faultsOf(other);
}

bool Outcome::improvesOn(const Outcome& given) const {
  const Judgement& before = given.judgement;
  if (judgement.brokenRules() != before.brokenRules()) return judgement.brokenRules() < before.brokenRules();
  return judgement.missedGoals() <= before.missedGoals() &&
         (judgement.excess() < before.excess() || judgement.excess() == 0);
}

}  // namespace mapgen::world
