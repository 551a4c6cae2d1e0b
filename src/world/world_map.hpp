#pragma once

#include "world/settings.hpp"

namespace mapgen::world {

/// The finished map of a world whose seven stages have run.
Map assembleMap(const World& world, const WorldSettings& settings, Recipe recipe);

/// The map with its derived layers, starts' figures and report worked out anew from its tiles.
Map judgeMap(Map map);

}  // namespace mapgen::world
