#pragma once

#include <string>
#include <vector>

#include "mapgen/map/map.hpp"

namespace mapgen {

/// Copies everything but the layers, as the starting point for judging a map again.
Map withoutLayers(const Map& map);
/// Adds the stored layers that the judged map lacks, and keeps their stored order.
Map withOtherLayers(Map fresh, std::vector<Layer> stored);

/// One line for each layer, start, metric and rule in which a stored map differs from the judged one.
/// Recipes, versions and the wording of the report are not compared.
std::vector<std::string> compareMaps(const Map& stored, const Map& fresh);

/// A warning that lists the first few differences.
std::string describeDifferences(const std::vector<std::string>& differences);

}  // namespace mapgen
