#include "render/world/symbols.hpp"

#include <array>
#include <vector>

#include "core/math.hpp"
#include "render/canvas/palette.hpp"
#include "render/overlays/markers.hpp"

namespace mapgen {
namespace {

constexpr Colour kRiverBlue = rgb(0x2f7fc4);

/// A polygon with a fine dark edge, so that it stands out on any terrain.
void edged(Painter& painter, Points points, Colour colour) {
  painter.outline(points, {darker(colour, 0.55), 0.055});
  painter.polygon(points, colour);
}

void drawHills(Painter& painter, Colour colour) {
  for (const Vec2 foot : {Vec2{0.11, 0.04}, Vec2{-0.1, 0.2}}) {
    std::vector<Vec2> arc;
    for (int step = 0; step <= 10; ++step) {
      arc.push_back(foot + Vec2{-0.27 * cosTurns(step / 20.0), -0.23 * square(sinTurns(step / 20.0))});
    }
    painter.polygon(arc, lighter(colour, 0.25));
    painter.polyline(arc, {darker(colour, 0.45), 0.05});
  }
}

void drawPeak(Painter& painter, Colour colour) {
  edged(painter, {{0.02, 0.28}, {0.23, -0.14}, {0.44, 0.28}}, colour);
  edged(painter, {{-0.43, 0.28}, {-0.07, -0.42}, {0.3, 0.28}}, lighter(colour, 0.42));
  painter.polygon({{-0.07, -0.42}, {0.3, 0.28}, {0, 0.28}, {-0.09, -0.02}}, darker(colour, 0.1));
  painter.polygon(
      {{-0.07, -0.42}, {0.08, -0.13}, {-0.02, -0.18}, {-0.09, -0.07}, {-0.15, -0.17}, {-0.23, -0.12}},
      kWhite);
}

void drawVolcano(Painter& painter, Colour colour) {
  edged(painter, {{-0.42, 0.28}, {-0.12, -0.2}, {0.12, -0.2}, {0.42, 0.28}}, rgb(0x574a47));
  painter.polygon(
      {{-0.12, -0.22}, {0.12, -0.22}, {0.2, -0.02}, {0.07, -0.08}, {0, 0.14}, {-0.08, -0.08}, {-0.19, -0.03}},
      blend(colour, rgb(0xff7a2a), 0.6));
  painter.circle({0.02, -0.33}, 0.09, rgb(0xeeeae4));
  painter.circle({0.14, -0.39}, 0.07, rgb(0xeeeae4));
}

constexpr std::array<Vec2, 3> kGrove{{{0, -0.17}, {-0.2, 0.09}, {0.2, 0.09}}};

void drawForest(Painter& painter, Colour colour) {
  for (const Vec2 at : kGrove) {
    painter.line(at, at + Vec2{0, 0.23}, {rgb(0x4a3420), 0.055});
    painter.circle(at, 0.175, darker(colour, 0.5));
    painter.circle(at, 0.145, colour);
    painter.circle(at - Vec2{0.04, 0.04}, 0.07, lighter(colour, 0.22));
  }
}

void drawTaiga(Painter& painter, Colour colour) {
  for (const Vec2 at : kGrove) {
    painter.line(at, at + Vec2{0, 0.23}, {rgb(0x4a3420), 0.05});
    edged(painter, {at + Vec2{-0.12, 0.14}, at + Vec2{0, -0.22}, at + Vec2{0.12, 0.14}}, colour);
  }
}

void drawPalm(Painter& painter, Vec2 crown, Colour colour) {
  painter.polyline({crown, crown + Vec2{0.03, 0.18}, crown + Vec2{0.01, 0.36}}, {rgb(0x4a3420), 0.055});
  for (const Vec2 tip : {Vec2{-0.22, 0.1}, Vec2{-0.17, -0.1}, Vec2{0.17, -0.1}, Vec2{0.22, 0.1}}) {
    painter.polyline({crown, crown + tip * 0.55 - Vec2{0, 0.06}, crown + tip}, {colour, 0.08});
  }
}

void drawRainforest(Painter& painter, Colour colour) {
  drawPalm(painter, {-0.14, -0.05}, darker(colour, 0.2));
  drawPalm(painter, {0.14, -0.17}, darker(colour, 0.2));
}

void drawOasis(Painter& painter, Colour colour) {
  painter.ellipse({0, 0.2}, {0.32, 0.14}, kRiverBlue);
  drawPalm(painter, {0, -0.2}, darker(colour, 0.25));
}

void drawMarsh(Painter& painter, Colour colour) {
  for (const double lean : {-1, 0, 1}) {
    painter.line({lean * 0.08, 0.08}, {lean * 0.2, -0.26 + std::abs(lean) * 0.1},
                 {darker(colour, 0.5), 0.055});
  }
  painter.line({-0.3, 0.12}, {0.3, 0.12}, {kRiverBlue, 0.06});
  painter.line({-0.16, 0.25}, {0.16, 0.25}, {kRiverBlue, 0.06});
}

void drawFloodplain(Painter& painter, Colour colour) {
  for (const double y : {-0.24, -0.08, 0.08, 0.24})
    painter.line({-0.3, y + 0.04}, {0.3, y - 0.04}, {darker(colour, 0.25), 0.08});
}

void drawReef(Painter& painter, Colour colour) {
  for (const Stroke stroke : {Stroke{darker(colour, 0.5), 0.13}, Stroke{lighter(colour, 0.15), 0.07}}) {
    painter.line({0, 0.24}, {0, -0.24}, stroke);
    painter.polyline({{-0.22, -0.14}, {-0.19, 0.03}, {0, 0.14}, {0.19, 0}, {0.23, -0.17}}, stroke);
  }
}

void drawIce(Painter& painter, Colour colour) {
  painter.polygon({{-0.42, -0.2}, {-0.02, -0.45}, {0.14, -0.36}, {0, -0.02}, {-0.4, 0.1}}, colour);
  painter.polygon({{0.22, -0.32}, {0.43, -0.19}, {0.42, 0.2}, {0.08, 0}}, colour);
  painter.polygon({{-0.38, 0.19}, {0.02, 0.06}, {0.35, 0.26}, {0, 0.46}}, colour);
}

void drawWonder(Painter& painter, Colour colour) {
  painter.circle({}, 0.42, kInk);
  drawStar(painter, {}, 0.38, colour);
}

}  // namespace

void drawStar(Painter& painter, Vec2 at, double radius, Colour colour) {
  std::array<Vec2, 10> points;
  for (int index = 0; index < 10; ++index) {
    points[index] = at + Vec2{sinTurns(index / 10.0), -cosTurns(index / 10.0)} *
                             (index % 2 == 0 ? radius : radius * 0.45);
  }
  painter.outline(points, {withAlpha(kInk, 210), radius * 0.3});
  painter.polygon(points, colour);
}

void drawInitial(Painter& painter, const LegendEntry& entry, double size, Colour ink) {
  painter.text({}, initialOf(entry), {size, ink, Align::centre, true});
}

void drawLandSymbol(Painter& painter, const LegendEntry& reliefOrFeature) {
  using Art = std::pair<std::string_view, void (*)(Painter&, Colour)>;
  static constexpr std::array<Art, 12> kArt{{{"hills", drawHills},
                                             {"mountain", drawPeak},
                                             {"volcano", drawVolcano},
                                             {"forest", drawForest},
                                             {"taiga", drawTaiga},
                                             {"rainforest", drawRainforest},
                                             {"oasis", drawOasis},
                                             {"marsh", drawMarsh},
                                             {"floodplain", drawFloodplain},
                                             {"reef", drawReef},
                                             {"ice", drawIce},
                                             {"wonder", drawWonder}}};
  for (const auto& [symbol, draw] : kArt) {
    if (symbol == reliefOrFeature.symbol) return draw(painter, reliefOrFeature.colour);
  }
  painter.circle({}, 0.33, kInk);
  painter.circle({}, 0.29, reliefOrFeature.colour);
  drawInitial(painter, reliefOrFeature, 0.42, inkOn(reliefOrFeature.colour));
}

void drawTerrainMark(Painter& painter, int pattern, bool water, Colour ink) {
  const Stroke pen{ink, 0.045};
  if (water) {
    for (int row = 0; row < pattern % 4; ++row) {
      const double y = 0.13 * (row - (pattern % 4 - 1) / 2.0);
      painter.polyline({{-0.15, y + 0.02}, {-0.05, y - 0.03}, {0.05, y + 0.03}, {0.15, y - 0.02}}, pen);
    }
    return;
  }
  switch (pattern % 8) {
    case 0:
      return painter.polyline({{-0.08, -0.07}, {0, 0.07}, {0.08, -0.07}}, pen);
    case 1:
      return painter.line({-0.1, 0}, {0.1, 0}, pen);
    case 2:
      for (const Vec2 at : kGrove) painter.circle(at * 0.45, 0.032, ink);
      return;
    case 3:
      painter.line({-0.08, 0}, {0.08, 0}, pen);
      return painter.line({0, -0.08}, {0, 0.08}, pen);
    case 4:
      return painter.ring({}, 0.065, pen);
    case 5:
      return painter.line({-0.07, 0.08}, {0.07, -0.08}, pen);
    case 6:
      return painter.outline({{-0.08, 0.06}, {0, -0.08}, {0.08, 0.06}}, pen);
    default:
      return painter.rectangle({-0.06, -0.06, 0.12, 0.12}, ink);
  }
}

}  // namespace mapgen
