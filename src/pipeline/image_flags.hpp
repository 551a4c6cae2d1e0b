#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pipeline/kind.hpp"
#include "world/pipeline.hpp"

// How a world takes the user's picture, and the part of the globe that it shows.
namespace mapgen {

std::vector<Shorthand> pictureShorthands();

/// Keeps in the map how its picture was read, and warns of what looked wrong.
void notePicture(const world::Blueprint& blueprint, Map& map);

/// The message of a run that left no map, led by how its picture was read, which is the likeliest cause.
std::string withPictureBlamed(const world::Blueprint& blueprint, std::string_view message);

/// Lines for the terminal, each with its newline: the latitudes of a region, and how a picture was read.
std::string pictureSummary(const Map& map);

}  // namespace mapgen
