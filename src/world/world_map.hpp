#pragma once

#include "world/settings.hpp"

namespace mapgen::world {

/// The finished map of a world whose seven stages have run.
Map assembleMap(const World& world, const WorldSettings& settings, Recipe recipe);

/// Puts the outcome of stage 7 into a map, with the layers that follow from it and the whole report.
void takeFairness(const Frame& frame, const WorldSettings& settings, const Fairness& fairness, Map& map);

/// A map of tiles that no pipeline made, not yet judged. The recipe's preset is resolved, and gives the grid.
Map mapFromTiles(Recipe recipe, const PerTile<Tile>& tiles, std::vector<Start> starts,
                 std::vector<Site> sites);

/// The map with its derived layers, starts' figures and report worked out anew from its tiles.
Map judgeMap(Map map);
/// The same with the derived layers alone, so that the others need no copy.
Map judgementOf(const Map& stored);

}  // namespace mapgen::world
