#pragma once

#include <string_view>
#include <vector>

#include "render/canvas/painter.hpp"

namespace mapgen {

/// The drawings that a board tile's "symbol" can name.
std::vector<std::string_view> boardSymbolNames();

/// Draws a symbol within a square of `size` pixels, in whichever of black and white reads on `ground`. Any
/// other name is printed as its first two letters.
void drawBoardSymbol(Painter& painter, std::string_view symbol, Vec2 centre, double size, Colour ground);

}  // namespace mapgen
