#include "render/endless/tile_look.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "render/canvas/icon_pen.hpp"

namespace mapgen::endless {
namespace {

class PropDrawing {
 public:
  PropDrawing(Painter& body, Painter& glow, const TileLook& look, int variant)
      : body_(body),
        glow_(glow),
        look_(look),
        variant_(variant),
        random_(look.stream.named("props").at(variant)) {}

  /// The wall that crosses a tile's sides, if any, with a gate where a road crosses it too.
  void drawRampart() {
    const auto crosses = [&](std::size_t side, std::string_view symbol) {
      return look_.edges[side].symbol == symbol;
    };
    const bool gate = crosses(0, "road") || crosses(1, "road");
    if (gate && crosses(1, "rampart")) return draw("rampart/side_gate");
    if (crosses(3, "rampart")) draw("rampart/north");
    if (crosses(2, "rampart")) draw("rampart/west");
    if (crosses(0, "rampart")) draw("rampart/east");
    if (crosses(1, "rampart")) draw("rampart/south");
    if (gate && crosses(0, "rampart")) draw("rampart/gate");
  }

  void drawSymbol() {
    draw(look_.symbol + "/turning", {}, 1, {.variant = variant_, .degrees = 90.0 * look_.turns});
    draw(look_.symbol, {}, 1, {.variant = variant_});
  }

  /// What grows on the ground: trees on forest, peaks on mountain.
  void drawGrowth() {
    const std::array<Surface, 4>& corners = look_.corners;
    const auto count = [&](std::string_view symbol) {
      return std::ranges::count(corners, symbol, &Surface::symbol);
    };
    const Vec2 middle = Vec2{0, 0.3} + randomOffset(random_, 0.25);
    const double size = random_.uniform(0.8, 1.25);
    if (count("snow") >= 2) {
      if (variant_ % 3 != 2) draw("growth/snow", middle, size * 1.3);
    } else if (count("mountain") >= 2) {
      if (variant_ % 3 != 2) draw("growth/mountain", middle, size * (count("mountain") == 4 ? 1.1 : 0.75));
    } else if (count("hills") >= 3) {
      if (variant_ % 2 == 1) draw("growth/hills", middle, size * 1.5);
      if (variant_ % 8 == 6) draw("growth/pines", middle, size);
    } else if (std::ranges::count(corners, corners[0]) == 4) {
      const double side = variant_ % 2 == 0 ? 0.22 : -0.22;
      drawPlant(corners[0], Vec2{side, -0.05} + randomOffset(random_, 0.14), true);
      drawPlant(corners[0], Vec2{-side, 0.42} + randomOffset(random_, 0.14), true);
    } else {
      constexpr std::array<Vec2, 4> kQuarters{{{-0.27, -0.1}, {0.27, -0.1}, {0.27, 0.42}, {-0.27, 0.42}}};
      for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        const Vec2 foot = kQuarters[corner] + randomOffset(random_, 0.12);
        if (random_.chance(0.6)) drawPlant(corners[corner], foot, false);
      }
    }
  }

 private:
  void draw(std::string_view symbol, Vec2 at = {}, double size = 1, IconStyle style = {}) {
    const Icon* icon = look_.icons.find(IconFamily::props, symbol);
    if (icon == nullptr) return;
    style.main = look_.colour;
    style.stream = Stream(random_.bits());
    drawIcon(body_, *icon, at, size, style);
    style.lamp = look_.glow;
    drawIcon(glow_, *icon, at, size, style);
  }

  /// Plants are larger and more frequent where their ground fills the tile.
  void drawPlant(const Surface& ground, Vec2 foot, bool filled) {
    const double size = random_.uniform(0.85, 1.15);
    const bool sprouts = random_.chance(filled ? 0.6 : 0.2) && variant_ % 2 == 1;
    const IconStyle style{.variant = random_.below(60)};
    if (ground.symbol == "forest") draw("growth/forest", foot, size * (filled ? 1 : 0.85), style);
    if (ground.symbol == "pines") draw("growth/pines", foot, size * (filled ? 1.1 : 0.9), style);
    if (ground.symbol == "moss" && sprouts) draw("parts/mushroom", foot, size * 0.5, style);
    if (ground.symbol == "geode" && sprouts) draw("parts/crystal", foot, size * 0.45, style);
  }

  Painter& body_;
  Painter& glow_;
  const TileLook& look_;
  int variant_;
  Random random_;
};

}  // namespace

void drawProps(Painter& body, Painter& glow, const TileLook& look, int variant) {
  PropDrawing drawing(body, glow, look, variant);
  drawing.drawRampart();
  look.symbol.empty() ? drawing.drawGrowth() : drawing.drawSymbol();
}

}  // namespace mapgen::endless
