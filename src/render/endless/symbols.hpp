#pragma once

#include "mapgen/map/map.hpp"

namespace mapgen::endless {

/// A warning for each symbol in a legend that the renderer has no drawing for.
std::vector<std::string> unknownSymbols(const std::vector<LegendEntry>& legend);

}  // namespace mapgen::endless
