#pragma once

#include <string_view>

#include "mapgen/map/map.hpp"

namespace mapgen::importing {

/// The built-in preset for a string: the base game if its tiles and its size suffice, or else the expansion.
std::string_view presetForTileString(std::string_view text);

/// The judged board of a string, under a merged preset. If none of the preset's layouts fits, the recipe
/// gains one for this board. `source` names the text in errors. Throws InputError.
Map importTileString(std::string_view text, std::string_view source, const Json& preset);

}  // namespace mapgen::importing
