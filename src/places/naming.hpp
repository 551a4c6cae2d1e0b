#pragma once

#include "places/place.hpp"
#include "places/settings.hpp"

namespace mapgen::places {

/// Names the world and each place that has no name yet. No two get the same one.
void namePlaces(const Map& map, const NameSettings& settings, Places& places);

}  // namespace mapgen::places
