#pragma once

#include <vector>

#include "render/world/mesh_drawing.hpp"
#include "world/layout/layout.hpp"

namespace mapgen {

/// The keys of the kinds of row that a layout has.
std::vector<LegendItem> layoutKeys(const world::LayoutRows& rows);

/// Draws each row where the layout puts it: its line, the outline that its share would fill, and its id.
void drawLayoutRows(MeshPicture& picture, const world::Frame& frame, const world::LayoutRows& rows);

}  // namespace mapgen
