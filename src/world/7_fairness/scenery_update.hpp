#pragma once

#include "world/7_fairness/draft.hpp"

namespace mapgen::world {

/// Clears the scenery from the starts, sites, roads and changed tiles, and keeps every zone one connected
/// area of one terrain.
void updateScenery(const Frame& frame, const Tables& tables, const Solution& solution, Tiles& tiles);

}  // namespace mapgen::world
