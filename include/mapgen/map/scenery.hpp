#pragma once

#include <string>
#include <vector>

#include "mapgen/geometry/grid.hpp"

namespace mapgen {

struct ZoneSet {
  std::string id;
  std::string type;
};

/// A connected area of one terrain, and the obstacle sets that it is filled from.
struct Zone {
  std::string terrain;
  std::string level;
  std::string faction;
  std::string alignment;
  bool fallback = false;
  std::vector<ZoneSet> sets;
};

struct Obstacle {
  Coord at;  ///< the anchor
  int zone = 0;
  std::string set;
  std::string templateId;
  std::string type;
  std::vector<Coord> footprint;  ///< the tiles that it covers
};

struct Scenery {
  std::vector<Zone> zones;
  std::vector<Obstacle> obstacles;
};

}  // namespace mapgen
