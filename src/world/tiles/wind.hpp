#pragma once

#include <vector>

#include "world/tiles/tiles.hpp"

namespace mapgen::world {

/// What a wind brings to a tile.
struct Arrival {
  float moisture = 0;  ///< 1 straight off the sea
  float lift = 0;      ///< kilometres that the air rose to get here
};

/// Two winds that each cross the whole map, one from the west and one from the east.
class Winds {
 public:
  /// `latitude` is in degrees from the equator.
  Winds(const TileScene& scene, const PerTile<Tile>& tiles, const PerTile<float>& latitude);

  Arrival westerly(Coord at) const { return westerly_[slot(at)]; }
  Arrival easterly(Coord at) const { return easterly_[slot(at)]; }

 private:
  struct Ground {
    float heightMetres = 0;
    float loss = 0;  ///< the share of its moisture that air leaves on level land
    bool land = false;
  };

  /// Winds go column by column, so their arrays do too: in rows, every step would miss the cache.
  int slot(Coord at) const { return at.x * grid_.height() + at.y; }
  /// -1 beyond an edge.
  int wrappedSlot(Coord at) const;
  std::vector<Arrival> blow(const TileScene& scene, const std::vector<Ground>& ground, int heading) const;

  const Grid& grid_;
  std::vector<Arrival> westerly_;
  std::vector<Arrival> easterly_;
};

}  // namespace mapgen::world
