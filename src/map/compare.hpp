#pragma once

#include <string>
#include <vector>

#include "mapgen/map/map.hpp"

namespace mapgen {

/// One line for each layer, start, metric and rule in which a stored map differs from one worked out anew.
/// Recipes, versions and the wording of the report are not compared.
std::vector<std::string> compareMaps(const Map& stored, const Map& fresh);

/// A warning that lists the first few of them.
std::string describeDifferences(const std::vector<std::string>& differences);

}  // namespace mapgen
