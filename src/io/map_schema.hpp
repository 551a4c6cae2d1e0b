#pragma once

#include "mapgen/core/json.hpp"

namespace mapgen {

/// The JSON Schema of map.json: docs/map.schema.json, with its layers and names made anew from their tables.
Json mapSchema();

}  // namespace mapgen
