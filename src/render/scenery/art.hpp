#pragma once

#include "obstacles/looks.hpp"
#include "render/scenery/pen.hpp"

// Each draws one thing, about a tile wide, and nothing for a symbol of another family.
namespace mapgen::scenery_art {

using obstacles::Symbol;

void drawMountain(const Pen& pen, Symbol symbol);
void drawTree(const Pen& pen, Symbol symbol);
void drawSmallThing(const Pen& pen, Symbol symbol);

/// Overlapping balls of leaves under one edge.
void drawLeaves(const Pen& pen, Points centres, Vec2 radii);

}  // namespace mapgen::scenery_art
