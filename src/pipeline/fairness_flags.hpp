#pragma once

#include <string>
#include <vector>

#include "pipeline/kind.hpp"

namespace mapgen {

/// --teams, --bias and --start, for worlds.
std::vector<Shorthand> fairnessShorthands();

/// A start's strong and weak points in a line; empty if it stands out in nothing.
std::string pointsOf(const Start& start);

/// The terminal's table of a world's starts, with its teams and missed goals. Empty without starts; otherwise
/// each line ends in a newline.
std::string startsSummary(const Map& map);

}  // namespace mapgen
