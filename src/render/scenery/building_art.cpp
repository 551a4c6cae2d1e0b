#include <array>

#include "render/scenery/art.hpp"

// The pen's colour goes on roofs, banners and sails.
namespace mapgen::scenery_art {
namespace {

constexpr Colour kMasonry = rgb(0xf0e9d8);
constexpr Colour kShadedMasonry = rgb(0xbfb5a0);
constexpr Colour kBedrock = rgb(0x8d857c);
constexpr Colour kTimber = rgb(0x94622f);
constexpr Colour kCutTimber = rgb(0xeccb8e);
constexpr Colour kOpening = rgb(0x211a17);
constexpr Colour kSteel = rgb(0xe9eef2);
constexpr Colour kGilding = rgb(0xffd23e);

/// A wall from the ground up to `top`, shaded on its right.
void masonry(const Pen& pen, double left, double right, double top, double ground) {
  const double turn = right - (right - left) * 0.3;
  pen.body({{left, ground}, {left, top}, {right, top}, {right, ground}}, kMasonry);
  pen.fill({{turn, ground}, {turn, top}, {right, top}, {right, ground}}, kShadedMasonry);
}

void battlements(const Pen& pen, double left, double right, double top, double ground, int merlons) {
  constexpr double kNotch = 0.07;
  const double width = (right - left) / (2 * merlons - 1);
  std::vector<Vec2> wall{{right, ground}, {left, ground}};
  for (int part = 0; part < 2 * merlons - 1; ++part) {
    const double y = top + (part % 2) * kNotch;
    wall.insert(wall.end(), {{left + part * width, y}, {left + (part + 1) * width, y}});
  }
  pen.body(wall, kMasonry);
  pen.fill({{right - width, top}, {right, top}, {right, ground}, {right - width, ground}}, kShadedMasonry);
}

void archway(const Pen& pen, Vec2 foot, double half, double height, Colour colour = kOpening) {
  const double spring = height - half;
  pen.fill({foot + Vec2{-half, 0}, foot + Vec2{-half, -spring}, foot + Vec2{-half / 2, half / 6 - height},
            foot + Vec2{0, -height}, foot + Vec2{half / 2, half / 6 - height}, foot + Vec2{half, -spring},
            foot + Vec2{half, 0}},
           colour);
}

void pitchedRoof(const Pen& pen, Vec2 eaves, double half, double height) {
  const Vec2 ridge = eaves - Vec2{0, height};
  pen.body({eaves - Vec2{half, 0}, ridge, eaves + Vec2{half, 0}}, pen.main);
  pen.fill({eaves + Vec2{half * 0.25, 0}, ridge, eaves + Vec2{half, 0}}, pen.shade);
}

void pennant(const Pen& pen, Vec2 foot, double height) {
  const Vec2 top = foot - Vec2{0, height};
  pen.stroke({foot, top}, 0.04, kOpening);
  pen.body({top, top + Vec2{0.22, 0.06}, top + Vec2{0, 0.13}}, pen.light);
}

void cottage(const Pen& pen) {
  masonry(pen, -0.18, 0.18, -0.02, 0.18);
  pen.body({{-0.24, 0}, {-0.13, -0.2}, {0.13, -0.2}, {0.24, 0}}, pen.main);
  pen.fill({{0.04, 0}, {0.13, -0.2}, {0.24, 0}}, pen.shade);
  archway(pen, {-0.05, 0.18}, 0.04, 0.12);
}

void turret(const Pen& pen, double x, double half, double top, double ground) {
  masonry(pen, x - half, x + half, top, ground);
  pitchedRoof(pen, {x, top}, half * 1.35, half * 2.4);
  archway(pen, {x - half * 0.15, top + 0.18}, 0.028, 0.11);
}

void villageSite(const Pen& pen) {
  cottage(pen.moved({0.02, -0.16}, 0.9));
  cottage(pen.moved({0.23, 0.12}, 0.85));
  cottage(pen.moved({-0.2, 0.18}, 0.95));
}

void townSite(const Pen& pen) {
  turret(pen, 0.02, 0.11, -0.28, 0.2);
  cottage(pen.moved({-0.27, -0.02}, 0.9));
  cottage(pen.moved({0.29, 0}, 0.85));
  battlements(pen, -0.46, 0.46, 0.12, 0.38, 6);
  archway(pen, {0, 0.38}, 0.07, 0.17);
}

void citySite(const Pen& pen) {
  pen.rim({0, -0.24}, {0.18, 0.2});
  pen.oval({0, -0.24}, {0.18, 0.2}, pen.main);
  pen.oval({-0.05, -0.3}, {0.06, 0.08}, pen.light);
  pennant(pen, {0, -0.44}, 0.2);
  masonry(pen, -0.21, 0.21, -0.2, 0.2);
  cottage(pen.moved({-0.14, 0.03}, 0.75));
  cottage(pen.moved({0.17, 0.05}, 0.7));
  battlements(pen, -0.42, 0.42, 0.13, 0.4, 6);
  for (const double x : {-0.42, 0.42}) turret(pen, x, 0.095, -0.06, 0.4);
  archway(pen, {0, 0.4}, 0.075, 0.18);
}

void castleSite(const Pen& pen) {
  pennant(pen, {0, -0.34}, 0.28);
  battlements(pen, -0.17, 0.17, -0.38, 0.2, 3);
  archway(pen, {-0.01, -0.1}, 0.035, 0.13);
  battlements(pen, -0.34, 0.34, 0.02, 0.38, 5);
  for (const double x : {-0.36, 0.36}) turret(pen, x, 0.11, -0.14, 0.4);
  archway(pen, {0, 0.38}, 0.09, 0.23);
}

void towerSite(const Pen& pen) {
  turret(pen, 0, 0.15, -0.2, 0.38);
  archway(pen, {-0.02, 0.38}, 0.06, 0.17);
}

void rockFace(const Pen& pen, Colour colour, double height) {
  pen.body({{-0.48, 0.36}, {-0.33, -0.08}, {-0.08, -height}, {0.22, 0.08 - height}, {0.48, 0.36}}, colour);
  pen.fill({{0.08, 0.04 - height}, {0.22, 0.08 - height}, {0.48, 0.36}, {0.24, 0.36}}, darker(colour, 0.28));
}

void mineSite(const Pen& pen) {
  rockFace(pen, kBedrock, 0.32);
  pen.fill({{-0.2, 0.36}, {-0.17, 0}, {0.11, 0}, {0.14, 0.36}}, kOpening);
  pen.limb({{-0.21, 0.35}, {-0.18, 0}, {0.12, 0}, {0.15, 0.35}}, 0.06, kCutTimber);
  pen.body({{0.12, 0.42}, {0.22, 0.2}, {0.38, 0.16}, {0.52, 0.42}}, pen.main);
  pen.dot({0.28, 0.28}, 0.045, pen.light);
  pennant(pen, {-0.08, -0.32}, 0.26);
}

void sawmillSite(const Pen& pen) {
  cottage(pen.moved({-0.1, -0.02}, 1.55));
  for (const Vec2 log : {Vec2{0.3, 0.16}, Vec2{0.2, 0.32}, Vec2{0.39, 0.32}}) {
    pen.rim(log, {0.09, 0.09});
    pen.dot(log, 0.09, kTimber);
    pen.dot(log, 0.06, kCutTimber);
  }
}

void ruinSite(const Pen& pen) {
  pen.body({{-0.36, 0.3}, {-0.36, -0.26}, {-0.23, -0.26}, {-0.23, 0.3}}, kMasonry);
  pen.body({{-0.08, 0.3}, {-0.08, -0.26}, {0.05, -0.26}, {0.05, 0.3}}, kMasonry);
  pen.body({{0.22, 0.3}, {0.22, -0.04}, {0.29, 0.04}, {0.35, 0}, {0.35, 0.3}}, kMasonry);
  pen.body({{-0.42, -0.26}, {-0.42, -0.39}, {0.06, -0.39}, {0.09, -0.32}, {0.16, -0.26}}, pen.light);
  pen.body({{-0.45, 0.39}, {-0.42, 0.28}, {0.42, 0.28}, {0.45, 0.39}}, kShadedMasonry);
}

void dungeonSite(const Pen& pen) {
  rockFace(pen, blend(pen.main, rgb(0x4a444e), 0.55), 0.42);
  archway(pen, {-0.02, 0.37}, 0.23, 0.54, kShadedMasonry);
  archway(pen, {-0.02, 0.37}, 0.16, 0.46);
  for (const double x : {-0.08, 0.04}) pen.dot({x, 0.12}, 0.035, rgb(0xff5a36));
}

void guardSite(const Pen& pen) {
  for (const double side : {-1, 1}) {
    pen.limb({{side * 0.38, -0.42}, {side * -0.24, 0.24}}, 0.07, kSteel);
    pen.limb({{side * -0.25, 0.25}, {side * -0.37, 0.38}}, 0.06, kTimber);
    pen.limb({{side * -0.34, 0.17}, {side * -0.17, 0.33}}, 0.045, kGilding);
  }
  drawShield(pen.moved({}, 0.66));
}

void harbourSite(const Pen& pen) {
  pen.rim({}, {0.42, 0.42});
  pen.dot({}, 0.42, pen.main);
  const Colour ink = inkOn(pen.main);
  pen.stroke({{0, -0.2}, {0, 0.28}}, 0.075, ink);
  pen.stroke({{-0.14, -0.09}, {0.14, -0.09}}, 0.07, ink);
  pen.stroke({{-0.26, 0.07}, {-0.17, 0.22}, {0, 0.29}, {0.17, 0.22}, {0.26, 0.07}}, 0.075, ink);
  pen.dot({0, -0.24}, 0.075, ink);
}

void shrineSite(const Pen& pen) {
  pen.body({{-0.3, 0.3}, {-0.3, -0.1}, {0.3, -0.1}, {0.3, 0.3}}, kOpening);
  for (const double x : {-0.26, -0.09, 0.09, 0.26}) pen.stroke({{x, -0.1}, {x, 0.28}}, 0.09, kMasonry);
  pitchedRoof(pen, {0, -0.1}, 0.42, 0.27);
  pen.body({{-0.42, 0.38}, {-0.38, 0.28}, {0.38, 0.28}, {0.42, 0.38}}, kShadedMasonry);
}

void campSite(const Pen& pen) {
  pennant(pen, {0, -0.22}, 0.26);
  pitchedRoof(pen, {0, 0.35}, 0.44, 0.6);
  pen.fill({{-0.16, 0.35}, {-0.03, 0}, {0.08, 0.35}}, kOpening);
}

void treasureSite(const Pen& pen) {
  pen.body({{-0.3, 0.32}, {-0.3, -0.04}, {-0.2, -0.18}, {0.2, -0.18}, {0.3, -0.04}, {0.3, 0.32}}, kTimber);
  for (const double x : {-0.18, 0.18}) pen.stroke({{x, -0.15}, {x, 0.29}}, 0.07, pen.main);
  pen.stroke({{-0.29, 0.03}, {0.29, 0.03}}, 0.035, kOpening);
  pen.dot({0, 0.06}, 0.065, kGilding);
}

void portalSite(const Pen& pen) {
  pen.rim({0, -0.03}, {0.32, 0.41});
  pen.oval({0, -0.03}, {0.32, 0.41}, kShadedMasonry);
  pen.oval({0, -0.03}, {0.22, 0.31}, pen.shade);
  pen.oval({0, -0.03}, {0.15, 0.23}, pen.light);
  pen.oval({0, -0.03}, {0.06, 0.11}, kWhite);
}

void flagSite(const Pen& pen) {
  pen.limb({{-0.14, 0.36}, {-0.14, -0.44}}, 0.045, kTimber);
  pen.body({{-0.11, -0.42}, {0.4, -0.4}, {0.26, -0.24}, {0.4, -0.08}, {-0.11, -0.06}}, pen.main);
}

}  // namespace

void drawShield(const Pen& pen) {
  pen.body({{-0.36, -0.36}, {0.36, -0.36}, {0.36, 0.1}, {0.22, 0.33}, {0, 0.47}, {-0.22, 0.33}, {-0.36, 0.1}},
           kMasonry);
  pen.fill({{-0.3, -0.3}, {0.3, -0.3}, {0.3, 0.08}, {0.18, 0.28}, {0, 0.4}, {-0.18, 0.28}, {-0.3, 0.08}},
           pen.main);
}

bool drawBuilding(const Pen& pen, std::string_view symbol) {
  using Art = std::pair<std::string_view, void (*)(const Pen&)>;
  static constexpr auto kArt = std::to_array<Art>({{"city", citySite},
                                                   {"town", townSite},
                                                   {"village", villageSite},
                                                   {"castle", castleSite},
                                                   {"tower", towerSite},
                                                   {"mine", mineSite},
                                                   {"sawmill", sawmillSite},
                                                   {"ruin", ruinSite},
                                                   {"dungeon", dungeonSite},
                                                   {"guard", guardSite},
                                                   {"harbour", harbourSite},
                                                   {"shrine", shrineSite},
                                                   {"camp", campSite},
                                                   {"treasure", treasureSite},
                                                   {"portal", portalSite},
                                                   {"flag", flagSite}});
  for (const auto& [name, draw] : kArt) {
    if (name != symbol) continue;
    pen.shadow(0.37, 0.46);
    draw(pen);
    return true;
  }
  return false;
}

}  // namespace mapgen::scenery_art
