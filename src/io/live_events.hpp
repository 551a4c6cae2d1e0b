#pragma once

#include <string>

#include "mapgen/endless/live_world.hpp"

// What a live world tells a program in another language. Each event is one line of JSON, with no newline.
namespace mapgen {

std::string readyEvent(const LiveWorld& world, const Seed& seed);
/// The supertile must be loaded.
std::string loadEvent(const LiveWorld& world, SupertileId id);
std::string unloadEvent(const LiveWorld& world, SupertileId id);
/// Throws InputError.
std::string roadMapEvent(const LiveWorld& world, Coord corner, int width, int height);

}  // namespace mapgen
