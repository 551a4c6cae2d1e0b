#pragma once

#include "icons/icon_set.hpp"
#include "mapgen/map/map.hpp"
#include "render/canvas/painter.hpp"
#include "render/layout/view.hpp"

namespace mapgen {

enum class SceneryShown : std::uint8_t { all, blocking };

enum class SceneryStyle : std::uint8_t {
  loose,  ///< for small squares, which would show as rows: a mountain is one drawing, and all are out of line
  tiles   ///< each drawing keeps to its tile, and the ground under those that block is dark
};

/// Null if the obstacle's zone lacks it.
const ZoneSet* setOf(const Scenery& scenery, const Obstacle& obstacle);

/// Draws obstacles from north to south, so that the nearer hide the farther. It needs no biome file.
void drawScenery(Painter& painter, const View& view, const Map& map,
                 SceneryStyle style = SceneryStyle::loose);

/// One set's drawing about a pixel, on a tile `size` pixels wide: for legends.
void drawSetSample(Painter& painter, const IconSet& icons, const ZoneSet& set, Vec2 at, double size);

/// The tiles under obstacles. A picture leaves out its own trees and peaks there.
PerTile<Flag> tilesUnderScenery(const Grid& grid, const Scenery& scenery,
                                SceneryShown shown = SceneryShown::all);

}  // namespace mapgen
