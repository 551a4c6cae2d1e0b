#pragma once

#include <functional>
#include <vector>

#include "world/content/tables.hpp"
#include "world/world.hpp"

// Between tiles and the layers of a map.
namespace mapgen::world {

/// What is on each tile, and nothing that follows from it. A layer that the map has no use for is left out.
std::vector<Layer> contentLayers(const PerTile<Tile>& tiles, const Tables& tables);

/// The reverse; `layerNamed` gives null for a layer that is not required and not there. Legends are matched
/// to the tables by id. Throws InputError for an id that they lack.
PerTile<Tile> tilesFromLayers(const Grid& grid,
                              const std::function<const Layer*(std::string_view)>& layerNamed,
                              const Tables& tables);

/// The tiles of a stored map, with its obstacles.
PerTile<Tile> tilesOf(const Map& map, const Tables& tables);

/// Sets `blocked` under the obstacles that block.
void markBlocked(const Grid& grid, const Scenery& scenery, PerTile<Tile>& tiles);

/// Landmasses, yields, passability and weights.
std::vector<Layer> derivedLayers(const Grid& grid, const PerTile<Tile>& tiles, const Tables& tables);

/// Where each tile came from: its plate and its continent.
std::vector<Layer> originLayers(const World& world);

}  // namespace mapgen::world
