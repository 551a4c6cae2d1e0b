#include "render/markers.hpp"

#include <algorithm>
#include <set>

#include "render/palette.hpp"

namespace mapgen {

void drawMarker(Painter& painter, Vec2 at, double radius, std::string_view label, Colour colour) {
  painter.circle(at + Vec2{0.06, 0.1} * radius, radius * 1.14, rgb(0x000000, 70));
  painter.circle(at, radius, kWhite);
  painter.circle(at, radius * 0.85, colour);
  TextStyle style{radius * 1.15, inkOn(colour), Align::centre, true};
  style.size *= std::min(1.0, radius * 1.35 / std::max(textWidth(label, style), 1.0));
  painter.text(at, label, style);
}

std::vector<Colour> startColours(std::span<const Start> starts, Colour solo) {
  std::set<int> teams;
  for (const Start& start : starts) teams.insert(start.team);
  const bool teamed = teams.size() > 1 && teams.size() < starts.size();
  std::vector<Colour> colours;
  for (const Start& start : starts) colours.push_back(teamed ? distinctColour(start.team) : solo);
  return colours;
}

void drawStartMarkers(Painter& painter, const View& view, const Map& map, double radius, Colour solo) {
  const std::vector<Colour> colours = startColours(map.starts, solo);
  const std::vector<TileId> tiles = map.startTiles();
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    const Vec2 at = keptInside(view.centre(map.grid, tiles[index]), {radius, radius}, view.area);
    drawMarker(painter, at, radius, std::to_string(index + 1), colours[index]);
  }
}

Vec2 keptInside(Vec2 at, Vec2 reach, const Rect& area) {
  return {std::max(std::min(at.x, area.right() - reach.x), area.x + reach.x),
          std::max(std::min(at.y, area.bottom() - reach.y), area.y + reach.y)};
}

}  // namespace mapgen
