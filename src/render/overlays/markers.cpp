#include "render/overlays/markers.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "core/ranges.hpp"
#include "core/text.hpp"
#include "map/queries.hpp"
#include "render/canvas/palette.hpp"

namespace mapgen {

void drawMarker(Painter& painter, Vec2 at, double radius, std::string_view label, Colour colour) {
  painter.circle(at + Vec2{0.06, 0.1} * radius, radius * 1.14, rgb(0x000000, 70));
  painter.circle(at, radius, kWhite);
  painter.circle(at, radius * 0.85, colour);
  TextStyle style{radius * 1.15, inkOn(colour), Align::centre, true};
  style.size *= std::min(1.0, radius * 1.35 / std::max(textWidth(label, style), 1.0));
  painter.text(at, label, style);
}

std::vector<Colour> startColours(std::span<const Start> starts) {
  constexpr Colour kSoloColour = rgb(0xb3261e);
  const bool teamed = hasTeams(starts);
  return transformed(starts,
                     [&](const Start& start) { return teamed ? distinctColour(start.team) : kSoloColour; });
}

std::vector<Colour> territoryColours(std::span<const Start> starts) {
  constexpr std::array kLightenings{0.0, 0.45, -0.3, 0.22, -0.5, 0.62};
  const bool teamed = hasTeams(starts);
  std::map<int, std::size_t> members;
  std::vector<Colour> colours;
  for (const Start& start : starts) {
    const Colour hue = distinctColour(teamed ? start.team : static_cast<int>(colours.size()));
    const double lightening = teamed ? kLightenings[members[start.team]++ % kLightenings.size()] : 0;
    colours.push_back(lightening < 0 ? darker(hue, -lightening) : lighter(hue, lightening));
  }
  return colours;
}

std::string firstLetters(std::string_view text, int count) {
  std::size_t end = 0;
  for (; count > 0 && end < text.size(); --count) nextCodePoint(text, end);
  return std::string(text.substr(0, end));
}

std::string initialOf(const LegendEntry& entry) {
  return firstLetters(entry.name.empty() ? titleOf(entry.id) : entry.name, 1);
}

Vec2 markerPlace(const View& view, const Map& map, const Start& start, double radius) {
  constexpr Vec2 kBesideSite{1.5, -1.3};  // in radii
  const bool onSite = contains(map.sites, start.at, &Site::at);
  const Vec2 centre = view.find(map.grid, map.grid.at(start.at)).value_or(Vec2{});
  return keptInside(onSite ? centre + kBesideSite * radius : centre, {radius, radius}, view.area);
}

void drawStartMarkers(Painter& painter, const View& view, const Map& map, double radius,
                      std::vector<Colour> colours) {
  if (colours.empty()) colours = startColours(map.starts);
  for (std::size_t index = 0; index < map.starts.size(); ++index) {
    if (!view.find(map.grid, map.grid.at(map.starts[index].at))) continue;
    drawMarker(painter, markerPlace(view, map, map.starts[index], radius), radius, std::to_string(index + 1),
               colours[index]);
  }
}

Vec2 keptInside(Vec2 at, Vec2 reach, const Rect& area) {
  return {std::max(std::min(at.x, area.right() - reach.x), area.x + reach.x),
          std::max(std::min(at.y, area.bottom() - reach.y), area.y + reach.y)};
}

}  // namespace mapgen
