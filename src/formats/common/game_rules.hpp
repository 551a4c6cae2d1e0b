#pragma once

#include <span>
#include <string_view>

#include "formats/common/signature.hpp"

namespace mapgen::games {

/// The rules by which a world is judged in a game. `editions` are the presets with that game's tables, the
/// usual one first. The tables are always the game's. A map that was made with the game's tiles keeps its own
/// fairness section; any other gets the game's, with the changes that its user made to its own.
Rules rulesFor(const Map& map, std::span<const std::string_view> editions);

}  // namespace mapgen::games
