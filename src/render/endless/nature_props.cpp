#include "render/canvas/palette.hpp"
#include "render/canvas/shifted_painter.hpp"
#include "render/endless/props.hpp"

namespace mapgen::endless {
namespace {

constexpr Colour kBark = rgb(0x6b4a2b);

void drawPine(const Sketch& sketch, Vec2 foot, double size) {
  const Colour needles = blend(rgb(0x27644a), rgb(0x3c7f52), sketch.random.unit());
  ShiftedPainter painter(sketch.body, foot, size);
  sketch.shadow(foot + Vec2{0.1 * size, 0}, Vec2{0.34, 0.13} * size);
  painter.rectangle({-0.04, -0.2, 0.08, 0.2}, kBark);
  for (int tier = 0; tier < 3; ++tier) {
    const double half = 0.34 - 0.08 * tier;
    const double base = -0.13 - 0.24 * tier;
    painter.polygon({{-half, base}, {0, base + 0.05}, {half, base}, {0, base - 0.48}}, darker(needles, 0.25));
    painter.polygon({{-half, base}, {0.03, base + 0.02}, {0, base - 0.48}}, lighter(needles, 0.05 * tier));
  }
}

void drawMound(const Sketch& sketch, Vec2 foot, double size, Colour ground) {
  ShiftedPainter painter(sketch.body, foot, size);
  const std::array<Vec2, 9> crest{{{-0.62, 0},
                                   {-0.46, -0.2},
                                   {-0.3, -0.38},
                                   {-0.14, -0.48},
                                   {0.02, -0.5},
                                   {0.18, -0.45},
                                   {0.33, -0.33},
                                   {0.48, -0.16},
                                   {0.62, 0}}};
  painter.polygon(crest, lighter(ground, 0.17));
  painter.polygon(
      {crest[4], crest[5], crest[6], crest[7], crest[8], {0.12, 0.03}, {0.2, -0.14}, {0.16, -0.32}},
      darker(ground, 0.22));
  painter.polyline(std::span(crest).subspan(1), {darker(ground, 0.38), 0.035});
}

void drawPeak(const Sketch& sketch, Vec2 foot, double size, bool snowy) {
  ShiftedPainter painter(sketch.body, foot, size);
  const Vec2 top{sketch.random.uniform(-0.1, 0.1), -1.0};
  const Vec2 knee{0.14, -0.42};
  const Vec2 west{-0.33, -0.5};
  const Vec2 east{0.37, -0.52};
  painter.polygon({{-0.68, 0}, west, top, east, {0.7, 0}, {0.05, 0.1}}, rgb(0x6d6a70));
  painter.polygon({{-0.68, 0}, west, top, {-0.02, -0.62}, knee, {0.05, 0.1}}, rgb(0xaaa398));
  if (snowy) {
    painter.polygon({top, east, {0.2, -0.56}, knee, {-0.02, -0.62}}, rgb(0xb9c6d8));
    painter.polygon({top, {-0.02, -0.62}, knee, {-0.08, -0.46}, {-0.18, -0.56}, west}, rgb(0xfbfcff));
  }
  painter.polyline({{-0.55, -0.18}, west, top, east, {0.62, -0.12}}, {rgb(0x4e4b52), 0.03});
}

void drawFlowers(const Sketch& sketch) {
  constexpr std::array kPetals{rgb(0xffffff), rgb(0xffe066), rgb(0xf58fb1), rgb(0xb9a3f0)};
  for (int flower = 0; flower < 5; ++flower) {
    const Vec2 at = scatter(sketch.random, 0.38);
    sketch.body.line(at, at + Vec2{0, 0.09}, {rgb(0x5b9440), 0.03});
    sketch.body.circle(at, 0.052, kPetals[sketch.variant % kPetals.size()]);
  }
}

void drawBush(const Sketch& sketch) {
  const Vec2 foot = Vec2{0, 0.1} + scatter(sketch.random, 0.18);
  sketch.shadow(foot + Vec2{0.05, 0.04}, {0.26, 0.09});
  for (const Vec2 lobe : {Vec2{-0.11, -0.06}, Vec2{0.11, -0.06}, Vec2{0, -0.14}}) {
    sketch.body.circle(foot + lobe, 0.14, rgb(0x4a8a3c));
    sketch.body.circle(foot + lobe - Vec2{0.03, 0.04}, 0.08, rgb(0x66a84a));
  }
}

void drawLoneTree(const Sketch& sketch) {
  const Vec2 foot = Vec2{0, 0.3} + scatter(sketch.random, 0.15);
  drawBroadleaf(sketch, foot, sketch.random.uniform(0.85, 1.1));
}

void drawRocks(const Sketch& sketch) {
  const Vec2 foot = Vec2{-0.05, 0.1} + scatter(sketch.random, 0.12);
  drawBoulder(sketch, foot, sketch.random.uniform(0.7, 1), rgb(0x9a978f));
  drawBoulder(sketch, foot + Vec2{0.26, 0.14}, 0.45, rgb(0xa8a49a));
}

void drawReef(const Sketch& sketch) {
  sketch.body.ellipse({0.04, 0.14}, {0.44, 0.22}, {255, 255, 255, 120});
  drawRocks(sketch);
}

/// One tree or hillock for each corner of such a material, or fewer and larger ones where it fills the tile.
void drawGrowthAt(const Sketch& sketch, const Surface& surface, Vec2 foot, bool filled) {
  const double size = sketch.random.uniform(0.85, 1.15);
  const bool wanted = sketch.random.chance(filled ? 0.6 : 0.2);
  if (surface.symbol == "forest") drawBroadleaf(sketch, foot, size * (filled ? 1 : 0.85));
  if (surface.symbol == "pines") drawPine(sketch, foot, size * (filled ? 1.1 : 0.9));
  if (surface.symbol == "moss" && wanted && sketch.variant % 2 == 1) drawMushroom(sketch, foot, size * 0.5);
  if (surface.symbol == "geode" && wanted && sketch.variant % 2 == 1) drawCrystal(sketch, foot, size * 0.45);
}

}  // namespace

void drawBroadleaf(const Sketch& sketch, Vec2 foot, double size) {
  constexpr std::array kLeaves{rgb(0x4c9440), rgb(0x3f8a3e), rgb(0x5ea343), rgb(0x458c48), rgb(0x74ab42)};
  const Colour leaves = sketch.random.pick(kLeaves);
  ShiftedPainter painter(sketch.body, foot, size);
  sketch.shadow(foot + Vec2{0.1 * size, 0}, Vec2{0.38, 0.14} * size);
  painter.rectangle({-0.05, -0.3, 0.1, 0.3}, kBark);
  constexpr std::array<Vec2, 3> kLobes{{{-0.15, -0.42}, {0.15, -0.42}, {0, -0.61}}};
  for (const Vec2 lobe : kLobes) painter.circle(lobe, 0.27, darker(leaves, 0.32));
  for (const Vec2 lobe : kLobes) painter.circle(lobe - Vec2{0.02, 0.04}, 0.22, leaves);
  painter.circle({-0.08, -0.66}, 0.11, lighter(leaves, 0.18));
}

void drawBoulder(const Sketch& sketch, Vec2 foot, double size, Colour colour) {
  ShiftedPainter painter(sketch.body, foot, size);
  sketch.shadow(foot + Vec2{0.06, 0.03} * size, Vec2{0.32, 0.11} * size);
  painter.polygon({{-0.28, 0.02}, {-0.22, -0.22}, {-0.02, -0.34}, {0.2, -0.24}, {0.29, 0.02}, {0, 0.08}},
                  darker(colour, 0.28));
  painter.polygon({{-0.26, -0.01}, {-0.21, -0.21}, {-0.02, -0.32}, {0.13, -0.22}, {0.02, -0.04}}, colour);
}

void drawGrowth(const Sketch& sketch) {
  const std::array<Surface, 4>& corners = sketch.look.corners;
  const auto count = [&](std::string_view symbol) {
    return std::count_if(corners.begin(), corners.end(),
                         [&](const Surface& corner) { return corner.symbol == symbol; });
  };
  const Vec2 middle = Vec2{0, 0.3} + scatter(sketch.random, 0.25);
  const double size = sketch.random.uniform(0.8, 1.25);
  if (count("snow") >= 2) {
    if (sketch.variant % 3 != 2) drawPeak(sketch, middle, size * 1.3, true);
  } else if (count("mountain") >= 2) {
    if (sketch.variant % 3 != 2)
      drawPeak(sketch, middle, size * (count("mountain") == 4 ? 1.1 : 0.75), false);
  } else if (count("hills") >= 3) {
    if (sketch.variant % 2 == 1) drawMound(sketch, middle, size * 1.5, sketch.look.colour);
    if (sketch.variant % 8 == 6) drawPine(sketch, middle, size);
  } else if (std::count(corners.begin(), corners.end(), corners[0]) == 4) {
    const double side = sketch.variant % 2 == 0 ? 0.22 : -0.22;
    drawGrowthAt(sketch, corners[0], Vec2{side, -0.05} + scatter(sketch.random, 0.14), true);
    drawGrowthAt(sketch, corners[0], Vec2{-side, 0.42} + scatter(sketch.random, 0.14), true);
  } else {
    constexpr std::array<Vec2, 4> kQuarters{{{-0.27, -0.1}, {0.27, -0.1}, {0.27, 0.42}, {-0.27, 0.42}}};
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
      const Vec2 foot = kQuarters[corner] + scatter(sketch.random, 0.12);
      if (sketch.random.chance(0.6)) drawGrowthAt(sketch, corners[corner], foot, false);
    }
  }
}

std::span<const Prop> natureProps() {
  static constexpr std::array<Prop, 5> kProps{{{"flowers", drawFlowers},
                                               {"bush", drawBush},
                                               {"tree", drawLoneTree},
                                               {"rocks", drawRocks},
                                               {"reef", drawReef}}};
  return kProps;
}

}  // namespace mapgen::endless
