#pragma once

#include "endless/collapse.hpp"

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

/// The zones of finished tiles, which `grid` covers, and the obstacles anchored there, cut off at the edge.
/// The tiles around them that it depends on are refined from `plots` (see Collapse), or made anew if that is
/// empty.
PlacedScenery sceneryOn(const Model& model, const Streams& streams, const BaseField& base,
                        const TilePatch& tiles, const TilePatch& plots, const Grid& grid);

/// The tiles of one plot, which `tiles` covers, that its obstacles block.
Patch<Flag> blockedByScenery(const Model& model, const Streams& streams, const BaseField& base,
                             const TilePatch& tiles, const Area& plot);

}  // namespace mapgen::endless
