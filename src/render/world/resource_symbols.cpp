#include <array>

#include "core/math.hpp"
#include "render/canvas/palette.hpp"
#include "render/canvas/shifted_painter.hpp"
#include "render/world/symbols.hpp"

namespace mapgen {
namespace {

// These drawings lie between -1 and 1. Each is made twice: swollen in dark ink for an edge, then in colour.
struct Stencil {
  Painter& painter;
  Colour colour;
  double swell;

  void shape(Points points) const {
    painter.outline(points, {colour, 2 * swell});
    painter.polygon(points, colour);
  }
  void stroke(Points points, double width) const { painter.polyline(points, {colour, width + 2 * swell}); }
  void dot(Vec2 at, double radius) const { painter.circle(at, radius + swell, colour); }
  /// A line within the shape.
  void crease(Points points) const {
    if (swell == 0) painter.polyline(points, {withAlpha(inkOn(colour), 170), 0.11});
  }
};

void stencilGrain(const Stencil& pen) {
  pen.stroke({{0, 0.95}, {0, -0.85}}, 0.16);
  for (const double y : {-0.25, 0.15, 0.55}) pen.stroke({{-0.45, y - 0.38}, {0, y}, {0.45, y - 0.38}}, 0.2);
}
void stencilFruit(const Stencil& pen) {
  pen.stroke({{0, -0.3}, {0.05, -0.75}, {0.4, -0.9}}, 0.12);
  for (const Vec2 at : {Vec2{-0.42, -0.15}, Vec2{0.42, -0.15}, Vec2{0, 0.52}}) pen.dot(at, 0.36);
}
void stencilHerd(const Stencil& pen) {
  pen.stroke({{-0.8, -0.8}, {-0.7, -0.35}, {0.7, -0.35}, {0.8, -0.8}}, 0.2);
  pen.shape({{-0.5, -0.4}, {0.5, -0.4}, {0.3, 0.8}, {-0.3, 0.8}});
  pen.crease({{-0.25, 0.42}, {0.25, 0.42}});
}
void stencilGame(const Stencil& pen) {
  for (const double side : {-1, 1}) {
    pen.stroke({{0, 0.1}, {side * 0.45, -0.3}, {side * 0.4, -0.9}}, 0.13);
    pen.stroke({{side * 0.45, -0.3}, {side * 0.85, -0.5}}, 0.13);
  }
  pen.shape({{-0.4, 0.05}, {0.4, 0.05}, {0, 0.95}});
}
void stencilFish(const Stencil& pen) {
  pen.shape({{-0.95, 0},
             {-0.55, -0.4},
             {-0.05, -0.42},
             {0.5, -0.08},
             {0.9, -0.45},
             {0.9, 0.45},
             {0.5, 0.08},
             {-0.05, 0.42},
             {-0.55, 0.4}});
  pen.crease({{-0.5, -0.08}, {-0.48, -0.08}});
}
void stencilStone(const Stencil& pen) {
  pen.shape({{-0.85, 0.55}, {-0.65, -0.25}, {-0.05, -0.7}, {0.6, -0.35}, {0.85, 0.55}});
  pen.crease({{-0.05, -0.7}, {0.1, 0}, {-0.15, 0.55}});
}
void stencilOre(const Stencil& pen) {
  pen.shape({{-0.9, 0.45}, {-0.55, -0.45}, {0.55, -0.45}, {0.9, 0.45}});
  pen.crease({{-0.65, -0.12}, {0.65, -0.12}});
}
void stencilHorse(const Stencil& pen) {
  pen.shape({{-0.35, 0.85},
             {0, 0},
             {-0.65, 0.25},
             {-0.85, -0.05},
             {-0.15, -0.65},
             {0, -0.95},
             {0.55, -0.45},
             {0.75, 0.85}});
}
void stencilFuel(const Stencil& pen) {
  pen.shape({{0, -0.95}, {0.5, 0.05}, {-0.5, 0.05}});
  pen.dot({0, 0.3}, 0.56);
}
void stencilGem(const Stencil& pen) {
  pen.shape({{-0.85, -0.2}, {-0.45, -0.65}, {0.45, -0.65}, {0.85, -0.2}, {0, 0.85}});
  pen.crease({{-0.85, -0.2}, {0.85, -0.2}});
}
void stencilSpice(const Stencil& pen) {
  pen.shape({{-0.55, 0.55}, {-0.6, -0.1}, {-0.1, -0.6}, {0.7, -0.7}, {0.6, 0.1}, {0.1, 0.6}});
  pen.crease({{-0.55, 0.55}, {0.3, -0.3}});
}
void stencilCloth(const Stencil& pen) {
  pen.shape({{-0.65, -0.5},
             {-0.2, -0.68},
             {0.25, -0.45},
             {0.65, -0.62},
             {0.65, 0.5},
             {0.25, 0.68},
             {-0.2, 0.45},
             {-0.65, 0.62}});
  pen.crease({{-0.2, -0.68}, {-0.2, 0.45}});
  pen.crease({{0.25, -0.45}, {0.25, 0.68}});
}
void stencilShell(const Stencil& pen) {
  pen.shape({{-0.25, 0.7}, {-0.85, 0}, {-0.6, -0.5}, {0, -0.75}, {0.6, -0.5}, {0.85, 0}, {0.25, 0.7}});
  for (const double x : {-0.45, 0.0, 0.45}) pen.crease({{x * 0.2, 0.6}, {x, -0.5}});
}

}  // namespace

void drawResourceBadge(Painter& painter, std::string_view resourceClass) {
  for (const auto& [inset, colour] : {std::pair{0.0, kInk}, std::pair{0.04, rgb(0xfffcf2)}}) {
    if (resourceClass == "strategic") {
      painter.roundedRectangle(Rect{}.grown(0.35 - inset), 0.06, colour);
    } else if (resourceClass == "luxury") {
      const double tip = 0.49 - 1.4 * inset;
      painter.polygon({{0, -tip}, {tip, 0}, {0, tip}, {-tip, 0}}, colour);
    } else {
      painter.circle({}, 0.37 - inset, colour);
    }
  }
}

void drawResourceSymbol(Painter& painter, const LegendEntry& resource) {
  using Art = std::pair<std::string_view, void (*)(const Stencil&)>;
  static constexpr std::array<Art, 13> kArt{{{"grain", stencilGrain},
                                             {"fruit", stencilFruit},
                                             {"herd", stencilHerd},
                                             {"game", stencilGame},
                                             {"fish", stencilFish},
                                             {"stone", stencilStone},
                                             {"ore", stencilOre},
                                             {"horse", stencilHorse},
                                             {"fuel", stencilFuel},
                                             {"gem", stencilGem},
                                             {"spice", stencilSpice},
                                             {"cloth", stencilCloth},
                                             {"shell", stencilShell}}};
  const Json* property = resource.properties.find("class");
  const std::string* resourceClass = property != nullptr ? property->as<std::string>() : nullptr;
  drawResourceBadge(painter, resourceClass != nullptr ? std::string_view(*resourceClass) : "");
  for (const auto& [symbol, draw] : kArt) {
    if (symbol != resource.symbol) continue;
    ShiftedPainter small(painter, {}, 0.245);
    draw({small, darker(resource.colour, 0.62), 0.12});
    return draw({small, resource.colour, 0});
  }
  painter.circle({}, 0.25, resource.colour);
  drawInitial(painter, resource, 0.38, inkOn(resource.colour));
}

}  // namespace mapgen
