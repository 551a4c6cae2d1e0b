#pragma once

#include <string>

#include "mapgen/core/image.hpp"
#include "mapgen/map/map.hpp"

namespace mapgen {

/// The land around one start of a world or board, with each tile that counts outlined (full, half or shared)
/// and labelled with its share. `start` indexes map.starts, from 0; pictures number starts from 1.
/// Throws InputError if there is no such start.
Image drawExplanation(const Map& map, int start, int width = 0);
std::string drawExplanationSvg(const Map& map, int start, int width = 0);

}  // namespace mapgen
