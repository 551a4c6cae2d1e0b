#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "mapgen/map/map.hpp"

// Questions about a finished map that pictures, places and exports all ask.
namespace mapgen {

/// Whether some players are allies and some are rivals.
bool hasTeams(std::span<const Start> starts);

/// The tiles whose entry in a layer is `wanted`; none if the map lacks the layer.
PerTile<Flag> tilesWhere(const Map& map, std::string_view layer,
                         const std::function<bool(const LegendEntry&)>& wanted);

PerTile<Flag> waterOf(const Map& map);

/// One message for each broken hard rule.
std::vector<std::string> brokenHardRules(const Report& report);

}  // namespace mapgen
