#pragma once

#include "mapgen/map/map.hpp"
#include "world/settings.hpp"

namespace mapgen::world {

/// Adds the hard rule `layout`, which holds where the tiles follow every row of the preset.
void judgeLayout(const Map& map, const Frame& frame, const PerTile<Tile>& tiles,
                 const WorldSettings& settings, Report& report);

/// The preset of a map, with the layout that the map got in place of its own.
Json presetWithLayoutOf(const Map& map);

}  // namespace mapgen::world
