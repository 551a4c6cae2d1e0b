#pragma once

#include <vector>

#include "world/7_fairness/proposals.hpp"

namespace mapgen::world {

/// What the search may do to the tiles.
struct EditPlan {
  ResourceCounts counts = ResourceCounts::free;
  double priceFactor = 1;        ///< for every change; more than 1 on a finished map, and after a reroll
  std::vector<Site> firstSites;  ///< a site costs something anywhere else
  bool givesOwnLuxuries = true;
  std::vector<TileId> lasting{};  ///< their changes stay, even if nobody needs them
  bool isLast = false;            ///< no later round can move a start whose capital stays unlike the others
};

struct Miss {
  int seat = 0;
  std::string term;
  Rank rank = Rank::goal;
};

/// Changes tiles, and carries resources, wonders and sites, until the starts meet the terms that this can
/// mend. Returns the rules and goals that are still missed.
std::vector<Miss> moveTiles(Draft& draft, const Holdings& holdings, const SiteRules* sites,
                            std::span<const int> teams, std::vector<Term> terms, const EditPlan& plan,
                            Stream stream);

}  // namespace mapgen::world
