#pragma once

#include <vector>

#include "mapgen/core/image.hpp"
#include "world/world.hpp"

namespace mapgen::world {

/// A user's coastline on the grid. Each connected piece of land is one continent.
struct MaskedLand {
  PerTile<ContinentId> ofTile;
  IdVector<ContinentId, Continent> continents;
};

/// A tile is land where most of its pixels are: light and opaque, or just opaque if all that shows is dark.
/// The largest group of land within reach of coastal water is the Homelands, and the rest Distant Lands.
MaskedLand readMask(const Grid& grid, const Image& image);

Land landOnMesh(const Grid& grid, const Mesh& mesh, const MaskedLand& mask);

}  // namespace mapgen::world
