#include "render/scenery/art.hpp"

namespace mapgen::scenery_art {
namespace {

void peak(const Pen& pen) {
  pen.body(
      {{-0.56, 0.36}, {-0.26, -0.14}, {-0.03, -0.54}, {0.2, -0.16}, {0.3, -0.22}, {0.58, 0.36}, {0.04, 0.44}},
      pen.light);
  pen.fill(
      {{-0.03, -0.54}, {0.2, -0.16}, {0.3, -0.22}, {0.58, 0.36}, {0.04, 0.44}, {0.1, 0.14}, {-0.05, -0.1}},
      pen.shade);
  pen.fill({{-0.26, -0.14}, {-0.16, 0.16}, {-0.26, 0.39}, {-0.3, 0.14}}, pen.main);
}

void snowPeak(const Pen& pen) {
  peak(pen);
  pen.fill({{-0.03, -0.54}, {-0.05, -0.04}, {-0.15, -0.14}, {-0.29, -0.08}}, kWhite);
  pen.fill({{-0.03, -0.54}, {0.22, -0.12}, {0.09, -0.17}, {-0.05, -0.04}}, rgb(0xc6d6e8));
}

void crag(const Pen& pen) {
  pen.body({{-0.54, 0.36},
            {-0.42, -0.08},
            {-0.3, -0.26},
            {-0.18, -0.1},
            {-0.06, -0.48},
            {0.12, -0.4},
            {0.2, -0.06},
            {0.36, -0.2},
            {0.55, 0.36},
            {0, 0.43}},
           pen.light);
  pen.fill({{-0.3, -0.26}, {-0.18, -0.1}, {-0.14, 0.41}, {-0.3, 0.39}}, pen.main);
  pen.fill({{0, -0.45}, {0.12, -0.4}, {0.2, -0.06}, {0.22, 0.4}, {0, 0.43}, {0.05, 0}}, pen.shade);
  pen.fill({{0.36, -0.2}, {0.55, 0.36}, {0.34, 0.39}}, pen.shade);
}

void mesa(const Pen& pen) {
  pen.body({{-0.55, 0.36},
            {-0.36, 0.08},
            {-0.32, -0.28},
            {0, -0.36},
            {0.32, -0.28},
            {0.37, 0.08},
            {0.56, 0.36},
            {0, 0.43}},
           pen.main);
  pen.fill({{0.08, -0.2}, {0.32, -0.28}, {0.37, 0.08}, {0.56, 0.36}, {0.14, 0.41}}, pen.shade);
  pen.fill({{-0.32, -0.28}, {0, -0.36}, {0.32, -0.28}, {0.06, -0.17}}, lighter(pen.main, 0.45));
  pen.stroke({{-0.34, 0.06}, {0.08, 0.13}, {0.35, 0.06}}, 0.04, withAlpha(pen.edge, 110));
}

void dune(const Pen& pen) {
  pen.body({{-0.58, 0.32}, {-0.3, -0.04}, {0.04, -0.3}, {0.3, -0.02}, {0.58, 0.32}, {0, 0.4}}, pen.light);
  pen.fill({{0.04, -0.3}, {0.3, -0.02}, {0.58, 0.32}, {0.08, 0.39}, {0.18, 0.18}, {0, -0.04}}, pen.shade);
}

void volcano(const Pen& pen) {
  constexpr Colour kLava = rgb(0xff7426);
  pen.body({{-0.56, 0.36}, {-0.15, -0.36}, {0.15, -0.36}, {0.56, 0.36}, {0, 0.44}}, pen.light);
  pen.fill({{0.02, -0.36}, {0.15, -0.36}, {0.56, 0.36}, {0.1, 0.42}}, pen.shade);
  pen.oval({0, -0.35}, {0.15, 0.06}, kLava);
  pen.stroke({{-0.03, -0.32}, {-0.09, -0.1}, {-0.03, 0.08}}, 0.07, kLava);
}

void spires(const Pen& pen) {
  for (const Pen& one :
       {pen.moved({0.02, -0.06}), pen.moved({-0.28, 0.14}, 0.68), pen.moved({0.29, 0.2}, 0.58)}) {
    one.body({{-0.24, 0.36}, {-0.12, -0.1}, {-0.02, -0.52}, {0.11, -0.14}, {0.24, 0.36}, {0, 0.41}},
             one.light);
    one.fill({{-0.02, -0.52}, {0.11, -0.14}, {0.24, 0.36}, {0, 0.41}}, one.shade);
  }
}

}  // namespace

void drawMountain(const Pen& pen, Symbol symbol) {
  switch (symbol) {
    case Symbol::peak:
      peak(pen);
      break;
    case Symbol::snowPeak:
      snowPeak(pen);
      break;
    case Symbol::crag:
      crag(pen);
      break;
    case Symbol::mesa:
      mesa(pen);
      break;
    case Symbol::dune:
      dune(pen);
      break;
    case Symbol::volcano:
      volcano(pen);
      break;
    case Symbol::spire:
      spires(pen);
      break;
    default:
      break;
  }
}

}  // namespace mapgen::scenery_art
