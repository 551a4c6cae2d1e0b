#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <algorithm>
#include "core/ranges.hpp"
#include "geometry/space.hpp"
#include "mapgen/core/image.hpp"
#include "mapgen/geometry/vec2.hpp"

namespace mapgen {

struct Rect {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  double right() const { return x + width; }
  double bottom() const { return y + height; }
  static Rect around(Vec2 centre, Vec2 half) {
    return {centre.x - half.x, centre.y - half.y, 2 * half.x, 2 * half.y};
  }
  static Rect around(Vec2 centre, double half) { return around(centre, {half, half}); }
  Vec2 centre() const { return {x + width / 2, y + height / 2}; }
  Rect grown(double by) const { return {x - by, y - by, width + 2 * by, height + 2 * by}; }
  bool contains(Vec2 at) const { return at.x >= x && at.x <= right() && at.y >= y && at.y <= bottom(); }
};

/// The least box that holds some points.
struct PointBounds {
  Vec2 low{1e300, 1e300};
  Vec2 high{-1e300, -1e300};

  void add(Vec2 point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  Rect rect() const { return {low.x, low.y, high.x - low.x, high.y - low.y}; }
};

/// Ends and joins are round.
struct Stroke {
  Colour colour;
  double width = 1;
};

enum class Align : std::uint8_t { left, centre, right };

struct TextStyle {
  double size = 14;  ///< pixels an em; digits and capitals are 0.73 of it
  Colour colour;
  Align align = Align::left;
  bool bold = false;
  Colour halo = {0, 0, 0, 0};  ///< an outline that keeps text legible on any ground
};

/// Points as an argument: a vector, an array or a list in braces. It does not own them.
struct Points : std::span<const Vec2> {
  using std::span<const Vec2>::span;
  Points(std::span<const Vec2> points) : std::span<const Vec2>(points) {}
  Points(std::initializer_list<Vec2> points) : std::span<const Vec2>(points.begin(), points.size()) {}
};

/// Draws in pixels, y down, with (0, 0) at the picture's corner. Colours may be translucent. RasterPainter
/// makes an Image and SvgPainter a document. Use each from one thread at a time.
class Painter {
 public:
  Painter() = default;
  Painter(const Painter&) = delete;
  Painter& operator=(const Painter&) = delete;
  virtual ~Painter() = default;

  /// A polygon that does not cross itself.
  virtual void polygon(Points points, Colour colour) = 0;
  virtual void polyline(Points points, Stroke stroke) = 0;
  /// A closed polyline.
  virtual void outline(Points points, Stroke stroke) = 0;
  virtual void circle(Vec2 centre, double radius, Colour colour) = 0;
  virtual void ring(Vec2 centre, double radius, Stroke stroke) = 0;
  virtual void rectangle(Rect area, Colour colour) = 0;
  /// One line of UTF-8. `at.y` is the middle of the digits and capitals, not the baseline.
  virtual void text(Vec2 at, std::string_view text, const TextStyle& style) = 0;
  /// Keeps all further drawing inside an area, or lifts that limit.
  virtual void clip(std::optional<Rect> area) = 0;

  /// The pixels that it draws on, for code that can fill them more quickly itself; null for an SVG.
  virtual Image* raster() { return nullptr; }

  using Drawing = std::function<void(Painter&)>;
  /// Repeats a small drawing cheaply. It is made once for each `key`, about (0, 0) and within `reach` pixels
  /// of it, so the key must name all that it depends on. A raster places it on the nearest whole pixel.
  virtual void stamp(const std::string& key, Vec2 at, double reach, const Drawing& drawing) = 0;

  void line(Vec2 from, Vec2 to, Stroke stroke) { polyline({from, to}, stroke); }
  void arrow(Vec2 from, Vec2 to, Stroke stroke);
  void ellipse(Vec2 centre, Vec2 radii, Colour colour);
  void roundedRectangle(Rect area, double radius, Colour colour);
};

double textWidth(std::string_view text, const TextStyle& style);
/// The text, or as much of it as fits before an ellipsis.
std::string fitText(std::string_view text, const TextStyle& style, double width);

constexpr Colour withAlpha(Colour colour, std::uint8_t alpha) {
  return {colour.red, colour.green, colour.blue, alpha};
}

}  // namespace mapgen
