#pragma once

#include "fairness/measure.hpp"
#include "mapgen/map/map.hpp"

namespace mapgen {

/// The input of the fairness measures for a stored world or board: the tiles' weights, where one can walk,
/// and how far a start reaches.
Ground groundOf(const Map& map);

}  // namespace mapgen
