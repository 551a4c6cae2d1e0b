#pragma once

#include <string>
#include <vector>

#include "mapgen/map/map.hpp"

namespace mapgen {

/// A copy of all else: the start of a map that is worked out anew.
Map withoutLayers(const Map& map);
/// That map with the stored layers that it lacks, in their order.
Map withOtherLayers(Map fresh, std::vector<Layer> stored);

/// One line for each layer, start, metric and rule in which a stored map differs from one worked out anew.
/// Recipes, versions and the wording of the report are not compared.
std::vector<std::string> compareMaps(const Map& stored, const Map& fresh);

/// A warning that lists the first few of them.
std::string describeDifferences(const std::vector<std::string>& differences);

}  // namespace mapgen
