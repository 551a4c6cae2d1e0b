#pragma once

#include "render/layout/frame.hpp"

namespace mapgen {

/// Numbers the columns above and below a framed map, and the rows on both sides of it.
void drawRulers(Painter& painter, const PictureFrame& frame, const Map& map);

}  // namespace mapgen
