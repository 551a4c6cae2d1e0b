#pragma once

#include <string>

#include "mapgen/map/map.hpp"

// Wesnoth has hundreds of terrain codes for a dozen meanings. An import keeps each hex's code in a layer,
// with what it was read as, so that an export can give back every hex that nobody has changed since.
namespace mapgen::games {

inline constexpr std::string_view kSourceCodeLayer = "wesnoth_code";
inline constexpr std::string_view kReadAsProperty = "read_as";

/// All that is on each tile, in words: "grassland hills village".
PerTile<std::string> contentsOf(const Map& map);

/// What a hex's kept code was read as, in the same words; empty if it has none.
std::string_view readAs(const Layer& codes, TileId tile);

/// A map has no place for teams, so our export names a hex of the unplayable border after them:
/// "teams_1_2_2_1".
inline constexpr std::string_view kTeamsLabel = "teams";

/// A hex may begin with the number of a side, or the name of a place, and a space.
inline std::string_view codeOf(std::string_view hex) { return hex.substr(hex.rfind(' ') + 1); }

/// "Gg", "^Fp" or "Hh^Fp": a base, an overlay or both, each of two to four letters.
bool isTerrainCode(std::string_view text);

/// On a map from Wesnoth whose starts have moved, takes each keep with its castle to where its side now
/// starts. Only the features and the kept codes change. Returns whether any did.
bool moveCastles(Map& map);

}  // namespace mapgen::games
