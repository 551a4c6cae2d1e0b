#pragma once

#include <array>
#include <vector>

#include "endless/solver/tile_mask.hpp"

namespace mapgen::endless {

/// What the blueprint asks of one tile. A side is kNoTerrain unless a road, wall or river crosses it.
struct TileWish {
  TileTerrains terrains{};
  Cover cover = Cover::none;  ///< under a building it asks for plain ground, since the building comes later
};

struct TerrainRule {
  TerrainIndex parent = kNoTerrain;  ///< the terrain that surrounds it
  int depth = -1;                    ///< 0 for the background's terrain, and -1 if no corner may have it
  bool line = false;                 ///< it may only cross the sides that ask for it
};
using TerrainRules = std::vector<TerrainRule>;

/// Holds a tileset from Tiled to a blueprint. A corner may have the terrain that it asks for, or one that
/// surrounds that. So where the set lacks a shape, a region comes out smaller than planned, and never spills.
class TerrainGuide {
 public:
  TerrainGuide(const Tileset& tileset, TerrainRules rules, int words);

  /// Removes the tiles that go beyond the wish, and those that fall further short of it than `old` does.
  void narrow(const TileWish& wish, TileIndex old, Mask tiles) const;
  /// How far a tile falls short of the wish; 0 if it does not.
  int shortfall(const TileWish& wish, TileIndex tile) const;

 private:
  using Masks = std::vector<std::vector<Word>>;

  bool isWithin(TerrainIndex inner, TerrainIndex outer) const;

  const Tileset& tileset_;
  TerrainRules rules_;
  std::array<Masks, kMiddleSlot> having_;  ///< by slot and terrain
  std::array<Masks, kSides>
      surrounding_;                   ///< by corner and terrain: the tiles with it or one that surrounds it
  std::array<Masks, kSides> within_;  ///< likewise, with it or one inside it
  Masks withoutLine_;                 ///< by side
  Masks covered_;                     ///< by cover
  std::vector<Word> plainGround_;
  std::vector<int>
      straySides_;  ///< by tile: its sides with a region's terrain that neither end of the side has
};

}  // namespace mapgen::endless
