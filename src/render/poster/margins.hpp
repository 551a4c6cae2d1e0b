#pragma once

#include <string_view>

#include "render/canvas/raster_painter.hpp"
#include "render/layout/view.hpp"

// What surrounds a poster's map. `unit` is 1 on a poster 1600 wide.
namespace mapgen::poster {

/// In units: how far the frame reaches beyond the map, and the size of the scale with its compass.
inline constexpr double kFrameWidth = 23;
inline constexpr Vec2 kScaleSize{290, 66};

void drawTitle(RasterPainter& painter, const Rect& area, std::string_view title, std::string_view subtitle,
               double unit);
/// Faint lines across the map at round columns and rows.
void drawGraticule(RasterPainter& painter, const Grid& grid, const View& view, Colour colour, double unit);
/// A border around the view's area that numbers the same columns and rows.
void drawFrame(RasterPainter& painter, const Grid& grid, const View& view, double unit);
/// A bar in tiles, and a compass.
void drawScale(RasterPainter& painter, Vec2 corner, double tilePixels, double unit);

}  // namespace mapgen::poster
