#pragma once

#include <string>

#include "mapgen/core/json.hpp"

namespace mapgen {

/// One of our maps in Tiled's JSON format, as TMX.
std::string tiledJsonToTmx(const Json& map);

}  // namespace mapgen
