#pragma once

#include "render/endless/tile_look.hpp"
#include "render/painter.hpp"

namespace mapgen::endless {

/// Tufts, ripples, pebbles, roads and rails. The unit is a tile, with (0, 0) at its centre.
void drawGroundMarks(Painter& painter, const TileLook& look, int variant);

}  // namespace mapgen::endless
