#pragma once

#include "mapgen/core/json.hpp"

// The one place that knows how earlier releases spelt their settings. Presets, the recipes of maps and stage
// files, and --set all pass through it as they are read, so other code sees today's spelling only.
namespace mapgen {

/// Rewrites a whole preset in today's format. One of an earlier format_version, or of none, keeps the
/// defaults of its time. Throws InputError.
void upgradePreset(Json& preset);

/// Call this on a file that extends `base`, for the few old spellings that could not be merged into it.
void upgradeBeforeMerging(Json& changes, const Json& base);

/// Call this after changes have been merged into an upgraded preset. Any old spelling must then come from
/// those changes, so it replaces the value under today's spelling. Throws InputError.
void upgradeChanges(Json& preset);

/// Rewrites the `data` of a stage file from an earlier release in today's form.
void upgradeStageData(Json& data);

}  // namespace mapgen
