#pragma once

#include <vector>

#include "core/random.hpp"
#include "world/content/tables.hpp"
#include "world/world.hpp"

// The parts of the land that obstacles wall off.
namespace mapgen::world {

struct Enclosures {
  PerTile<int> labels;     ///< the index of a tile of the enclosure, or of its image; -1 on water
  std::vector<int> homes;  ///< the labels of those made for players

  bool isHome(TileId tile) const;
};

/// Gives each player a zone of equal size in the middle of an equal share of the land, and divides the land
/// between them into further enclosures. `homeShare` is of the largest stretch of land.
Enclosures divideLand(const Frame& frame, const Tables& tables, const PerTile<Tile>& tiles, int mostTiles,
                      double homeShare, Stream stream);

/// Removes all but bonus resources from the players' zones, so that the rest lies beyond the passes.
void removeRichesFromHomes(const Enclosures& enclosures, const Tables& tables, PerTile<Tile>& tiles);

}  // namespace mapgen::world
