#pragma once

#include <optional>
#include <vector>

#include "world/7_fairness/draft.hpp"
#include "world/layout/layout.hpp"
#include "world/settings.hpp"

// Growing one landmass of a finished world anew.
namespace mapgen::world {

struct Reroll {
  World before;
  ContinentId landmass;
  // Stages 3 and 4 of the new world.
  Landmasses landmasses;
  Islands islands;  ///< An island that the new land drowned is left with no area.
};

/// Regrows the landmass at a tile. It keeps its area, its players, its rows of the layout, and that tile.
/// Throws InputError if the tile is water.
Reroll rerollAt(World before, const Layout& layout, Coord at, const WorldSettings& settings, Stream stream);

/// Stage 6 keeps what lay on all other land, and in the water that did not change.
PerTile<std::optional<Tile>> tilesToKeep(const Reroll& reroll, const PerTile<Hex>& hexes);

/// Stage 7 begins from these: for each seat, its start if that stands on other land.
std::vector<TileId> startsToKeep(const Reroll& reroll, const PerTile<Hex>& hexes);
/// And from the changes that it made to the kept tiles, but for the wonders that it carried.
std::map<TileId, TileChange> changesToKeep(const Reroll& reroll, const PerTile<Hex>& hexes,
                                           const Tables& tables);

}  // namespace mapgen::world
