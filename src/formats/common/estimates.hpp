#pragma once

#include "formats/common/game_rivers.hpp"
#include "world/settings.hpp"

// Estimates of what a game's file does not say, so that the map can be drawn and balanced. No tile's weight
// depends on them.
namespace mapgen::importing {

/// Gives each tile without a terrain that of the nearest land, or else one that suits what is on it. True if
/// any had none.
bool estimateTerrain(const Grid& grid, const world::WorldSettings& settings, PerTile<world::Tile>& tiles);
/// Gives each tile except the ocean the region of the nearest tile that has one. Returns true if no tile had
/// one, in which case all become the Homelands.
bool estimateRegions(const Grid& grid, const world::Tables& tables, PerTile<world::Tile>& tiles);
/// Elevation from the relief and the distance to the shore, and the rivers' flow.
void estimateHeights(const Grid& grid, const world::Tables& tables, const games::TileRivers& rivers,
                     const PerTile<Flag>& measured, PerTile<world::Tile>& tiles);
/// Chooses a temperature and rainfall at which the preset would make each tile, as close as possible to those
/// of its latitude.
void estimateClimate(const Grid& grid, const world::Tables& tables, const PerTile<Flag>& measured,
                     PerTile<world::Tile>& tiles);

}  // namespace mapgen::importing
