#pragma once

#include <string>
#include <vector>

#include "pipeline/kind.hpp"

namespace mapgen {

/// --teams and --bias, for worlds.
std::vector<Shorthand> fairnessShorthands();

/// The terminal's table of a world's starts, with its teams and missed goals. Empty without starts; otherwise
/// each line ends in a newline.
std::string startsSummary(const Map& map);

}  // namespace mapgen
