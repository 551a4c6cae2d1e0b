#pragma once

#include <string_view>

#include "mapgen/core/json.hpp"

namespace mapgen::importing {

/// JSON as libGDX writes it: keys and texts need no quotes, and a line's end may stand for a comma. Throws
/// InputError.
Json parseLooseJson(std::string_view text, std::string_view source);

}  // namespace mapgen::importing
