#pragma once

#include <string_view>

#include "mapgen/map/map.hpp"
#include "render/painter.hpp"
#include "render/view.hpp"

namespace mapgen {

/// A disc with a short label.
void drawMarker(Painter& painter, Vec2 at, double radius, std::string_view label, Colour colour);

/// A colour for each start: its team's where starts share teams, and `solo` otherwise.
std::vector<Colour> startColours(std::span<const Start> starts, Colour solo);

/// Numbers the starts from 1, each with a marker that lies wholly inside the map's area.
void drawStartMarkers(Painter& painter, const View& view, const Map& map, double radius,
                      Colour solo = rgb(0xb3261e));

/// The nearest position at which something that reaches so far each way lies inside an area.
Vec2 keptInside(Vec2 at, Vec2 reach, const Rect& area);

}  // namespace mapgen
