#pragma once

#include <string_view>

#include "obstacles/looks.hpp"
#include "render/scenery/pen.hpp"

// Each draws one thing, about a tile wide, and nothing for a symbol of another family.
namespace mapgen::scenery_art {

using obstacles::Symbol;

void drawMountain(const Pen& pen, Symbol symbol);
void drawTree(const Pen& pen, Symbol symbol);
void drawSmallThing(const Pen& pen, Symbol symbol);

/// A site's drawing. False, and nothing drawn, for an unknown symbol.
bool drawBuilding(const Pen& pen, std::string_view symbol);
void drawShield(const Pen& pen);

/// Overlapping balls of leaves under one edge.
void drawLeaves(const Pen& pen, Points centres, Vec2 radii);

}  // namespace mapgen::scenery_art
