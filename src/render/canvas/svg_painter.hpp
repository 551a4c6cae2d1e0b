#pragma once

#include <map>
#include <string>

#include "render/canvas/painter.hpp"

namespace mapgen {

/// Writes the drawing as an SVG document.
class SvgPainter final : public Painter {
 public:
  SvgPainter(double width, double height) : width_(width), height_(height) {}

  void polygon(Points points, Colour colour) override;
  void polyline(Points points, Stroke stroke) override;
  void outline(Points points, Stroke stroke) override;
  void circle(Vec2 centre, double radius, Colour colour) override;
  void ring(Vec2 centre, double radius, Stroke stroke) override;
  void rectangle(Rect area, Colour colour) override;
  void text(Vec2 at, std::string_view text, const TextStyle& style) override;
  void clip(std::optional<Rect> area) override;
  void stamp(const std::string& key, Vec2 at, double reach, const Drawing& drawing) override;

  /// The whole file. With `millimetresPerPixel` it states a size on paper.
  std::string document(std::string_view title = {}, double millimetresPerPixel = 0) const;

 private:
  void addShape(std::string_view element, Points points, const std::string& paint);

  double width_;
  double height_;
  std::string definitions_;
  std::string body_;
  std::map<std::string, int> stamps_;
  int clips_ = 0;
  bool clipped_ = false;
};

}  // namespace mapgen
