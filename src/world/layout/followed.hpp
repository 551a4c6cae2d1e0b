#pragma once

#include <vector>

#include "mapgen/map/map.hpp"
#include "world/settings.hpp"

namespace mapgen::world {

/// The rows that a map got, as map.json holds them; none for a map from before layouts, or from a picture.
LayoutRows layoutOfMap(const Map& map);

/// Adds the hard rule `layout`, which holds where the tiles follow every row of the preset.
void judgeLayout(const Map& map, const Frame& frame, const PerTile<Tile>& tiles,
                 const WorldSettings& settings, Report& report);

/// The preset of a map, with the layout that the map got in place of its own.
Json presetWithLayoutOf(const Map& map);

}  // namespace mapgen::world
