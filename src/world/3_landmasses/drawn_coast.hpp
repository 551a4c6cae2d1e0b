#pragma once

#include <optional>

#include "world/world.hpp"

namespace mapgen::world {

/// A user's coastline on the grid. Each connected piece of land is one continent.
struct MaskedLand {
  PerTile<ContinentId> ofTile;
  IdVector<ContinentId, Continent> continents;
  PerTile<std::optional<Relief>> relief;  ///< where the picture gives it
};

/// The largest group of land within reach of coastal water is the Homelands, with its images under a
/// symmetry. The rest are Distant Lands.
MaskedLand groupLand(const Frame& frame, const PerTile<Flag>& land);

Land landOnMesh(const Grid& grid, const Mesh& mesh, const MaskedLand& mask);

}  // namespace mapgen::world
