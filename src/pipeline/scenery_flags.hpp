#pragma once

#include <string>
#include <vector>

#include "pipeline/kind.hpp"

namespace mapgen {

/// Adds --biomes and --objects to a kind's flags. `section` is the path of its scenery settings.
std::vector<Shorthand> withSceneryFlags(std::vector<Shorthand> shorthands, const std::string& section);

}  // namespace mapgen
