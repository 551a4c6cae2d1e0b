#include "render/canvas/palette.hpp"
#include "render/canvas/shifted_painter.hpp"
#include "render/endless/props.hpp"

namespace mapgen::endless {
namespace {

void drawStalagmites(const Sketch& sketch) {
  const Colour stone = rgb(0xa3958a);
  for (const Vec2 place : {Vec2{-0.16, 0.1}, Vec2{0.2, 0.2}, Vec2{-0.02, 0.34}}) {
    const Vec2 foot = place + scatter(sketch.random, 0.08);
    ShiftedPainter painter(sketch.body, foot, sketch.random.uniform(0.5, 1));
    sketch.shadow(foot + Vec2{0.05, 0}, {0.2, 0.07});
    painter.polygon({{-0.17, 0}, {-0.02, -0.75}, {0.17, 0}, {0, 0.05}}, darker(stone, 0.38));
    painter.polygon({{-0.17, 0}, {-0.02, -0.75}, {0.02, 0.04}}, stone);
  }
}

void drawGiantMushroom(const Sketch& sketch) {
  const Vec2 foot = Vec2{0, 0.3} + scatter(sketch.random, 0.12);
  drawMushroom(sketch, foot, sketch.random.uniform(0.95, 1.3));
}

void drawCrystalCluster(const Sketch& sketch) {
  drawCrystal(sketch, {0, 0.2}, sketch.random.uniform(1, 1.3));
  drawCrystal(sketch, {-0.25, 0.3}, 0.6);
  drawCrystal(sketch, {0.24, 0.34}, 0.7);
}

void drawTorch(const Sketch& sketch) {
  sketch.shadow({0.05, 0.28}, {0.13, 0.05});
  sketch.body.line({0, 0.27}, {0, -0.15}, {rgb(0x4a3019), 0.075});
  sketch.shine({{-0.11, -0.2}, {-0.04, -0.34}, {0.02, -0.5}, {0.11, -0.22}, {0, -0.1}}, rgb(0xffb13d));
}

void drawCart(const Sketch& sketch) {
  for (const double x : {-0.15, 0.0, 0.15}) sketch.body.circle({x, -0.18}, 0.11, rgb(0xf0c040));
  sketch.body.polygon({{-0.33, -0.18}, {0.33, -0.18}, {0.25, 0.14}, {-0.25, 0.14}}, rgb(0x4f5560));
  sketch.body.line({-0.32, -0.17}, {0.32, -0.17}, {rgb(0x8a929e), 0.06});
  for (const double x : {-0.15, 0.15}) sketch.body.circle({x, 0.16}, 0.08, rgb(0x23252b));
}

void drawOre(const Sketch& sketch) {
  for (int nugget = 0; nugget < 4; ++nugget) {
    const Vec2 at = scatter(sketch.random, 0.3);
    sketch.body.polygon({at + Vec2{-0.09, 0}, at + Vec2{0, -0.07}, at + Vec2{0.09, 0}, at + Vec2{0, 0.07}},
                        sketch.variant % 2 == 0 ? rgb(0xf0c040) : rgb(0xc9d4de));
  }
}

void drawBones(const Sketch& sketch) {
  const Colour bone = rgb(0xe8e0cc);
  sketch.body.line({-0.3, 0.2}, {0.1, 0.06}, {bone, 0.055});
  sketch.body.line({-0.24, 0.02}, {0.04, 0.26}, {bone, 0.055});
  sketch.body.circle({0.18, -0.1}, 0.13, bone);
  for (const double x : {0.13, 0.23}) sketch.body.circle({x, -0.09}, 0.032, rgb(0x30282a));
}

}  // namespace

void drawMushroom(const Sketch& sketch, Vec2 foot, double size) {
  constexpr std::array kCaps{rgb(0x58d6c0), rgb(0x6fb5f0), rgb(0xe58bc8)};
  const Colour cap = sketch.random.pick(kCaps);
  sketch.shadow(foot + Vec2{0.06 * size, 0}, Vec2{0.3, 0.1} * size);
  sketch.body.line(foot, foot - Vec2{0, 0.4 * size}, {rgb(0xd9d4c0), 0.13 * size});
  for (Painter* target : {&sketch.body, &sketch.glow}) {
    ShiftedPainter painter(*target, foot, size);
    painter.polygon(
        {{-0.36, -0.38}, {-0.28, -0.58}, {-0.1, -0.7}, {0.1, -0.7}, {0.28, -0.58}, {0.36, -0.38}, {0, -0.33}},
        cap);
    for (const Vec2 spot : {Vec2{-0.15, -0.5}, Vec2{0.04, -0.6}, Vec2{0.18, -0.46}})
      painter.circle(spot, 0.045, lighter(cap, 0.7));
  }
}

void drawCrystal(const Sketch& sketch, Vec2 foot, double size) {
  const Colour gem = blend(rgb(0xa57bf0), rgb(0x7fb4ff), sketch.random.unit());
  const double lean = sketch.random.uniform(-0.12, 0.12);
  sketch.shadow(foot + Vec2{0.05 * size, 0}, Vec2{0.2, 0.08} * size);
  for (Painter* target : {&sketch.body, &sketch.glow}) {
    ShiftedPainter painter(*target, foot, size);
    painter.polygon({{-0.1, 0}, {lean - 0.15, -0.55}, {lean, -0.78}, {lean + 0.15, -0.55}, {0.1, 0}},
                    darker(gem, 0.2));
    painter.polygon({{-0.1, 0}, {lean - 0.15, -0.55}, {lean, -0.78}, {0, 0}}, lighter(gem, 0.35));
  }
}

std::span<const Prop> caveProps() {
  static constexpr std::array<Prop, 7> kProps{{{"stalagmites", drawStalagmites},
                                               {"mushroom", drawGiantMushroom},
                                               {"crystals", drawCrystalCluster},
                                               {"torch", drawTorch},
                                               {"cart", drawCart},
                                               {"ore", drawOre},
                                               {"bones", drawBones}}};
  return kProps;
}

}  // namespace mapgen::endless
