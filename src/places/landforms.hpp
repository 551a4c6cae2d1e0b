#pragma once

#include <cstdint>

#include "mapgen/map/map.hpp"

namespace mapgen::places {

enum class Landform : std::uint8_t { sea, lake, open, desert, forest, peak };

/// What the finders need to know of a world's tiles. It reads the map's layers alone, so that an imported map
/// is treated as a generated one. The map must outlive it.
struct Landforms {
  explicit Landforms(const Map& world);

  bool isLand(TileId tile) const { return of[tile] > Landform::lake; }
  bool isSea(TileId tile) const { return of[tile] == Landform::sea; }
  bool isPeak(TileId tile) const { return of[tile] == Landform::peak; }
  bool isWonder(TileId tile) const { return wonders[tile] != 0; }
  /// Scales a length in tiles from a standard map to this one. The result is at least 1.
  int steps(double standard) const;
  /// Scales an area in the same way.
  int area(double standard) const;

  const Map& map;
  const Grid& grid;
  PerTile<Landform> of;
  PerTile<Flag> hills;
  PerTile<Flag> ice;
  PerTile<Flag> wonders;
  int landTiles = 0;
  /// The map's linear size against a standard one. Beyond a point a larger map gets more places, not larger.
  double scale = 1;
};

}  // namespace mapgen::places
