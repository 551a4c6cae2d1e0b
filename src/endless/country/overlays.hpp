#pragma once

#include "endless/country/country.hpp"

// Tiles that are not part of the main Wang set lie on top of one that is, in a second layer.
namespace mapgen::endless {

/// Makes a new terrain of single tiles, or of a colour of another Wang set, which lies on the ground.
void addOverlayTerrain(Tileset& tileset, const tiled::PaintedMap& source, TerrainIndex ground,
                       RoleHolder& holder);

/// Adds the tiles of a road or a wall that covers the ground.
void addCover(Tileset& tileset, const tiled::PaintedMap& source, TerrainIndex ground,
              const std::vector<tiled::Cell>& cells, Cover cover);

/// Adds a bridge in each direction over the water, and over each shape of its banks. The first cell runs east
/// and west. The second runs north and south; without one, the first is turned.
void addBridges(Tileset& tileset, const tiled::PaintedMap& source, const TerrainTree& tree,
                TerrainIndex water, const std::vector<tiled::Cell>& cells);

}  // namespace mapgen::endless
