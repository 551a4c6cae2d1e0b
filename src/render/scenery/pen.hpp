#pragma once

#include <vector>

#include "render/canvas/painter.hpp"
#include "render/canvas/palette.hpp"

namespace mapgen::scenery_art {

/// Draws in tile widths about a point, in shades of one colour, lit from the upper left.
class Pen {
 public:
  Pen(Painter& painter, Vec2 origin, double size, Colour colour)
      : main(colour),
        light(lighter(colour, 0.3)),
        shade(darker(colour, 0.28)),
        edge(withAlpha(darker(colour, 0.62), 230)),
        painter_(&painter),
        origin_(origin),
        size_(size) {}

  /// The same pen at another place and size.
  Pen moved(Vec2 to, double scale = 1) const { return {*painter_, pixel(to), size_ * scale, main}; }

  void fill(Points points, Colour colour) const { painter_->polygon(pixels(points), colour); }
  /// A polygon with a fine dark edge, which keeps it apart from any ground.
  void body(Points points, Colour colour) const {
    const std::vector<Vec2> corners = pixels(points);
    painter_->outline(corners, {edge, 2 * kEdge * size_});
    painter_->polygon(corners, colour);
  }
  void stroke(Points points, double width, Colour colour) const {
    painter_->polyline(pixels(points), {colour, width * size_});
  }
  void limb(Points points, double width, Colour colour) const {
    stroke(points, width + 1.5 * kEdge, edge);
    stroke(points, width, colour);
  }
  void oval(Vec2 centre, Vec2 radii, Colour colour) const {
    painter_->ellipse(pixel(centre), radii * size_, colour);
  }
  void rim(Vec2 centre, Vec2 radii) const { oval(centre, radii + Vec2{kEdge, kEdge}, edge); }
  void dot(Vec2 centre, double radius, Colour colour) const {
    painter_->circle(pixel(centre), radius * size_, colour);
  }
  void shadow(double y, double radius) const { oval({0.06, y}, {radius, radius * 0.32}, rgb(0x101810, 60)); }

  Colour main;
  Colour light;
  Colour shade;
  Colour edge;

 private:
  static constexpr double kEdge = 0.032;

  Vec2 pixel(Vec2 at) const { return origin_ + at * size_; }
  std::vector<Vec2> pixels(Points points) const {
    std::vector<Vec2> result(points.begin(), points.end());
    for (Vec2& point : result) point = pixel(point);
    return result;
  }

  Painter* painter_;
  Vec2 origin_;
  double size_;
};

}  // namespace mapgen::scenery_art
