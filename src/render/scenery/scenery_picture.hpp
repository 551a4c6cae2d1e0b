#pragma once

#include "mapgen/map/scenery.hpp"
#include "render/painter.hpp"
#include "render/view.hpp"

namespace mapgen {

/// `blocking` is for pictures that have no tile borders, so it also leaves the ground unshaded.
enum class SceneryShown : std::uint8_t { all, blocking };

/// Draws obstacles from north to south, so that the nearer hide the farther. It needs no biome file.
void drawScenery(Painter& painter, const Grid& grid, const View& view, const Scenery& scenery,
                 SceneryShown shown = SceneryShown::all);

/// One set's drawing about a pixel, on a tile `size` pixels wide: for legends.
void drawSetSample(Painter& painter, const ZoneSet& set, Vec2 at, double size);

/// The tiles under obstacles. A picture leaves out its own trees and peaks there.
PerTile<Flag> tilesUnderScenery(const Grid& grid, const Scenery& scenery,
                                SceneryShown shown = SceneryShown::all);

}  // namespace mapgen
