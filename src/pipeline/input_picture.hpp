#pragma once

#include <vector>

#include "mapgen/preset/file_source.hpp"
#include "world/pipeline.hpp"

namespace mapgen {

/// Reads the mask, heightmap or sketch that the blueprint's settings name, if any, into it. Where the user's
/// `preset` leaves them open, the map takes its shape and its latitudes from the picture. Returns the files
/// used.
std::vector<FileRecord> openPicture(const Json& preset, world::Blueprint& blueprint, FileSource& files);

}  // namespace mapgen
