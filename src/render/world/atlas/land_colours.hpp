#pragma once

#include <vector>

#include "render/world/facts.hpp"

namespace mapgen::atlas {

/// 0 for a colour near the one that nature would have there, and 1 for one that is plainly the game's own.
float unnaturalness(Colour colour, Colour natural);

/// The colour of open ground. Over all its tiles a terrain has its legend's colour; within that, it is paler
/// where it is drier and greener where it is wetter, unless its colour is an unnatural one.
class LandColours {
 public:
  explicit LandColours(const WorldFacts& facts);

  Colour at(TileId tile) const;
  float unnaturalnessAt(TileId tile) const { return lookOf(tile).unnaturalness; }
  /// The temperature at the foot of a peak, or that of any other tile. The snow line shows the cold of a
  /// summit.
  float groundCelsius(TileId tile) const;

 private:
  struct TerrainLook {
    Colour own;
    Colour meanClimate;
    float unnaturalness = 0;
  };

  const TerrainLook& lookOf(TileId tile) const { return looks_[facts_.terrainIndex(tile)]; }

  const WorldFacts& facts_;
  std::vector<TerrainLook> looks_;
};

}  // namespace mapgen::atlas
