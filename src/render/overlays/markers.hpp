#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "mapgen/map/map.hpp"
#include "render/canvas/painter.hpp"
#include "render/layout/view.hpp"

namespace mapgen {

/// A disc with a short label.
void drawMarker(Painter& painter, Vec2 at, double radius, std::string_view label, Colour colour);

/// A colour for each start: its team's where starts share teams, and red otherwise.
std::vector<Colour> startColours(std::span<const Start> starts);

/// A colour for each start's territory: shades of its team's where starts share teams, or one of its own.
std::vector<Colour> territoryColours(std::span<const Start> starts);

std::string firstLetters(std::string_view text, int count);
/// Returns the first letter of an entry's name, which is drawn when the entry has no icon.
std::string initialOf(const LegendEntry& entry);

/// Where a start's marker goes: on its tile, or beside a site that stands there, and inside the map's area.
Vec2 markerPlace(const View& view, const Map& map, const Start& start, double radius);

/// Numbers the starts from 1. Each one in view gets a marker that lies wholly inside the map's area.
void drawStartMarkers(Painter& painter, const View& view, const Map& map, double radius,
                      std::vector<Colour> colours = {});

/// Moves `at` as little as needed for a box around it, of half-size `reach`, to lie inside `area`.
Vec2 keptInside(Vec2 at, Vec2 reach, const Rect& area);

}  // namespace mapgen
