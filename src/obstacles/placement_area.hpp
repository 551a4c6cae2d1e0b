#pragma once

#include <cstdint>

#include "geometry/symmetry.hpp"

namespace mapgen::obstacles {

/// What a tile has room for.
enum class Spot : std::uint8_t {
  closed,  ///< nothing, since a river, road, resource, pass or another obstacle is there
  open,    ///< lakes, craters and small objects; any obstacle where they block
  narrow,  ///< small objects only, as on hills
  water,   ///< small objects, as often as Cover::water says
  peak,
  wood,
  wall,  ///< an obstacle that blocks must cover it
};

/// The ground that obstacles are placed on. With a symmetry, all of it must be symmetric.
struct PlacementArea {
  Grid grid;
  Symmetry symmetry;
  PerTile<int> zone;  ///< -1 only on closed tiles
  PerTile<Spot> spots;
  /// Where obstacles block: the tiles that stay open on foot. Empty for mere scenery.
  PerTile<Flag> walkable;

  bool blocking() const { return !walkable.empty(); }
};

}  // namespace mapgen::obstacles
