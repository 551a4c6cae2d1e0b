#include "render/canvas/painter.hpp"

#include <array>
#include <vector>

#include "core/text.hpp"
#include "render/canvas/font.hpp"

namespace mapgen {

void Painter::arrow(Vec2 from, Vec2 to, Stroke stroke) {
  const double span = length(to - from);
  if (span <= 0) return;
  const Vec2 head = (to - from) * (std::min(stroke.width * 2.6 + 4, span * 0.7) / span);
  const Vec2 wing = Vec2{-head.y, head.x} * 0.55;
  line(from, to - head, stroke);
  polygon({to, to - head + wing, to - head - wing}, stroke.colour);
}

void Painter::ellipse(Vec2 centre, Vec2 radii, Colour colour) {
  constexpr int kSides = 32;
  static const auto kCircle = [] {
    std::array<Vec2, kSides> circle;
    for (int index = 0; index < kSides; ++index) circle[index] = unitVector(1.0 * index / kSides);
    return circle;
  }();
  std::array<Vec2, kSides> points = kCircle;
  for (Vec2& point : points) point = centre + Vec2{radii.x * point.x, radii.y * point.y};
  polygon(points, colour);
}

void Painter::roundedRectangle(Rect area, double radius, Colour colour) {
  radius = std::min({radius, area.width / 2, area.height / 2});
  const Rect core = area.grown(-radius);
  const std::array<Vec2, 4> centres{
      {{core.right(), core.bottom()}, {core.x, core.bottom()}, {core.x, core.y}, {core.right(), core.y}}};
  constexpr int kSteps = 6;
  std::vector<Vec2> points;
  for (int corner = 0; corner < 4; ++corner) {
    for (int step = 0; step <= kSteps; ++step) {
      const double turns = (corner + static_cast<double>(step) / kSteps) / 4;
      points.push_back(centres[corner] + unitVector(turns) * radius);
    }
  }
  polygon(points, colour);
}

double textWidth(std::string_view text, const TextStyle& style) {
  double width = 0;
  for (std::size_t position = 0; position < text.size();) {
    width += glyphAdvance(nextCodePoint(text, position), sansFace(style.bold));
  }
  return width * style.size;
}

std::string fitText(std::string_view text, const TextStyle& style, double width) {
  if (textWidth(text, style) <= width) return std::string(text);
  constexpr std::string_view kEllipsis = "…";
  double left = width - textWidth(kEllipsis, style);
  if (left < 0) return {};
  std::size_t kept = 0;
  for (std::size_t position = 0; position < text.size(); kept = position) {
    left -= glyphAdvance(nextCodePoint(text, position), sansFace(style.bold)) * style.size;
    if (left < 0) break;
  }
  return std::string(text.substr(0, kept)).append(kEllipsis);
}

}  // namespace mapgen
