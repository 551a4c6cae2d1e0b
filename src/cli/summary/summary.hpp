#pragma once

#include <string>

#include "mapgen/map/map.hpp"

namespace mapgen::cli {

/// What the terminal shows for one map: the verdict first, and then the figures of its kind.
std::string summaryOf(const Map& map);

/// The path of the picture in a map's folder, if there is one, and a command to try next.
std::string nextStep(const std::string& folder, bool hasPicture);

/// A world's size and land, and a table of its starts with a key. The words are those of the page.
std::string describeWorld(const Map& map);

/// What an endless map's window holds: its spawn point, towns, roads and rivers, which of the user's tiles
/// have which role, and any trouble that the solver had.
std::string describeWindow(const Map& map);

}  // namespace mapgen::cli
