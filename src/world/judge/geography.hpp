#pragma once

#include <string>
#include <vector>

#include "world/settings.hpp"

namespace mapgen::world {

/// Adds the metrics and rules of geography to a report, from the tiles alone.
void surveyGeography(const Frame& frame, const PerTile<Tile>& tiles, const WorldSettings& settings,
                     Report& report);

std::vector<std::string> geographyMetricNames();

}  // namespace mapgen::world
