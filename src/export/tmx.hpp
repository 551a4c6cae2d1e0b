#pragma once

#include <string>

#include "mapgen/core/json.hpp"

namespace mapgen {

/// One of our maps in Tiled's JSON format, as TMX. Tile data must be Json::Column.
std::string tiledJsonToTmx(const Json& map);

}  // namespace mapgen
