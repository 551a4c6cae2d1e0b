#pragma once

#include "mapgen/core/json.hpp"
#include "mapgen/map/scenery.hpp"

namespace mapgen {

/// A ListShortcut for a map's zones and obstacles, whose JSON values would take ten times the memory of their
/// text. It takes a list only if it is sound and laid out as we write it, and leaves all else to readScenery.
const char* takeSceneryList(const Json& soFar, const char* first, Scenery& scenery);

}  // namespace mapgen
