#include "render/scenery/art.hpp"

namespace mapgen::scenery_art {
namespace {

constexpr Colour kBark = rgb(0x5d4028);

void pine(const Pen& pen) {
  pen.stroke({{0, 0.2}, {0, 0.42}}, 0.1, kBark);
  pen.body(
      {{0, -0.56}, {0.2, -0.16}, {0.11, -0.16}, {0.32, 0.27}, {-0.32, 0.27}, {-0.11, -0.16}, {-0.2, -0.16}},
      lighter(pen.main, 0.12));
  pen.fill({{0, -0.56}, {0.2, -0.16}, {0.11, -0.16}, {0.32, 0.27}, {0.02, 0.27}}, pen.shade);
}

void snowPine(const Pen& pen) {
  pine(pen);
  pen.fill({{0, -0.56}, {0.13, -0.28}, {-0.18, -0.2}}, kWhite);
  pen.fill({{-0.12, -0.08}, {0.14, -0.06}, {-0.26, 0.16}}, kWhite);
}

void oak(const Pen& pen) {
  pen.stroke({{0, 0.1}, {0, 0.41}}, 0.14, kBark);
  drawLeaves(pen, {{0.17, 0}, {-0.17, 0}, {0, -0.22}}, {0.23, 0.22});
}

void birch(const Pen& pen) {
  pen.limb({{0, -0.05}, {0, 0.42}}, 0.11, rgb(0xfdfdf8));
  pen.stroke({{-0.04, 0.2}, {0.01, 0.2}}, 0.04, kInk);
  pen.stroke({{-0.01, 0.33}, {0.04, 0.33}}, 0.04, kInk);
  drawLeaves(pen, {{0.09, -0.13}, {-0.09, -0.14}, {0, -0.34}}, {0.17, 0.2});
}

void poplar(const Pen& pen) {
  pen.stroke({{0, 0.2}, {0, 0.42}}, 0.09, kBark);
  drawLeaves(pen, {{0, -0.14}}, {0.17, 0.44});
}

void palm(const Pen& pen) {
  constexpr Vec2 kTop{0.04, -0.26};
  pen.stroke({{-0.06, 0.42}, {-0.04, 0.08}, kTop}, 0.1, rgb(0x7a5630));
  for (const bool edge : {true, false}) {
    for (const double side : {1.0, -1.0}) {
      const Colour colour = edge ? pen.edge : side > 0 ? pen.main : lighter(pen.main, 0.18);
      const double width = edge ? 0.15 : 0.09;
      pen.stroke({kTop, kTop + Vec2{0.2 * side, 0}, kTop + Vec2{0.34 * side, 0.18}}, width, colour);
      pen.stroke({kTop, kTop + Vec2{0.13 * side, -0.18}, kTop + Vec2{0.3 * side, -0.19}}, width, colour);
    }
  }
}

void willow(const Pen& pen) {
  pen.stroke({{0, 0}, {0, 0.41}}, 0.12, kBark);
  pen.body({{-0.37, 0.26},
            {-0.34, -0.14},
            {-0.18, -0.38},
            {0, -0.43},
            {0.18, -0.38},
            {0.34, -0.14},
            {0.37, 0.26},
            {0.23, 0.08},
            {0.14, 0.24},
            {0, 0.02},
            {-0.14, 0.24},
            {-0.23, 0.08}},
           pen.main);
  pen.stroke({{-0.08, -0.32}, {-0.22, -0.18}, {-0.27, 0.04}}, 0.07, pen.light);
  pen.stroke({{0.12, -0.28}, {0.24, -0.12}, {0.28, 0.08}}, 0.08, pen.shade);
}

void acacia(const Pen& pen) {
  pen.stroke({{-0.2, -0.16}, {0, 0.14}, {0, 0.42}}, 0.08, kBark);
  pen.stroke({{0.2, -0.16}, {0, 0.14}}, 0.08, kBark);
  drawLeaves(pen, {{0.16, -0.2}, {-0.12, -0.26}}, {0.29, 0.14});
}

void deadTree(const Pen& pen) {
  pen.stroke({{0, 0.42}, {0, 0}, {-0.05, -0.2}}, 0.12, pen.main);
  pen.stroke({{-0.05, -0.2}, {0.03, -0.48}}, 0.07, pen.main);
  pen.stroke({{0, 0.08}, {0.22, -0.1}, {0.27, -0.34}}, 0.07, pen.main);
  pen.stroke({{0, 0}, {-0.24, -0.14}, {-0.3, -0.36}}, 0.07, pen.main);
}

void toadstool(const Pen& pen) {
  pen.limb({{0, -0.05}, {0, 0.36}}, 0.15, rgb(0xe8dfcc));
  pen.body({{-0.4, 0}, {-0.32, -0.24}, {-0.14, -0.38}, {0.14, -0.38}, {0.32, -0.24}, {0.4, 0}, {0, 0.06}},
           pen.main);
  for (const Vec2 spot : {Vec2{-0.18, -0.14}, Vec2{0.02, -0.25}, Vec2{0.2, -0.1}})
    pen.dot(spot, 0.06, lighter(pen.main, 0.75));
}

}  // namespace

void drawLeaves(const Pen& pen, Points centres, Vec2 radii) {
  for (const Vec2 centre : centres) pen.rim(centre, radii);
  for (const Vec2 centre : centres) pen.oval(centre, radii, darker(pen.main, 0.18));
  for (const Vec2 centre : centres) pen.oval(centre - radii * 0.14, radii * 0.8, pen.main);
  pen.oval(centres.back() - radii * 0.3, radii * 0.45, pen.light);
}

void drawTree(const Pen& pen, Symbol symbol) {
  pen.shadow(0.42, 0.28);
  switch (symbol) {
    case Symbol::pine:
      pine(pen);
      break;
    case Symbol::snowPine:
      snowPine(pen);
      break;
    case Symbol::oak:
      oak(pen);
      break;
    case Symbol::birch:
      birch(pen);
      break;
    case Symbol::poplar:
      poplar(pen);
      break;
    case Symbol::palm:
      palm(pen);
      break;
    case Symbol::willow:
      willow(pen);
      break;
    case Symbol::acacia:
      acacia(pen);
      break;
    case Symbol::deadTree:
      deadTree(pen);
      break;
    case Symbol::toadstool:
      toadstool(pen);
      break;
    default:
      break;
  }
}

}  // namespace mapgen::scenery_art
