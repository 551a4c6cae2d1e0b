#pragma once

#include <span>

#include "board/modifiers.hpp"
#include "mapgen/core/json.hpp"
#include "mapgen/map/map.hpp"

// What a user can choose among, for a list or a form.
namespace mapgen {

/// The name, kind and description of each built-in preset.
Json presetSummaries();

/// The main settings of a merged preset, each with its value and what else it may be. Impossible modifiers
/// are listed, and not refused. Throws InputError.
Json choicesOf(const Json& preset);

Json modifierStepToJson(const std::string& modifier, const board::ModifierStep& step);

/// The JSON Schema of preset files of these kinds: their settings, and all that "extends" allows.
Json presetSchema(std::span<const Kind> kinds);

}  // namespace mapgen
