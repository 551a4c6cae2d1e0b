#pragma once

#include <vector>

#include "render/world/facts.hpp"

namespace mapgen::atlas {

/// 0 for a colour near the one that nature would have there, and 1 for one that is plainly the game's own.
float strangeness(Colour colour, Colour natural);

/// The colour of open ground. Over all its tiles a terrain has its legend's colour; within that, it is paler
/// where it is drier and greener where it is wetter, unless its colour is a strange one.
class LandColours {
 public:
  explicit LandColours(const WorldFacts& facts);

  Colour at(TileId tile) const;
  float strangenessAt(TileId tile) const { return lookOf(tile).strangeness; }
  /// That of the tile's foot. The cold of a summit belongs to the summit, where the snow line shows it.
  float groundCelsius(TileId tile) const;

 private:
  struct TerrainLook {
    Colour own;
    Colour meanClimate;
    float strangeness = 0;
  };

  const TerrainLook& lookOf(TileId tile) const { return looks_[facts_.terrainIndex(tile)]; }
  Colour climateAt(TileId tile) const;

  const WorldFacts& facts_;
  std::vector<TerrainLook> looks_;
};

}  // namespace mapgen::atlas
