#pragma once

#include <string>
#include <vector>

#include "pipeline/kind.hpp"
#include "world/pipeline.hpp"

// How a world takes the user's picture, and the part of the globe that it shows.
namespace mapgen {

std::vector<Shorthand> pictureShorthands();

/// Reads the picture that the blueprint's settings name, if any, into it. Returns the files used.
std::vector<FileRecord> openPicture(world::Blueprint& blueprint, FileSource& files);

/// Keeps in the map how its picture was read, and warns of what looked wrong.
void notePicture(const world::Blueprint& blueprint, Map& map);

/// Lines for the terminal, each with its newline: the latitudes of a region, and how a picture was read.
std::string pictureSummary(const Map& map);

}  // namespace mapgen
