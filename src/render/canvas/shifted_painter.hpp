#pragma once

#include <vector>

#include "render/canvas/painter.hpp"

namespace mapgen {

/// Draws on another painter, moved and scaled: a point p lands on `origin + p * scale`. Widths, radii and
/// text sizes are scaled too, so that a symbol can be drawn in units of its own.
class ShiftedPainter final : public Painter {
 public:
  ShiftedPainter(Painter& target, Vec2 origin, double scale = 1)
      : target_(target), origin_(origin), scale_(scale) {}

  void polygon(Points points, Colour colour) override { target_.polygon(moved(points), colour); }
  void polyline(Points points, Stroke stroke) override { target_.polyline(moved(points), moved(stroke)); }
  void outline(Points points, Stroke stroke) override { target_.outline(moved(points), moved(stroke)); }
  void circle(Vec2 centre, double radius, Colour colour) override {
    target_.circle(moved(centre), radius * scale_, colour);
  }
  void ring(Vec2 centre, double radius, Stroke stroke) override {
    target_.ring(moved(centre), radius * scale_, moved(stroke));
  }
  void rectangle(Rect area, Colour colour) override { target_.rectangle(moved(area), colour); }
  void text(Vec2 at, std::string_view text, const TextStyle& style) override {
    TextStyle scaled = style;
    scaled.size *= scale_;
    target_.text(moved(at), text, scaled);
  }
  void clip(std::optional<Rect> area) override { target_.clip(area ? std::optional(moved(*area)) : area); }
  void stamp(const std::string& key, Vec2 at, double reach, const Drawing& drawing) override {
    target_.stamp(key + '@' + std::to_string(scale_), moved(at), reach * scale_, [&](Painter& inner) {
      ShiftedPainter scaled(inner, {}, scale_);
      drawing(scaled);
    });
  }

 private:
  Vec2 moved(Vec2 point) const { return origin_ + point * scale_; }
  Stroke moved(Stroke stroke) const { return {stroke.colour, stroke.width * scale_}; }
  Rect moved(Rect area) const {
    return {origin_.x + area.x * scale_, origin_.y + area.y * scale_, area.width * scale_,
            area.height * scale_};
  }
  const std::vector<Vec2>& moved(Points points) {
    points_.clear();
    for (const Vec2 point : points) points_.push_back(moved(point));
    return points_;
  }

  Painter& target_;
  Vec2 origin_;
  double scale_;
  std::vector<Vec2> points_;
};

}  // namespace mapgen
