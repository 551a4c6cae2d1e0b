#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "mapgen/map/map.hpp"

namespace mapgen {

/// Whether a PNG shows the text rightly: its font has every character, and none runs from right to left or
/// changes shape with its neighbours.
bool isLegibleInPng(std::string_view text);

/// Returns a warning that lists the map's names which a PNG cannot show, or nothing if it can show them all.
std::optional<std::string> unshownLabelsWarning(const Map& map);

}  // namespace mapgen
