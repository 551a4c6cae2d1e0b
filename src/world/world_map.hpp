#pragma once

#include "world/settings.hpp"

namespace mapgen::world {

/// The finished map of a world whose seven stages have run.
Map assembleMap(const World& world, const WorldSettings& settings, Recipe recipe);

/// A judged map of tiles that no pipeline made. The recipe's preset is resolved, and gives the grid.
Map mapFromTiles(Recipe recipe, const PerTile<Tile>& tiles, std::vector<Start> starts,
                 std::vector<Site> sites);

/// The map with its derived layers, starts' figures and report worked out anew from its tiles.
Map judgeMap(Map map);

}  // namespace mapgen::world
