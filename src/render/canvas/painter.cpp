#include "render/canvas/painter.hpp"

#include <array>
#include <vector>

#include "core/math.hpp"
#include "core/text.hpp"
#include "render/canvas/font.hpp"

namespace mapgen {

void Painter::patch(Points points, Colour colour) {
  const std::size_t count = points.size();
  if (count < 3) return;
  double area = 0;
  for (std::size_t index = 1; index + 1 < count; ++index) {
    area += cross(points[index] - points[0], points[index + 1] - points[0]);
  }
  const auto outward = [area](Vec2 side) {
    return Vec2{side.y, -side.x} * ((area < 0 ? -1 : 1) / std::max(length(side), 1e-9));
  };
  grown_.clear();
  Vec2 before = outward(points[0] - points[count - 1]);
  for (std::size_t index = 0; index < count; ++index) {
    const Vec2 after = outward(points[index + 1 < count ? index + 1 : 0] - points[index]);
    grown_.push_back(points[index] + (before + after) * (0.5 / std::max(1 + dot(before, after), 0.5)));
    before = after;
  }
  polygon(grown_, colour);
}

void Painter::dashes(Points points, Stroke stroke, double dash, double gap) {
  const double period = std::max(dash + gap, 1.0);
  double start = 0;
  for (std::size_t index = 1; index < points.size(); ++index) {
    const Vec2 from = points[index - 1];
    const Vec2 side = points[index] - from;
    const double span = length(side);
    const bool drawable = span > 0 && span < 1e6;
    if (!drawable) continue;
    for (int count = 0; start + count * period < span; ++count) {
      const double first = std::max(start + count * period, 0.0);
      const double last = std::min(start + count * period + dash, span);
      if (last > first) line(from + side * (first / span), from + side * (last / span), stroke);
    }
    start = -std::fmod(span - start, period);
  }
}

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
    width += glyphAdvance(nextCodePoint(text, position), style.bold);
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
    left -= glyphAdvance(nextCodePoint(text, position), style.bold) * style.size;
    if (left < 0) break;
  }
  return std::string(text.substr(0, kept)).append(kEllipsis);
}

}  // namespace mapgen
