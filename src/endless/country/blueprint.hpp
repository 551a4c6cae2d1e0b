#pragma once

#include "endless/country/regions.hpp"
#include "endless/solver/terrain_guide.hpp"

// What the solver is asked to draw with a tileset from Tiled.
//
// Each corner first gets the terrain of its region. Rivers, walls and roads are painted over that, each with
// a band of the terrains that lead from it back to the ground. Last, terrains that may not touch are shrunk
// apart. Every step reads only a few corners around, so any two blocks agree on the corners that they share.
namespace mapgen::endless {

class Blueprint {
 public:
  /// The country must outlive it.
  Blueprint(const Country& country, const Tileset& tileset, const BaseSettings& base,
            const SteeredTerrains& steered);

  const Country& country() const { return country_; }
  Regions& regions() { return regions_; }

  /// Planning a tile reads the base this far around it.
  int margin() const { return margin_; }
  Patch<TileWish> wishes(const Area& area, const BasePatch& base, Stream stream) const;

 private:
  class Painter;

  const Country& country_;
  Regions regions_;
  int reach_ = 1;  ///< how far one terrain can push another back, in corners
  int margin_ = 0;
  /// At [a * count + b]: the depth that terrain a may have right beside terrain b. It may be one more with
  /// each further step.
  std::vector<int> depthBeside_;
  std::size_t count_;
};

/// What the solver needs to know of a country.
TerrainRules terrainRulesOf(const Country& country, const Tileset& tileset);

}  // namespace mapgen::endless
