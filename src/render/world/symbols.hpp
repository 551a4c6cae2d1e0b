#pragma once

#include "icons/icon_set.hpp"
#include "mapgen/map/map.hpp"
#include "render/canvas/painter.hpp"

// These draw about (0, 0) in tile widths, so give them a ShiftedPainter. The icon is chosen by the entry's
// symbol and takes its colour. A symbol with no icon gives a disc with the first letter of the entry's name.
namespace mapgen {

void drawLandSymbol(Painter& painter, const IconSet& icons, const LegendEntry& reliefOrFeature);
/// On a badge whose shape gives its class: a disc for bonus, a square for strategic and a diamond for luxury.
void drawResourceSymbol(Painter& painter, const IconSet& icons, const LegendEntry& resource);
/// Whether two resources have the same badge and icon, so that only their colours differ.
bool lookAlike(const IconSet& icons, const LegendEntry& resource, const LegendEntry& other);
void drawResourceBadge(Painter& painter, const IconSet& icons, std::string_view resourceClass);

}  // namespace mapgen
