#pragma once

#include "render/canvas/painter.hpp"
#include "render/endless/tile_look.hpp"

namespace mapgen::endless {

/// What can cross the sides of a tile. A rampart stands up, and so is drawn with the props.
inline constexpr std::array<std::string_view, 3> kLinkSymbols{"rails", "road", "rampart"};

/// Tufts, ripples, pebbles, roads and rails. The unit is a tile, with (0, 0) at its centre.
void drawGroundMarks(Painter& painter, const TileLook& look, int variant);

}  // namespace mapgen::endless
