#pragma once

#include <string_view>

namespace mapgen {

/// The version of maps, stage files and presets that this release writes.
inline constexpr int kFormatVersion = 1;

/// Rises whenever a release changes the map that a recipe gives.
inline constexpr int kRevision = 2;

std::string_view version();

}  // namespace mapgen
