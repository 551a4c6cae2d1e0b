#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "mapgen/preset/file_source.hpp"
#include "world/pipeline.hpp"

namespace mapgen {

/// Reads the mask, heightmap or sketch that the blueprint's settings name, if any, into it. Where the user's
/// `preset` leaves them open, the map takes its shape and its latitudes from the picture. Returns the files
/// used.
std::vector<FileRecord> openPicture(const Json& preset, world::Blueprint& blueprint, FileSource& files);

/// Records in the map how the picture was interpreted, with any warnings about it.
void notePicture(const world::Blueprint& blueprint, Map& map);

/// Puts those notes in front of a failed run's message, since the picture is the likeliest cause.
std::string withPictureBlamed(const world::Blueprint& blueprint, std::string_view message);

}  // namespace mapgen
