#pragma once

#include "fairness/measure.hpp"
#include "mapgen/map/map.hpp"

namespace mapgen {

/// What the fairness measures see of a stored world or board: its weights, its ways and its recipe's reach.
Ground groundOf(const Map& map);

}  // namespace mapgen
