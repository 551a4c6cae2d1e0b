#pragma once

#include "endless/scenery_rules.hpp"

// Why scenery depends on nothing but the recipe and the coordinates.
//
// A fixed lattice of shaken points cuts the plane into cells, and the tiles of one terrain in one cell draw
// their sets from a hash of the two. Obstacles are placed in small square plots, each from its own tiles and
// a hash of its place, and never cross from one plot into the next.
namespace mapgen::endless {

/// The whole plots that an area touches.
Area plotsAround(const Area& area);

struct PlacedScenery {
  Scenery scenery;  ///< in coordinates from the area's corner
  PerTile<std::int32_t> zone;
};

/// The zones of an area, which `grid` covers, and the obstacles anchored in it, cut off at its edge. `tiles`
/// covers plotsAround(area).
PlacedScenery placeScenery(const SceneryRules& rules, Stream stream, const TilePatch& tiles, const Area& area,
                           const Grid& grid);

}  // namespace mapgen::endless
