#pragma once

#include "places/areas.hpp"
#include "places/landforms.hpp"
#include "places/place.hpp"

// The names that the rows of a preset's layout give. The map's layout layers say where each row ended up.
namespace mapgen::places {

/// Divides the land among the layout's lands if any of those is named, so that two of them which are joined
/// can each keep a name. It is -1 everywhere otherwise.
Areas landsOfLayout(const Landforms& forms);

/// Gives each named row's name to the place of its kind that holds most of the row. A patch of terrain that
/// is no desert or forest becomes a region.
void takeLayoutNames(const Landforms& forms, Places& places);

}  // namespace mapgen::places
