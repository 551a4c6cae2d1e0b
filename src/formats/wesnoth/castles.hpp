#pragma once

#include "mapgen/map/map.hpp"

namespace mapgen::games {

/// On a map from Wesnoth whose starts have moved, takes each keep with its castle to where its side now
/// starts. Only the features and the kept codes change. Returns whether any did.
bool moveCastles(Map& map);

}  // namespace mapgen::games
