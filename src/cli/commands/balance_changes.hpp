#pragma once

#include <string>

#include "mapgen/map/map.hpp"

namespace mapgen::cli {

/// What balancing did to a map: `starts_changed`, `edits`, `dealt`, `sites_removed`, `sites_added`,
/// `road_tiles_changed` and `obstacles_removed`.
Json listChanges(const Map& before, const Map& after);

/// The same in words, one change to a line.
std::string changesText(const Json& changes);

}  // namespace mapgen::cli
