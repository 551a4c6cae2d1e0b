#pragma once

#include <vector>

#include "mapgen/map/map.hpp"
#include "render/layout/frame.hpp"

namespace mapgen {

/// The layer "road" as lines of tile centres, each from a junction, an end, a start or a site to the next. A
/// line runs on unbroken beyond a wrap. Roads that touch are joined once, not by every pair of their tiles.
std::vector<std::vector<Vec2>> traceRoads(const Map& map);

struct RoadStyle {
  double width = 0.2;  ///< in tiles
  double wander = 0;   ///< how far it may pass from a tile's centre, in tiles
};

void drawRoads(Painter& painter, const View& view, const Map& map, RoadStyle style);
/// Adds a key for roads, if the map has any, and one for each type of site on it.
void addRoadAndSiteKeys(std::vector<LegendItem>& legend, const Map& map);

}  // namespace mapgen
