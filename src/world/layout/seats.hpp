#pragma once

#include "world/7_fairness/starts.hpp"
#include "world/layout/layout.hpp"

namespace mapgen::world {

/// Where the players are to start. A layout that places its lands seats them land by land, and one that was
/// drawn at random seats them by landmass.
SeatPlan seatPlanOf(const Layout& layout, const Landmasses& landmasses, const Hexes& hexes);

}  // namespace mapgen::world
