#pragma once

#include "render/canvas/painter.hpp"
#include "render/endless/tile_look.hpp"

namespace mapgen::endless {

/// A prop stays within this many tiles of its tile's centre.
inline constexpr double kPropReach = 1.5;

/// Draws what stands on a tile: a town wall, and its symbol or else what grows on its ground. The unit is a
/// tile, with (0, 0) at its centre. `glow` gets what stays bright at night. An unknown symbol draws nothing.
void drawProps(Painter& body, Painter& glow, const TileLook& look, int variant);

}  // namespace mapgen::endless
