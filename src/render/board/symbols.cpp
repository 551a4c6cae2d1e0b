#include "render/board/symbols.hpp"

#include <array>

#include "core/math.hpp"
#include "core/text.hpp"
#include "render/canvas/palette.hpp"
#include "render/canvas/shifted_painter.hpp"

// Each symbol is drawn from -10 to 10 in two tones, and differs from the others in outline, so that a
// black and white print loses nothing.
namespace mapgen {
namespace {

constexpr double kNib = 0.95;

struct SymbolPen {
  Painter& painter;
  Colour ink;
  Colour light;

  void solid(Points points) const {
    painter.polygon(points, ink);
    painter.outline(points, {ink, kNib});
  }
  void hollow(Points points) const {
    painter.polygon(points, light);
    painter.outline(points, {ink, kNib});
  }
  void line(Points points, double width = kNib) const { painter.polyline(points, {ink, width}); }
  void dot(Vec2 at, double radius) const { painter.circle(at, radius, ink); }
  void disc(Vec2 at, double radius) const {
    painter.circle(at, radius, light);
    painter.ring(at, radius, {ink, kNib});
  }
  void block(double left, double top, double right, double bottom, Colour colour) const {
    painter.rectangle({left, top, right - left, bottom - top}, colour);
  }
  void door(double x, double top, double bottom, double half, Colour colour) const {
    painter.circle({x, top + half}, half, colour);
    block(x - half, top + half, x + half, bottom, colour);
  }
  void sparkle(Vec2 at, double r) const {
    const double in = r * 0.28;
    painter.polygon({at + Vec2{0, -r}, at + Vec2{in, -in}, at + Vec2{r, 0}, at + Vec2{in, in},
                     at + Vec2{0, r}, at + Vec2{-in, in}, at + Vec2{-r, 0}, at + Vec2{-in, -in}},
                    ink);
  }
  void wave(double left, double right, double y, double height, double period, double width) const {
    std::vector<Vec2> points;
    for (int step = 0; step <= 32; ++step) {
      const double x = mix(left, right, step / 32.0);
      points.push_back({x, y - height * cosTurns(x / period)});
    }
    line(points, width);
  }
};

void crownSymbol(const SymbolPen& pen) {
  pen.solid({{-7, 4}, {-8.5, -4.5}, {-3.8, -0.5}, {0, -6.5}, {3.8, -0.5}, {8.5, -4.5}, {7, 4}});
  pen.line({{-6.8, 7}, {6.8, 7}}, 1.8);
  for (const Vec2 tip : {Vec2{-8.5, -5.3}, Vec2{0, -7.4}, Vec2{8.5, -5.3}}) pen.dot(tip, 1.4);
}

void housesSymbol(const SymbolPen& pen) {
  pen.hollow({{1, 0}, {8.5, 0}, {8.5, 8}, {1, 8}});
  pen.solid({{0, -4}, {7, -4}, {9.6, 0.6}, {0, 0.6}});
  pen.block(4.6, 3, 6.6, 5.2, pen.ink);
  pen.hollow({{-8, -1}, {-3, -6.4}, {2, -1}, {2, 8}, {-8, 8}});
  pen.line({{-9.2, -0.6}, {-3, -7.2}, {3.2, -0.6}}, 2);
  pen.door(-3, 2, 8, 1.6, pen.ink);
  pen.dot({-3, -1.6}, 0.9);
}

void castleSymbol(const SymbolPen& pen) {
  pen.solid({{-9, 8},  {-9, -4},  {-7.8, -4}, {-7.8, -2}, {-5.6, -2}, {-5.6, -4}, {-4.4, -4}, {-4.4, 0},
             {-3, 0},  {-3, -8},  {-1.6, -8}, {-1.6, -6}, {1.6, -6},  {1.6, -8},  {3, -8},    {3, 0},
             {4.4, 0}, {4.4, -4}, {5.6, -4},  {5.6, -2},  {7.8, -2},  {7.8, -4},  {9, -4},    {9, 8}});
  pen.door(0, 2, 8.5, 2.1, pen.light);
  pen.door(0, -3.8, -0.8, 0.8, pen.light);
  for (const double x : {-6.6, 6.6}) pen.door(x, 0.8, 3.8, 0.7, pen.light);
}

void towerSymbol(const SymbolPen& pen) {
  pen.hollow({{-2.8, -2.5}, {2.8, -2.5}, {4, 8.5}, {-4, 8.5}});
  pen.solid({{0, -9.8}, {4.4, -2.5}, {-4.4, -2.5}});
  pen.door(0, -0.6, 2, 0.8, pen.ink);
  pen.door(0, 4.4, 8.5, 1.4, pen.ink);
  pen.sparkle({7, -5.5}, 2.8);
  pen.sparkle({-7, 0}, 2.2);
}

void factorySymbol(const SymbolPen& pen) {
  pen.solid({{-9, 8},
             {-8.2, -6},
             {-5.6, -6},
             {-5, 1},
             {-0.4, -2.4},
             {-0.4, 1},
             {4.3, -2.4},
             {4.3, 1},
             {9, -2.4},
             {9, 8}});
  for (const double x : {-4.0, 0.3, 4.6}) pen.block(x, 3.2, x + 2.6, 5.8, pen.light);
  pen.disc({-3.6, -8}, 1.2);
  pen.disc({1, -7.6}, 1.9);
}

void templeSymbol(const SymbolPen& pen) {
  pen.hollow({{0, -8.5}, {8.8, -3}, {-8.8, -3}});
  pen.dot({0, -5.2}, 1);
  for (const double x : {-6.0, -2.0, 2.0, 6.0}) pen.block(x - 1.05, -1.6, x + 1.05, 5, pen.ink);
  pen.line({{-7.4, 5.4}, {7.4, 5.4}}, 1.2);
  pen.line({{-9, 7.8}, {9, 7.8}}, 1.5);
}

void treesSymbol(const SymbolPen& pen) {
  const auto fir = [&](Vec2 foot, double size, bool dark) {
    std::vector<Vec2> points{{0, -16}, {3.2, -11}, {1.6, -11}, {4.4, -6.6}, {2.4, -6.6}, {5.4, -2.4}};
    for (std::size_t index = points.size() - 1; index > 0; --index)
      points.push_back({-points[index].x, points[index].y});
    for (Vec2& point : points) point = foot + point * size;
    pen.line({foot, foot - Vec2{0, 3}}, 1.4);
    dark ? pen.solid(points) : pen.hollow(points);
  };
  fir({-5.8, 6.6}, 0.72, false);
  fir({5.8, 6.6}, 0.72, false);
  fir({0, 8.5}, 1.08, true);
}

void wavesSymbol(const SymbolPen& pen) {
  for (const double y : {-5.0, 0.4, 5.8}) pen.wave(-8.5, 8.5, y, 1.2, 8.5, 1.8);
}

void telescopeSymbol(const SymbolPen& pen) {
  for (const double x : {-4.6, 0.0, 4.6}) pen.line({{0, 0}, {x, 8.6}}, 1.2);
  pen.solid({{-9, 1.6}, {-5.5, -0.3}, {-4.7, 1.3}, {-8.2, 3.2}});
  pen.hollow({{-6, -1}, {3.4, -6.2}, {5.4, -2.2}, {-4.3, 2.2}});
  pen.solid({{3, -6.9}, {6.2, -8.6}, {8.8, -3.3}, {5.6, -1.7}});
  pen.dot({0, 0.4}, 1.5);
  pen.sparkle({-5.6, -6.6}, 2.4);
}

void crystalSymbol(const SymbolPen& pen) {
  pen.hollow({{-4.6, -7}, {4.6, -7}, {8.8, -2}, {0, 9}, {-8.8, -2}});
  pen.solid({{-3, -2}, {3, -2}, {0, 8.6}});
  pen.line({{-8.8, -2}, {8.8, -2}});
  pen.line({{-4.6, -7}, {-3, -2}, {0, -7}, {3, -2}, {4.6, -7}});
}

void deadTreeSymbol(const SymbolPen& pen) {
  pen.line({{-9, 7}, {-4, 6.2}, {2, 7.2}, {9, 6.4}});
  pen.line({{-1, 6.4}, {-0.4, 0}, {-1.6, -4}, {-1, -7}}, 1.3);
  pen.line({{-0.5, 1.4}, {3, -1.4}, {3.6, -5}});
  pen.line({{3, -1.4}, {5.8, -2.2}});
  pen.line({{-0.8, -1.2}, {-4.2, -2.8}, {-5, -5.2}});
  pen.dot({5.4, 4.4}, 0.7);
  pen.dot({-6, 3.8}, 0.6);
}

void volcanoSymbol(const SymbolPen& pen) {
  pen.solid({{-9.5, 8}, {-5.5, 3}, {-2.8, -2.6}, {2.8, -2.6}, {5.5, 3}, {9.5, 8}});
  pen.painter.polyline({{-4.6, 1.2}, {-2.4, 3}, {-0.6, 0.8}, {1.4, 3.8}, {2.8, 1}, {4.8, 1.6}},
                       {pen.light, kNib});
  pen.line({{0, -5}, {0, -9.2}}, 1.4);
  pen.line({{-2.6, -4.8}, {-5.2, -7.8}}, 1.4);
  pen.line({{2.6, -4.8}, {5.2, -7.8}}, 1.4);
}

void barsSymbol(const SymbolPen& pen) {
  pen.hollow({{-7.5, -7.5}, {7.5, -7.5}, {7.5, 8}, {-7.5, 8}});
  for (const double x : {-7.5, -3.75, 0.0, 3.75, 7.5}) pen.line({{x, -7.5}, {x, 8}}, 1.4);
  for (const double y : {-7.5, 0.25, 8.0}) pen.line({{-7.5, y}, {7.5, y}}, 1.4);
}

void boltSymbol(const SymbolPen& pen) {
  pen.disc({0, 0}, 7.4);
  pen.solid({{3.4, -9.6}, {-4.6, 1.2}, {-0.6, 1.2}, {-3.4, 9.6}, {4.6, -1.6}, {0.6, -1.6}});
}

void bookSymbol(const SymbolPen& pen) {
  pen.solid({{-9.4, -4}, {9.4, -4}, {9.4, 6.6}, {2, 6.6}, {0, 7.6}, {-2, 6.6}, {-9.4, 6.6}});
  for (const double side : {-1.0, 1.0}) {
    pen.hollow({{0, -4.6}, {3 * side, -6.4}, {7.8 * side, -6.4}, {7.8 * side, 4.4}, {3 * side, 4.4}, {0, 6}});
    for (const double y : {-3.4, -1.0, 1.4}) pen.line({{2.4 * side, y}, {5.6 * side, y}}, 0.7);
  }
}

void mountainSymbol(const SymbolPen& pen) {
  pen.hollow({{0, 7.5}, {4.4, -2.5}, {9.6, 7.5}});
  pen.solid({{-9.6, 7.5}, {-2.2, -8}, {5.4, 7.5}});
  pen.painter.polygon({{-2.2, -6.6}, {0.2, -1.6}, {-1.2, -2.6}, {-2.4, -0.8}, {-3.4, -2.6}, {-4.6, -1.6}},
                      pen.light);
}

void wheatSymbol(const SymbolPen& pen) {
  pen.line({{0, 9}, {0, -5}});
  pen.solid({{0, -9.5}, {1.2, -7}, {0, -4.8}, {-1.2, -7}});
  for (const double y : {-2.0, 1.8, 5.6}) {
    for (const double side : {-1.0, 1.0})
      pen.solid({{side, y}, {2 * side, y - 2.4}, {4.8 * side, y - 3.4}, {3.6 * side, y - 0.8}});
  }
}

void coinSymbol(const SymbolPen& pen) {
  pen.disc({0, 0}, 8);
  pen.painter.ring({0, 0}, 5.8, {pen.ink, 0.6});
  pen.sparkle({0, 0}, 4.4);
}

void flagSymbol(const SymbolPen& pen) {
  pen.line({{-5.5, 9}, {-5.5, -8.5}}, 1.5);
  pen.solid({{-5.5, -7.5}, {8, -7.5}, {4.4, -3.4}, {8, 0.7}, {-5.5, 0.7}});
}

void sheepSymbol(const SymbolPen& pen) {
  for (const double x : {-4.6, 2.4}) pen.line({{x, 3}, {x, 8.2}}, 1.5);
  const std::array<Vec2, 6> fleece{{{-6, -0.5}, {-3.6, -3.4}, {0.6, -3.6}, {3.4, -0.5}, {1, 2}, {-3.4, 2}}};
  for (const Vec2 curl : fleece) pen.dot(curl, 3.5);
  for (const Vec2 curl : fleece) pen.painter.circle(curl, 3.5 - kNib, pen.light);
  pen.painter.circle({-1.2, -0.6}, 3, pen.light);
  pen.solid({{4.6, -5}, {7.4, -5}, {9.4, -1.4}, {8.4, 0}, {5.2, -1.6}});
  pen.line({{5, -4.6}, {3, -3.4}}, 1.4);
}

void bricksSymbol(const SymbolPen& pen) {
  const auto brick = [&](double x, double y) { pen.block(x - 2.9, y - 2.1, x + 2.9, y + 2.1, pen.ink); };
  for (const double x : {-6.6, 0.0, 6.6}) brick(x, 5.4);
  for (const double x : {-3.3, 3.3}) brick(x, 0.3);
  brick(0, -4.8);
}

void cactusSymbol(const SymbolPen& pen) {
  pen.line({{0, 7}, {0, -7.4}}, 3.4);
  pen.line({{0, 2.6}, {-3.8, 2.2}, {-5, 0.6}, {-5, -2.8}}, 2.3);
  pen.line({{0, 0}, {3.8, -0.4}, {5, -2}, {5, -5}}, 2.3);
  pen.line({{-8, 8.4}, {8, 8.4}});
}

/// Points along a spiral or an arc of an ellipse, from one angle to another in turns.
std::vector<Vec2> arcPoints(Vec2 centre, Vec2 firstRadii, Vec2 lastRadii, double from, double to) {
  constexpr int kSteps = 40;
  std::vector<Vec2> points;
  for (int step = 0; step <= kSteps; ++step) {
    const double share = static_cast<double>(step) / kSteps;
    const double angle = mix(from, to, share);
    points.push_back(centre + Vec2{mix(firstRadii.x, lastRadii.x, share) * cosTurns(angle),
                                   mix(firstRadii.y, lastRadii.y, share) * sinTurns(angle)});
  }
  return points;
}

void anchorSymbol(const SymbolPen& pen) {
  pen.line({{0, -5}, {0, 8}}, 1.7);
  pen.line({{-4, -2.4}, {4, -2.4}}, 1.5);
  pen.painter.ring({0, -7}, 1.9, {pen.ink, 1.3});
  pen.line(arcPoints({0, 1.6}, {7, 6.6}, {7, 6.6}, 0.04, 0.46), 1.7);
  for (const double side : {-1.0, 1.0}) pen.solid({{7.4 * side, 1}, {8.6 * side, 4.4}, {4.8 * side, 3.6}});
}

void drawGlobe(const SymbolPen& pen, Vec2 at, double radius) {
  pen.disc(at, radius);
  std::vector<Vec2> night = arcPoints(at, {radius, radius}, {radius, radius}, -0.25, 0.25);
  const Vec2 inner{0.35 * radius, radius};
  const std::vector<Vec2> dusk = arcPoints(at, inner, inner, 0.24, -0.24);
  night.insert(night.end(), dusk.begin(), dusk.end());
  pen.painter.polygon(night, pen.ink);
}

void planetSymbol(const SymbolPen& pen) { drawGlobe(pen, {0, 0}, 6.6); }

void planetsSymbol(const SymbolPen& pen) {
  drawGlobe(pen, {-5.2, -1.6}, 4.8);
  drawGlobe(pen, {5.2, 1.8}, 4.8);
}

void starsSymbol(const SymbolPen& pen) {
  pen.sparkle({-3.6, -2.4}, 4.4);
  pen.sparkle({4.8, 3.6}, 3);
  pen.dot({5, -5}, 0.9);
  pen.dot({-5, 6}, 0.9);
}

void portalSymbol(const SymbolPen& pen) {
  pen.disc({0, 0}, 8);
  pen.painter.ring({0.8, 0.5}, 5.2, {pen.ink, kNib});
  pen.dot({1.5, 1}, 2.7);
}

void spiralSymbol(const SymbolPen& pen) {
  for (const double arm : {0.0, 1.0 / 3, 2.0 / 3})
    pen.line(arcPoints({0, 0}, {1, 1}, {9, 9}, arm, arm + 0.62), 1.4);
  pen.dot({0, 0}, 2.2);
}

void cloudSymbol(const SymbolPen& pen) {
  pen.dot({-5.4, 2.4}, 3.8);
  pen.dot({-1, -1.6}, 5.2);
  pen.dot({5, 1.8}, 4.4);
  pen.block(-5.4, 2, 5, 6.2, pen.ink);
  for (const Vec2 star : {Vec2{-1.8, -2.2}, Vec2{4.4, 2.2}, Vec2{-4, 3}})
    pen.painter.circle(star, 0.9, pen.light);
}

void burstSymbol(const SymbolPen& pen) {
  constexpr int kPoints = 20;
  std::vector<Vec2> rays;
  for (int point = 0; point < kPoints; ++point) {
    const double angle = static_cast<double>(point) / kPoints;
    rays.push_back(Vec2{sinTurns(angle), cosTurns(angle)} * (point % 2 == 0 ? 9.8 : 4.8));
  }
  pen.painter.polygon(rays, pen.ink);
  pen.painter.circle({0, 0}, 2.6, pen.light);
}

void rocksSymbol(const SymbolPen& pen) {
  pen.solid({{-8.6, -2}, {-6, -6.6}, {-1.6, -6}, {0, -1.8}, {-3, 1.4}, {-7, 1}});
  pen.solid({{2, 2.6}, {5.4, 0.4}, {8.6, 3}, {7.4, 7}, {3.2, 7}});
  pen.solid({{4, -6}, {6.6, -7}, {7.8, -4.4}, {5, -3.4}});
  pen.solid({{-5, 5.4}, {-2.6, 4.8}, {-2, 7.2}, {-4.4, 7.6}});
}

struct NamedSymbol {
  std::string_view name;
  void (*draw)(const SymbolPen& pen);
};

constexpr auto kBoardSymbols = std::to_array<NamedSymbol>({
    {"anchor", anchorSymbol},       {"bars", barsSymbol},         {"bolt", boltSymbol},
    {"book", bookSymbol},           {"bricks", bricksSymbol},     {"burst", burstSymbol},
    {"cactus", cactusSymbol},       {"castle", castleSymbol},     {"cloud", cloudSymbol},
    {"coin", coinSymbol},           {"crown", crownSymbol},       {"crystal", crystalSymbol},
    {"dead_tree", deadTreeSymbol},  {"factory", factorySymbol},   {"flag", flagSymbol},
    {"houses", housesSymbol},       {"mountain", mountainSymbol}, {"planet", planetSymbol},
    {"planets", planetsSymbol},     {"portal", portalSymbol},     {"rocks", rocksSymbol},
    {"sheep", sheepSymbol},         {"spiral", spiralSymbol},     {"stars", starsSymbol},
    {"telescope", telescopeSymbol}, {"temple", templeSymbol},     {"tower", towerSymbol},
    {"trees", treesSymbol},         {"volcano", volcanoSymbol},   {"waves", wavesSymbol},
    {"wheat", wheatSymbol},
});

}  // namespace

std::vector<std::string_view> boardSymbolNames() {
  std::vector<std::string_view> names;
  names.reserve(kBoardSymbols.size());
  for (const NamedSymbol& symbol : kBoardSymbols) names.push_back(symbol.name);
  return names;
}

void drawBoardSymbol(Painter& painter, std::string_view symbol, Vec2 centre, double size, Colour ground) {
  ShiftedPainter shifted(painter, centre, size / 20);
  const Colour ink = inkOn(ground);
  const SymbolPen pen{shifted, ink, ink == kWhite ? ground : lighter(ground, 0.75)};
  for (const NamedSymbol& known : kBoardSymbols) {
    if (known.name == symbol) return known.draw(pen);
  }
  if (symbol.empty()) return;
  std::size_t end = 0;
  for (int letter = 0; letter < 2 && end < symbol.size(); ++letter) nextCodePoint(symbol, end);
  pen.disc({0, 0}, 9);
  shifted.text({0, 0}, symbol.substr(0, end), {9, ink, Align::centre, true});
}

}  // namespace mapgen
