#pragma once

#include <string_view>

#include "icons/icon_set.hpp"
#include "render/canvas/painter.hpp"

namespace mapgen {

/// Draws an icon within a square of `size` pixels, in whichever of black and white reads on `ground`. A
/// symbol that has no icon is printed as its first two letters.
void drawBoardSymbol(Painter& painter, const IconSet& icons, std::string_view symbol, Vec2 centre,
                     double size, Colour ground);

}  // namespace mapgen
