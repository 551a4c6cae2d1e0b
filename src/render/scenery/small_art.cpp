#include "render/scenery/art.hpp"

namespace mapgen::scenery_art {
namespace {

void crater(const Pen& pen) {
  pen.oval({0, 0}, {0.46, 0.32}, pen.light);
  pen.oval({0, 0}, {0.35, 0.22}, darker(pen.main, 0.5));
  pen.oval({0.04, 0.06}, {0.27, 0.15}, pen.shade);
}

void chasm(const Pen& pen) {
  pen.fill({{-0.54, 0.1}, {-0.2, -0.22}, {0.06, -0.12}, {0.52, -0.24}, {0.2, 0.2}, {-0.1, 0.12}}, pen.main);
  pen.fill({{-0.46, 0.07}, {-0.18, -0.12}, {0.06, -0.03}, {0.44, -0.18}, {0.18, 0.14}, {-0.1, 0.05}},
           darker(pen.main, 0.6));
}

void flowers(const Pen& pen) {
  for (const Vec2 bloom : {Vec2{-0.24, 0}, Vec2{0.02, -0.2}, Vec2{0.24, 0.06}}) {
    pen.stroke({bloom, bloom + Vec2{0, 0.26}}, 0.06, rgb(0x35662c));
    pen.dot(bloom, 0.13, pen.main);
    pen.dot(bloom, 0.045, rgb(0x8a6a1c));
  }
}

void shrub(const Pen& pen) {
  pen.shadow(0.24, 0.34);
  drawLeaves(pen, {{0.18, 0.08}, {-0.18, 0.08}, {0, -0.06}}, {0.18, 0.17});
}

void tuft(const Pen& pen) {
  for (const Vec2 tip : {Vec2{-0.3, -0.06}, Vec2{-0.12, -0.24}, Vec2{0.1, -0.26}, Vec2{0.3, -0.04}})
    pen.stroke({{tip.x * 0.3, 0.22}, tip}, 0.08, tip.x > 0 ? pen.shade : pen.main);
}

void reeds(const Pen& pen) {
  for (const Vec2 tip : {Vec2{-0.22, -0.14}, Vec2{0, -0.32}, Vec2{0.22, -0.18}}) {
    pen.stroke({{tip.x * 0.7, 0.28}, tip}, 0.07, pen.shade);
    pen.stroke({tip, tip + Vec2{0, 0.12}}, 0.12, rgb(0x5e3d22));
  }
}

void branching(const Pen& pen, double spread, double width) {
  pen.stroke({{0, 0.12}, {-0.2, 0.06}, {-spread, -0.16}}, width * 0.8, pen.main);
  pen.stroke({{0, 0.04}, {0.2, -0.02}, {spread, -0.24}}, width * 0.8, pen.shade);
  pen.stroke({{0, 0.32}, {0, -0.34}}, width, pen.main);
}

void mushrooms(const Pen& pen) {
  drawTree(pen.moved({-0.15, -0.04}, 0.62), Symbol::toadstool);
  drawTree(pen.moved({0.22, 0.12}, 0.45), Symbol::toadstool);
}

void boulder(const Pen& pen) {
  pen.shadow(0.24, 0.38);
  pen.body({{-0.36, 0.22}, {-0.28, -0.1}, {-0.04, -0.26}, {0.24, -0.14}, {0.36, 0.22}, {0, 0.28}}, pen.light);
  pen.fill({{0.24, -0.14}, {0.36, 0.22}, {0, 0.28}, {0.04, 0}}, pen.shade);
}

void stones(const Pen& pen) {
  boulder(pen.moved({0.04, -0.12}, 0.55));
  boulder(pen.moved({-0.22, 0.12}, 0.48));
  boulder(pen.moved({0.24, 0.16}, 0.38));
}

void crystals(const Pen& pen) {
  for (const Vec2 tip : {Vec2{-0.32, -0.14}, Vec2{0.32, -0.08}, Vec2{0.02, -0.4}}) {
    const Vec2 foot{tip.x * 0.3, 0.28};
    const Vec2 waist = foot + (tip - foot) * 0.62;
    pen.body({foot, waist - Vec2{0.12, 0}, tip, waist + Vec2{0.12, 0}}, pen.main);
    pen.fill({foot, waist - Vec2{0.12, 0}, tip}, lighter(pen.main, 0.5));
  }
}

void ruin(const Pen& pen) {
  for (const Vec2 top : {Vec2{-0.26, -0.26}, Vec2{0, -0.26}, Vec2{0.26, 0.02}})
    pen.limb({top, {top.x, 0.26}}, 0.1, pen.main);
  pen.body({{-0.37, -0.36}, {0.14, -0.36}, {0.08, -0.25}, {-0.37, -0.25}}, pen.light);
  pen.body({{-0.4, 0.24}, {0.4, 0.24}, {0.4, 0.33}, {-0.4, 0.33}}, pen.shade);
}

void hut(const Pen& pen) {
  pen.body({{-0.27, 0}, {0.27, 0}, {0.27, 0.3}, {-0.27, 0.3}}, rgb(0xefe3c6));
  pen.body({{-0.38, 0.02}, {0, -0.36}, {0.38, 0.02}}, pen.main);
  pen.stroke({{0, 0.16}, {0, 0.26}}, 0.12, pen.edge);
}

void obelisk(const Pen& pen) {
  pen.shadow(0.34, 0.26);
  pen.body({{-0.16, 0.34}, {-0.1, -0.3}, {0, -0.46}, {0.1, -0.3}, {0.16, 0.34}}, pen.light);
  pen.fill({{0, -0.46}, {0.1, -0.3}, {0.16, 0.34}, {0.01, 0.34}}, pen.shade);
}

void wreck(const Pen& pen) {
  pen.stroke({{0, 0.14}, {0.12, -0.38}}, 0.07, pen.shade);
  pen.fill({{0.1, -0.34}, {0.02, -0.02}, {-0.26, -0.1}}, rgb(0xe9e2cf));
  pen.body({{-0.42, -0.02}, {0.38, 0.18}, {0.34, 0.26}, {-0.26, 0.26}}, pen.main);
}

void beast(const Pen& pen) {
  pen.stroke({{-0.2, 0}, {-0.22, 0.3}}, 0.07, pen.edge);
  pen.stroke({{0.14, 0}, {0.16, 0.3}}, 0.07, pen.edge);
  pen.limb({{0.14, 0}, {0.25, -0.24}, {0.36, -0.2}}, 0.1, pen.main);
  pen.rim({-0.03, 0.02}, {0.25, 0.13});
  pen.oval({-0.03, 0.02}, {0.25, 0.13}, pen.main);
}

void bones(const Pen& pen) {
  pen.limb({{-0.36, 0.12}, {0.2, 0.12}}, 0.06, pen.main);
  for (const double x : {-0.26, -0.08})
    pen.limb({{x, 0.1}, {x - 0.04, -0.08}, {x + 0.04, -0.2}}, 0.06, pen.main);
  pen.rim({0.24, 0.06}, {0.15, 0.12});
  pen.oval({0.24, 0.06}, {0.15, 0.12}, pen.main);
  pen.dot({0.25, 0.04}, 0.04, pen.edge);
}

void shoal(const Pen& pen) {
  for (const Vec2 at : {Vec2{-0.12, -0.14}, Vec2{0.16, 0.14}}) {
    pen.oval(at, {0.17, 0.08}, pen.main);
    pen.fill({at + Vec2{-0.12, 0}, at + Vec2{-0.28, -0.1}, at + Vec2{-0.28, 0.1}}, pen.main);
  }
}

void fallenLog(const Pen& pen) {
  pen.limb({{-0.28, 0.12}, {0.28, -0.04}}, 0.19, pen.main);
  pen.dot({-0.28, 0.12}, 0.085, lighter(pen.main, 0.55));
}

void crates(const Pen& pen) {
  for (const Pen& one : {pen.moved({-0.12, -0.04}), pen.moved({0.2, 0.14}, 0.75)}) {
    one.body({{-0.19, -0.19}, {0.19, -0.19}, {0.19, 0.19}, {-0.19, 0.19}}, one.main);
    one.stroke({{-0.16, 0.16}, {0.16, -0.16}}, 0.05, one.shade);
  }
}

}  // namespace

void drawSmallThing(const Pen& pen, Symbol symbol) {
  switch (symbol) {
    case Symbol::crater:
      crater(pen);
      break;
    case Symbol::chasm:
      chasm(pen);
      break;
    case Symbol::flowers:
      flowers(pen);
      break;
    case Symbol::shrub:
      shrub(pen);
      break;
    case Symbol::tuft:
      tuft(pen);
      break;
    case Symbol::reeds:
      reeds(pen);
      break;
    case Symbol::cactus:
      branching(pen, 0.21, 0.16);
      break;
    case Symbol::coral:
      branching(pen, 0.34, 0.11);
      break;
    case Symbol::mushroom:
      mushrooms(pen);
      break;
    case Symbol::boulder:
      boulder(pen);
      break;
    case Symbol::stones:
      stones(pen);
      break;
    case Symbol::crystal:
      crystals(pen);
      break;
    case Symbol::ruin:
      ruin(pen);
      break;
    case Symbol::hut:
      hut(pen);
      break;
    case Symbol::obelisk:
      obelisk(pen);
      break;
    case Symbol::wreck:
      wreck(pen);
      break;
    case Symbol::beast:
      beast(pen);
      break;
    case Symbol::bones:
      bones(pen);
      break;
    case Symbol::fish:
      shoal(pen);
      break;
    case Symbol::log:
      fallenLog(pen);
      break;
    case Symbol::crates:
      crates(pen);
      break;
    default:
      break;
  }
}

}  // namespace mapgen::scenery_art
