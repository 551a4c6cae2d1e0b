#pragma once

#include <string>
#include <vector>

#include "mapgen/core/colour.hpp"
#include "mapgen/geometry/grid.hpp"

namespace mapgen {

/// An obstacle set that a zone has drawn. It carries enough to draw a stored map.
struct ZoneSet {
  std::string id;
  std::string type;
  std::string symbol;  ///< which of the renderer's drawings to use
  Colour colour = rgb(0x808080);
  bool operator==(const ZoneSet&) const = default;
};

/// A connected area of one terrain, and the obstacle sets that it is filled from.
struct Zone {
  std::string terrain;  ///< as biome files name it
  std::string level;
  std::string faction;
  std::string alignment;
  bool fallback = false;
  std::vector<ZoneSet> sets;
  bool operator==(const Zone&) const = default;
};

struct Obstacle {
  Coord at;  ///< the anchor
  int zone = 0;
  std::string set;
  std::string templateId;
  std::string type;
  std::vector<Coord> footprint;  ///< the tiles that it covers
  bool blocks = false;           ///< its footprint is impassable
  bool operator==(const Obstacle&) const = default;
};

struct Scenery {
  std::vector<Zone> zones;
  std::vector<Obstacle> obstacles;
};

}  // namespace mapgen
