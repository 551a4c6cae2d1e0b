#pragma once

#include "mapgen/map/map.hpp"
#include "render/canvas/painter.hpp"

// Each draws about (0, 0) in tile widths, so give it a ShiftedPainter. The drawing goes by the entry's symbol
// and colour; an unknown symbol gives a badge with the first letter of its name.
namespace mapgen {

void drawLandSymbol(Painter& painter, const LegendEntry& reliefOrFeature);
/// On a badge whose shape gives its class: a disc for bonus, a square for strategic and a diamond for luxury.
void drawResourceSymbol(Painter& painter, const LegendEntry& resource);
void drawResourceBadge(Painter& painter, std::string_view resourceClass);
/// A small mark that tells terrains apart without colour. Any number gives one.
void drawTerrainMark(Painter& painter, int pattern, bool water, Colour ink);
void drawStar(Painter& painter, Vec2 at, double radius, Colour colour);
void drawInitial(Painter& painter, const LegendEntry& entry, double size, Colour ink);

}  // namespace mapgen
