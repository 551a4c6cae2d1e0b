#pragma once

#include "core/random.hpp"
#include "world/6_tiles/climate/atmosphere.hpp"
#include "world/world.hpp"

namespace mapgen::world::climate {

/// Samples a map onto the climate's raster. `variety` is how far its belts meander, as the jet streams do.
Planet planetOf(const Frame& frame, const PerTile<Hex>& hexes, const PerTile<float>& heightKm, double variety,
                Stream stream);

/// The tile that covers a position, or beyond an edge the nearest one.
TileId nearestTile(const Frame& frame, Vec2 position);

}  // namespace mapgen::world::climate
