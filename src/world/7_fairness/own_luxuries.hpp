#pragma once

#include <vector>

#include "fairness/holdings.hpp"
#include "world/7_fairness/draft.hpp"
#include "world/7_fairness/objective.hpp"

namespace mapgen::world {

/// Gives each territory a luxury that suits it, and adds the preference that it holds more of that than of
/// any other, and more of it than other territories do. Where the kinds are too few, some territories share
/// one.
void addOwnLuxuryTerms(const Draft& draft, const Holdings& holdings, std::vector<Term>& terms);

}  // namespace mapgen::world
