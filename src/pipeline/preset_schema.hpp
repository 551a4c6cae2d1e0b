#pragma once

#include <span>

#include "mapgen/map/map.hpp"

namespace mapgen {

/// The JSON Schema of preset files of these kinds: their settings, and all that "extends" allows.
Json presetSchema(std::span<const Kind> kinds);

}  // namespace mapgen
