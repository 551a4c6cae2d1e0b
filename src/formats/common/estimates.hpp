#pragma once

#include "formats/common/game_rivers.hpp"
#include "world/settings.hpp"

// What a game's file does not say, guessed so that the map can be drawn and repaired. No weight depends on
// it.
namespace mapgen::importing {

/// Gives each tile without a terrain that of the nearest land, or else one that suits what is on it. True if
/// any had none.
bool estimateTerrain(const Grid& grid, const world::WorldSettings& settings, PerTile<world::Tile>& tiles);
/// Gives each tile but the ocean the nearest region. True if there was none, so that all became the
/// Homelands.
bool estimateRegions(const Grid& grid, const world::Tables& tables, PerTile<world::Tile>& tiles);
/// Elevation from the relief and the distance to the shore, and the rivers' flow.
void estimateHeights(const Grid& grid, const world::Tables& tables, const games::TileRivers& rivers,
                     const PerTile<Flag>& measured, PerTile<world::Tile>& tiles);
/// The temperature and rain nearest to those of the latitude at which the preset would give such a tile.
void estimateClimate(const Grid& grid, const world::Tables& tables, const PerTile<Flag>& measured,
                     PerTile<world::Tile>& tiles);

}  // namespace mapgen::importing
