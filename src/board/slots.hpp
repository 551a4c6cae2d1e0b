#pragma once

#include "mapgen/core/json.hpp"

namespace mapgen::board {

/// A preset may give "rules" as an object that fills the slots H3 to S7, as the maps and presets of release
/// 0.1 do. Returns the preset with the list that those stand for. Throws InputError.
Json withRuleList(Json preset);

}  // namespace mapgen::board
