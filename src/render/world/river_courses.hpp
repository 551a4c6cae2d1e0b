#pragma once

#include <vector>

#include "render/world/facts.hpp"

namespace mapgen {

/// One river as a smooth curve in map positions, from its source to the sea, a lake or the river that it
/// joins. It runs on unbroken beyond a wrap.
struct RiverCourse {
  std::vector<Vec2> points;
  /// At each point, from 0 at a source to 1 at the mouth of the map's largest river.
  std::vector<double> sizes;
  /// At each point, the square root of the layer "flow", which a river's width is proportional to.
  std::vector<double> rootFlows;
  /// The first point from which boats can use it; beyond the last if there is none.
  std::size_t navigableFrom = 0;
};

struct RiverStyle {
  double wander = 0;          ///< how far it may pass from a tile's centre, in tiles
  int stepsPerTile = 4;       ///< points on the curve
  bool keepsToSides = false;  ///< a river along sides goes straight from corner to corner
};

std::vector<RiverCourse> traceRivers(const WorldFacts& facts, RiverStyle style);

/// Ends a course just beyond the shore, and not in the middle of the water: if its last point lies on water,
/// only the share `kept` of its last step remains.
void stopAtShore(const WorldFacts& facts, std::vector<Vec2>& points, double kept);

}  // namespace mapgen
