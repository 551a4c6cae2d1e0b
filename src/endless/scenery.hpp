#pragma once

#include <functional>

#include "endless/scenery_rules.hpp"

// Why scenery depends on nothing but the recipe and the coordinates.
//
// A fixed lattice of shaken points cuts the plane into cells, and the tiles of one terrain in one cell draw
// their sets from a hash of the two. Obstacles are placed in small square plots, each from its own tiles and
// a hash of its place, and never cross from one plot into the next. One that blocks keeps off the plot's
// outermost tiles, so the plot alone shows that it cuts no way.
namespace mapgen::endless {

inline constexpr int kPlotSide = 16;

/// The whole plots that an area touches.
Area plotsAround(const Area& area);

struct PlacedScenery {
  Scenery scenery;  ///< in coordinates from the area's corner
  PerTile<std::int32_t> zone;
  Patch<Flag> blocked;  ///< also by obstacles that are anchored outside the area
};

/// What scenery is placed on.
struct SceneryGround {
  const SceneryRules& rules;
  Stream stream;
  const TilePatch& tiles;                             ///< covers whole plots
  std::function<Patch<Flag>(const Area&)> keptClear;  ///< the tiles of a plot that take no obstacle
};

/// The zones of an area, which `grid` covers, and the obstacles anchored in it, cut off at its edge.
PlacedScenery placeScenery(const SceneryGround& ground, const Area& area, const Grid& grid);

/// The tiles of one plot that its obstacles block.
Patch<Flag> blockedByScenery(const SceneryGround& ground, const Area& plot);

}  // namespace mapgen::endless
