#pragma once

#include "world/7_fairness/starts.hpp"
#include "world/7_fairness/survey.hpp"

namespace mapgen::world {

/// What is decided before the search: how many starts each stretch of land holds, and what each site costs.
struct StartPlan {
  KeySet everywhere = 0;  ///< the key resources that all starts get; none gets the others
  StartSites sites;
  double leastRoomSpread = 0;
  bool fits = true;  ///< there seem to be enough sites that can meet the hard rules
  bool keepsRegions = true;
};

/// The choices of StartPlan::everywhere, from the most promising.
std::vector<KeySet> rankKeyChoices(const StartContext& context, const Survey& survey);

/// What a plan starts from.
struct PlanningGround {
  const StartContext& context;
  const Tiles& tiles;
  const Survey& survey;
  const std::optional<SeatPlan>& seats;
};

/// Sites in `shunned` count as breaking a rule. Throws RuleError if there are fewer sites than players.
StartPlan planStarts(const PlanningGround& ground, KeySet everywhere, std::span<const TileId> shunned,
                     Ambition ambition);

}  // namespace mapgen::world
