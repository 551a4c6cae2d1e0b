#pragma once

#include "render/layout/frame.hpp"

namespace mapgen {

/// The land around one start of a world or board, with each tile that counts outlined (full, half or shared)
/// and labelled with its share. `start` indexes map.starts, from 0; pictures number starts from 1.
/// Throws InputError if there is no such start.
FramedPicture explanationPicture(const Map& map, int start, int width = 0);

}  // namespace mapgen
