#pragma once

#include <optional>
#include <string>

#include "mapgen/map/map.hpp"

namespace mapgen {

/// Returns a warning that lists the map's names which a PNG cannot show, or nothing if it can show them all.
std::optional<std::string> unshownLabelsWarning(const Map& map);

}  // namespace mapgen
