#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "mapgen/map/map.hpp"

namespace mapgen {

/// Whether a PNG shows the text rightly: its font has every character, and none runs from right to left or
/// changes shape with its neighbours.
bool isLegibleInPng(std::string_view text);

/// Names the texts of a map of any kind that its PNG pictures cannot show; nothing if they show all.
std::optional<std::string> unshownLabelsWarning(const Map& map);

}  // namespace mapgen
