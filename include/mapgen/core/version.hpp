#pragma once

#include <string_view>

namespace mapgen {

/// The version of the maps and stage files that this release writes.
inline constexpr int kFormatVersion = 1;

/// The version of the presets that this release writes, also inside recipes. Older ones are upgraded.
inline constexpr int kPresetVersion = 2;

/// Rises whenever a release changes the map that a recipe gives.
inline constexpr int kRevision = 3;

std::string_view version();

}  // namespace mapgen
