#include "core/math.hpp"
#include "render/canvas/palette.hpp"
#include "render/endless/props.hpp"

namespace mapgen::endless {
namespace {

constexpr Colour kTimber = rgb(0x70492a);
constexpr Colour kPlanks = rgb(0xb08650);
constexpr Colour kPlaster = rgb(0xf6ecd4);
constexpr Colour kMasonry = rgb(0xc4c0b6);
constexpr Colour kPane = rgb(0x4d6a86);
constexpr Colour kRedTile = rgb(0xc9503a);

void drawPane(const Sketch& sketch, Vec2 at, Colour byDay = kPane) {
  sketch.shine(
      {at + Vec2{-0.055, -0.06}, at + Vec2{0.055, -0.06}, at + Vec2{0.055, 0.06}, at + Vec2{-0.055, 0.06}},
      byDay);
}

void drawWalls(const Sketch& sketch, Rect walls, Colour colour) {
  sketch.body.rectangle(walls.grown(0.025), darker(colour, 0.5));
  sketch.body.rectangle(walls, colour);
  sketch.body.rectangle({walls.right() - walls.width * 0.22, walls.y, walls.width * 0.22, walls.height},
                        darker(colour, 0.14));
}

void drawPointedRoof(const Sketch& sketch, Vec2 eaves, double half, double height, Colour colour) {
  const Vec2 top = eaves - Vec2{0, height};
  const std::array shape{eaves - Vec2{half, 0}, top, eaves + Vec2{half, 0}};
  sketch.body.outline(shape, {darker(colour, 0.5), 0.05});
  sketch.body.polygon(shape, colour);
  sketch.body.polygon({top, shape[2], eaves + Vec2{half * 0.15, 0}}, darker(colour, 0.2));
}

void drawLongRoof(const Sketch& sketch, Rect roof, Colour colour) {
  const std::array shape{Vec2{roof.x, roof.bottom()}, Vec2{roof.x + 0.1, roof.y},
                         Vec2{roof.right() - 0.1, roof.y}, Vec2{roof.right(), roof.bottom()}};
  sketch.body.outline(shape, {darker(colour, 0.5), 0.05});
  sketch.body.polygon(shape, colour);
  sketch.body.line(shape[1] + Vec2{0.02, 0.04}, shape[2] + Vec2{-0.02, 0.04}, {lighter(colour, 0.25), 0.06});
  sketch.body.line({roof.x + 0.07, roof.y + roof.height * 0.65},
                   {roof.right() - 0.07, roof.y + roof.height * 0.65}, {darker(colour, 0.14), 0.03});
}

void drawHouse(const Sketch& sketch) {
  constexpr std::array kRoofs{kRedTile,      rgb(0xdb7440), rgb(0xb04434),
                              rgb(0x5577a3), rgb(0xd7ae55), rgb(0x8d5a44)};
  const Colour roof = kRoofs[sketch.variant % kRoofs.size()];
  const double half = sketch.random.uniform(0.33, 0.41);
  const double eaves = sketch.random.chance(0.3) ? -0.2 : -0.02;
  sketch.shadow({0.12, 0.33}, {0.5, 0.16});
  drawWalls(sketch, {-half, eaves, 2 * half, 0.36 - eaves}, kPlaster);
  sketch.body.rectangle({0.14, eaves - 0.52, 0.11, 0.3}, rgb(0x7d6a60));
  if (sketch.random.chance(0.35)) {
    drawPointedRoof(sketch, {0, eaves + 0.02}, half + 0.08, 0.52, roof);
  } else {
    drawLongRoof(sketch, {-half - 0.06, eaves - 0.4, 2 * half + 0.12, 0.42}, roof);
  }
  sketch.body.rectangle({-0.065, 0.13, 0.13, 0.23}, kTimber);
  for (const double x : {-0.21, 0.21}) drawPane(sketch, {x, eaves + 0.17});
}

void drawTownhouse(const Sketch& sketch) {
  constexpr std::array kRoofs{rgb(0xb5452f), rgb(0x4f6684), rgb(0xcf6436), rgb(0x8f3b30)};
  constexpr std::array kFronts{kPlaster, rgb(0xf0d9a8), rgb(0xe6c3b0), rgb(0xdfe3dc)};
  const double eaves = sketch.random.uniform(-0.42, -0.25);
  sketch.shadow({0.14, 0.36}, {0.52, 0.15});
  drawWalls(sketch, {-0.42, eaves, 0.84, 0.4 - eaves}, sketch.random.pick(kFronts));
  if (sketch.random.chance(0.5)) {
    drawPointedRoof(sketch, {0, eaves + 0.02}, 0.48, 0.5, kRoofs[sketch.variant % kRoofs.size()]);
  } else {
    drawLongRoof(sketch, {-0.47, eaves - 0.4, 0.94, 0.42}, kRoofs[sketch.variant % kRoofs.size()]);
  }
  sketch.body.line({-0.42, 0.08}, {0.42, 0.08}, {kTimber, 0.035});
  sketch.body.rectangle({-0.07, 0.16, 0.14, 0.24}, kTimber);
  for (const double x : {-0.25, 0.0, 0.25}) drawPane(sketch, {x, eaves + 0.18});
}

void drawBattlements(const Sketch& sketch, Rect tower) {
  drawWalls(sketch, tower, kMasonry);
  const double merlon = tower.width / 5;
  for (const int index : {0, 2, 4})
    drawWalls(sketch, {tower.x + index * merlon, tower.y - 0.12, merlon, 0.1}, kMasonry);
}

void drawKeep(const Sketch& sketch) {
  sketch.shadow({0.25, 0.38}, {0.95, 0.22});
  drawBattlements(sketch, {-0.4, -0.95, 0.8, 1.1});
  drawBattlements(sketch, {-0.6, -0.3, 1.2, 0.72});
  for (const double x : {-0.66, 0.66}) {
    drawWalls(sketch, {x - 0.18, -0.55, 0.36, 1}, kMasonry);
    drawPointedRoof(sketch, {x, -0.55}, 0.25, 0.5, rgb(0x4f6684));
    drawPane(sketch, {x, -0.25});
  }
  sketch.body.line({0, -1}, {0, -1.42}, {kTimber, 0.04});
  sketch.body.polygon({{0, -1.44}, {0.42, -1.32}, {0, -1.2}}, kRedTile);
  sketch.body.rectangle({-0.14, 0.08, 0.28, 0.34}, kTimber);
  for (const double x : {-0.17, 0.13}) drawPane(sketch, {x, -0.66});
}

void drawFountain(const Sketch& sketch) {
  sketch.body.ellipse({0, 0.12}, {0.42, 0.28}, darker(kMasonry, 0.3));
  sketch.body.ellipse({0, 0.07}, {0.42, 0.26}, kMasonry);
  sketch.body.ellipse({0, 0.07}, {0.33, 0.19}, rgb(0x4fa8d8));
  sketch.body.line({0, 0.07}, {0, -0.25}, {kWhite, 0.08});
  sketch.body.ellipse({0, -0.27}, {0.13, 0.06}, rgb(0xcfeaf8));
}

void drawTurret(const Sketch& sketch) {
  sketch.shadow({0.18, 0.38}, {0.55, 0.16});
  drawBattlements(sketch, {-0.42, -0.62, 0.84, 1.06});
  drawPane(sketch, {-0.03, -0.2});
}

void drawChurch(const Sketch& sketch) {
  sketch.shadow({0.15, 0.36}, {0.58, 0.17});
  drawWalls(sketch, {-0.15, -0.05, 0.62, 0.45}, kPlaster);
  drawLongRoof(sketch, {-0.25, -0.42, 0.78, 0.4}, rgb(0x4f6684));
  drawWalls(sketch, {-0.46, -0.65, 0.38, 1.05}, kPlaster);
  drawPointedRoof(sketch, {-0.27, -0.65}, 0.24, 0.7, rgb(0x4f6684));
  sketch.body.rectangle({-0.35, 0.14, 0.15, 0.26}, kTimber);
  for (const Vec2 at : {Vec2{-0.28, -0.42}, Vec2{0.09, 0.17}, Vec2{0.3, 0.17}}) drawPane(sketch, at);
}

void drawTower(const Sketch& sketch) {
  sketch.shadow({0.15, 0.35}, {0.45, 0.15});
  drawWalls(sketch, {-0.25, -0.6, 0.5, 0.98}, kMasonry);
  drawWalls(sketch, {-0.33, -0.76, 0.66, 0.2}, kMasonry);
  for (const double x : {-0.33, -0.07, 0.19}) drawWalls(sketch, {x, -0.88, 0.14, 0.1}, kMasonry);
  sketch.body.line({0, -0.9}, {0, -1.3}, {kTimber, 0.04});
  sketch.body.polygon({{0, -1.32}, {0.36, -1.2}, {0, -1.08}}, kRedTile);
  sketch.body.rectangle({-0.09, 0.13, 0.16, 0.25}, kTimber);
  drawPane(sketch, {-0.02, -0.3});
}

void drawLighthouse(const Sketch& sketch) {
  sketch.shadow({0.15, 0.3}, {0.4, 0.14});
  const std::array<Vec2, 4> shaft{{{-0.26, 0.32}, {-0.15, -0.8}, {0.15, -0.8}, {0.26, 0.32}}};
  sketch.body.outline(shaft, {rgb(0x5a4a48), 0.05});
  sketch.body.polygon(shaft, kWhite);
  sketch.body.polygon({{-0.24, 0.1}, {-0.215, -0.13}, {0.215, -0.13}, {0.24, 0.1}}, kRedTile);
  sketch.body.polygon({{-0.195, -0.36}, {-0.17, -0.58}, {0.17, -0.58}, {0.195, -0.36}}, kRedTile);
  sketch.shine({{-0.12, -1.02}, {0.12, -1.02}, {0.12, -0.8}, {-0.12, -0.8}}, rgb(0xffe27a));
  drawPointedRoof(sketch, {0, -1.02}, 0.2, 0.2, kRedTile);
}

void drawWindmill(const Sketch& sketch) {
  sketch.shadow({0.15, 0.35}, {0.45, 0.15});
  drawWalls(sketch, {-0.22, -0.35, 0.44, 0.73}, kPlaster);
  drawPointedRoof(sketch, {0, -0.33}, 0.3, 0.4, rgb(0x8d5a44));
  drawPane(sketch, {0, 0.2});
  const Vec2 hub{0, -0.42};
  const double start = sketch.random.uniform(0.08, 0.17);
  for (int sail = 0; sail < 4; ++sail) {
    const Vec2 along{cosTurns(start + sail / 4.0), sinTurns(start + sail / 4.0)};
    const Vec2 across = Vec2{-along.y, along.x} * 0.18;
    const std::array cloth{hub + along * 0.18, hub + along * 0.72, hub + along * 0.72 + across,
                           hub + along * 0.18 + across};
    sketch.body.polygon(cloth, kWhite);
    sketch.body.outline(cloth, {kPlanks, 0.025});
    sketch.body.line(hub, cloth[1], {kTimber, 0.045});
  }
}

void drawLamp(const Sketch& sketch) {
  sketch.shadow({0.06, 0.28}, {0.14, 0.05});
  sketch.body.line({0, 0.27}, {0, -0.2}, {rgb(0x33363f), 0.065});
  sketch.body.polygon({{-0.08, -0.14}, {-0.14, -0.38}, {0, -0.5}, {0.14, -0.38}, {0.08, -0.14}},
                      rgb(0x33363f));
  sketch.shine({{-0.055, -0.18}, {-0.095, -0.36}, {0.095, -0.36}, {0.055, -0.18}}, rgb(0xffe27a));
}

void drawWell(const Sketch& sketch) {
  sketch.shadow({0.08, 0.24}, {0.33, 0.13});
  sketch.body.ellipse({0, 0.18}, {0.26, 0.17}, darker(kMasonry, 0.3));
  sketch.body.ellipse({0, 0.1}, {0.26, 0.15}, kMasonry);
  sketch.body.ellipse({0, 0.1}, {0.17, 0.09}, rgb(0x3672a8));
  for (const double x : {-0.22, 0.22}) sketch.body.line({x, 0.1}, {x, -0.22}, {kTimber, 0.05});
  drawLongRoof(sketch, {-0.3, -0.38, 0.6, 0.2}, kRedTile);
}

void drawStall(const Sketch& sketch) {
  sketch.shadow({0.08, 0.28}, {0.42, 0.12});
  drawWalls(sketch, {-0.3, 0.1, 0.6, 0.18}, kPlanks);
  for (const double x : {-0.29, 0.29}) sketch.body.line({x, 0.1}, {x, -0.15}, {kTimber, 0.05});
  const Colour cloth = sketch.variant % 2 == 0 ? kRedTile : rgb(0x3f7fc0);
  for (int stripe = 0; stripe < 5; ++stripe) {
    sketch.body.rectangle({-0.375 + 0.15 * stripe, -0.34, 0.15, 0.28}, stripe % 2 == 0 ? cloth : kWhite);
  }
}

void drawSignpost(const Sketch& sketch) {
  sketch.shadow({0.05, 0.25}, {0.14, 0.05});
  sketch.body.line({0, 0.24}, {0, -0.28}, {kTimber, 0.07});
  sketch.body.polygon({{-0.16, -0.28}, {0.2, -0.28}, {0.3, -0.2}, {0.2, -0.12}, {-0.16, -0.12}}, kPlanks);
  sketch.body.polygon({{0.14, -0.08}, {-0.18, -0.08}, {-0.28, 0}, {-0.18, 0.07}, {0.14, 0.07}},
                      darker(kPlanks, 0.12));
}

/// It runs out from the shore behind it.
void drawPier(const Sketch& sketch) {
  const Vec2 along{-sinTurns(sketch.look.turns / 4.0), cosTurns(sketch.look.turns / 4.0)};
  const Vec2 across = Vec2{-along.y, along.x} * 0.19;
  for (int plank = 0; plank < 10; ++plank) {
    const Vec2 from = along * (-1.2 + 0.16 * plank);
    const Vec2 to = from + along * 0.16;
    sketch.body.polygon({from - across, from + across, to + across, to - across},
                        darker(kPlanks, plank % 2 * 0.14));
  }
  for (const double reach : {-0.4, 0.35}) {
    for (const double side : {-1.0, 1.0}) sketch.body.circle(along * reach + across * side, 0.055, kTimber);
  }
}

void drawBoat(const Sketch& sketch) {
  const double way = sketch.variant % 2 == 0 ? 1 : -1;
  sketch.body.ellipse({0, 0.27}, {0.55, 0.1}, {255, 255, 255, 110});
  sketch.body.polygon({{-0.45 * way, 0.05}, {0.52 * way, 0.02}, {0.3 * way, 0.28}, {-0.34 * way, 0.28}},
                      kTimber);
  sketch.body.line({0, 0.05}, {0, -0.72}, {kTimber, 0.045});
  sketch.body.polygon({{-0.04 * way, -0.7}, {-0.04 * way, -0.03}, {-0.44 * way, -0.03}}, kWhite);
  sketch.body.polygon({{0.04 * way, -0.58}, {0.42 * way, -0.04}, {0.04 * way, -0.04}}, kPlaster);
}

void drawTent(const Sketch& sketch) {
  constexpr std::array kCanvas{rgb(0xe2cfa0), rgb(0xc46a4a), rgb(0x6f93a8)};
  sketch.shadow({0.1, 0.3}, {0.5, 0.13});
  drawPointedRoof(sketch, {0, 0.32}, 0.45, 0.75, kCanvas[sketch.variant % kCanvas.size()]);
  sketch.shine({{-0.13, 0.32}, {0, -0.05}, {0.11, 0.32}}, rgb(0x46342a));
}

void drawCampfire(const Sketch& sketch) {
  sketch.body.ellipse({0, 0.15}, {0.3, 0.17}, rgb(0x5c5046));
  sketch.body.line({-0.19, 0.21}, {0.18, 0.08}, {kPlanks, 0.08});
  sketch.body.line({-0.18, 0.08}, {0.19, 0.21}, {kTimber, 0.08});
  sketch.shine({{-0.15, 0.1}, {-0.1, -0.14}, {-0.03, -0.07}, {0.04, -0.32}, {0.16, 0.02}, {0.08, 0.15}},
               rgb(0xf58a2a));
  sketch.body.polygon({{-0.06, 0.12}, {0.02, -0.1}, {0.08, 0.12}}, rgb(0xffe066));
}

void drawSheep(const Sketch& sketch) {
  const Vec2 at = scatter(sketch.random, 0.22);
  sketch.shadow(at + Vec2{0.03, 0.14}, {0.2, 0.06});
  for (const double x : {-0.08, 0.08})
    sketch.body.line(at + Vec2{x, 0}, at + Vec2{x, 0.15}, {rgb(0x3b3538), 0.035});
  sketch.body.ellipse(at, {0.18, 0.12}, rgb(0xfaf7ee));
  sketch.body.circle(at + Vec2{sketch.variant % 2 == 0 ? 0.18 : -0.18, -0.02}, 0.06, rgb(0x3b3538));
}

void drawCrates(const Sketch& sketch) {
  sketch.shadow({0.06, 0.28}, {0.42, 0.1});
  for (const Rect crate :
       {Rect{-0.32, 0, 0.28, 0.28}, Rect{0.02, 0.04, 0.26, 0.26}, Rect{-0.16, -0.27, 0.26, 0.26}}) {
    drawWalls(sketch, crate, kPlanks);
    sketch.body.line({crate.x, crate.y}, {crate.right(), crate.bottom()}, {kTimber, 0.03});
  }
}

}  // namespace

void drawRampart(const Sketch& sketch) {
  const auto crosses = [&](std::size_t side, std::string_view symbol) {
    return sketch.look.edges[side].symbol == symbol;
  };
  const bool east = crosses(0, "rampart");
  const bool west = crosses(2, "rampart");
  const Colour face = darker(kMasonry, 0.28);
  const auto upright = [&](double top) {
    sketch.body.rectangle({0.25, top, 0.25, 0.56}, {20, 30, 20, 60});
    sketch.body.rectangle({-0.28, top, 0.56, 0.56}, darker(kMasonry, 0.45));
    sketch.body.rectangle({-0.18, top, 0.36, 0.56}, kMasonry);
  };
  const bool gate = crosses(0, "road") || crosses(1, "road");
  if (gate && crosses(1, "rampart")) {
    for (const double top : {-0.95, 0.2}) drawBattlements(sketch, {-0.33, top, 0.66, 0.6});
    return;
  }
  if (crosses(3, "rampart")) upright(-0.78);
  if (east || west) {
    const Rect wall{west ? -0.53 : 0, -0.1, (west ? 0.53 : 0) + (east ? 0.53 : 0), 0.42};
    sketch.body.rectangle({wall.x, wall.bottom(), wall.width, 0.14}, {20, 30, 20, 60});
    sketch.body.rectangle(wall, face);
    sketch.body.rectangle({wall.x, -0.38, wall.width, 0.3}, darker(kMasonry, 0.45));
    sketch.body.rectangle({wall.x, -0.32, wall.width, 0.22}, kMasonry);
    for (const double x : {-0.33, 0.17}) sketch.body.rectangle({x, -0.12, 0.16, 0.1}, kMasonry);
  }
  if (crosses(1, "rampart")) upright(-0.28);
  if (!gate || !east) return;
  sketch.body.rectangle({-0.26, -0.04, 0.52, 0.38}, rgb(0x46342a));
  for (const double x : {-0.72, 0.28}) drawBattlements(sketch, {x, -0.6, 0.44, 1});
}

std::span<const Prop> townProps() {
  static constexpr std::array<Prop, 20> kProps{
      {{"house", drawHouse},       {"townhouse", drawTownhouse}, {"keep", drawKeep},
       {"fountain", drawFountain}, {"turret", drawTurret},       {"paving", [](const Sketch&) {}},
       {"church", drawChurch},     {"tower", drawTower},         {"lighthouse", drawLighthouse},
       {"windmill", drawWindmill}, {"lamp", drawLamp},           {"well", drawWell},
       {"stall", drawStall},       {"signpost", drawSignpost},   {"pier", drawPier},
       {"boat", drawBoat},         {"tent", drawTent},           {"campfire", drawCampfire},
       {"sheep", drawSheep},       {"crates", drawCrates}}};
  return kProps;
}

}  // namespace mapgen::endless
