#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "mapgen/core/json.hpp"

namespace mapgen {

/// The presets inside the library, in order of name.
std::vector<std::string> builtInPresets();

/// A built-in preset or a file, merged over all that it extends. Its settings are checked by makeGenerator.
Json loadPreset(const std::string& nameOrFile);
/// The same for the content of a preset file.
Json presetFromJson(Json document);

/// Applies "PATH=VALUE", as --set does. The value is JSON, or else plain text. Throws InputError.
void applySetting(Json& preset, std::string_view assignment);

}  // namespace mapgen
