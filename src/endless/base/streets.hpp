#pragma once

#include "endless/base/towns.hpp"

// The shapes of towns.
namespace mapgen::endless {

using Buildable = std::function<bool(const RoadStep& street)>;

/// The streets of a town's plan, all joined to its centre. `share` is the setting roads.streets.
std::vector<RoadStep> layStreets(const Town& town, double share, const Buildable& buildable, Random random);

/// Raises the settlement: above a half where houses stand, and falling to 0 through the fields around them.
void addSettlement(BasePatch& patch, const Town& town);
/// How far from its centre that reaches, in tiles.
int settlementReach(double radius);

}  // namespace mapgen::endless
