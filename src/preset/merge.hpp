#pragma once

#include <string_view>

#include "mapgen/core/json.hpp"

namespace mapgen {

/// Lays `patch` over `base`. Objects merge, and anything else replaces; null restores a setting's default.
/// An object over a list changes its rows, by "id", by "rule" or by index: a new id appends a row, and null
/// removes one.
void mergePreset(Json& base, const Json& patch);

/// Sets one value by a path such as "tiles.resources.oil.spacing" or "plates.rules[0].weight". Errors about
/// it will name `source`, such as "--size". Throws InputError.
void setByPath(Json& preset, std::string_view path, Json value, std::string_view source);
/// The patch that setByPath merges.
Json changeAt(std::string_view path, Json value, std::string_view source);

}  // namespace mapgen
