#pragma once

#include "mapgen/core/json.hpp"

namespace mapgen {

/// Like JsonLayout::document, but whatever lies four levels deep stays on one line, and a line has no spaces
/// between its values. It suits files that are seldom read by eye.
void writeTerseJson(const Json& json, const TextSink& sink);

}  // namespace mapgen
