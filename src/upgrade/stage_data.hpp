#pragma once

#include "mapgen/core/json.hpp"

namespace mapgen {

/// Rewrites the `data` of a stage file from an earlier release in today's form.
void upgradeStageData(Json& data);

}  // namespace mapgen
