#pragma once

#include <string>
#include <vector>

#include "world/settings.hpp"

namespace mapgen::world {

/// A warning for each count that the first five stages were asked for and did not meet. It goes by their
/// results alone, so it is the same when those are read from a stage file.
std::vector<std::string> landShortfalls(const Frame& frame, const WorldSettings& settings,
                                        const Plates& plates, const Landmasses& landmasses,
                                        const Hexes& hexes, const std::vector<Start>& starts);

}  // namespace mapgen::world
