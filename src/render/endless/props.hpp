#pragma once

#include <span>
#include <string_view>

#include "render/canvas/painter.hpp"
#include "render/endless/tile_look.hpp"

// What stands on a tile, seen from the south and lit from the north-west.
namespace mapgen::endless {

/// A prop stays within this many tiles of its tile's centre.
inline constexpr double kPropReach = 1.5;

/// The unit is a tile, with (0, 0) at its centre.
struct Sketch {
  Painter& body;
  Painter& glow;  ///< what stays bright at night
  Random& random;
  const TileLook& look;
  int variant = 0;

  void shadow(Vec2 at, Vec2 radii) const { body.ellipse(at, radii, {20, 30, 20, 60}); }
  /// A window or a flame, with its colour by day.
  void shine(Points shape, Colour byDay) const;
};

struct Prop {
  std::string_view symbol;
  void (*draw)(const Sketch& sketch);
};

std::span<const Prop> natureProps();
std::span<const Prop> townProps();
std::span<const Prop> caveProps();

/// What grows on a material: trees on forest, peaks on mountain.
void drawGrowth(const Sketch& sketch);
/// The wall that crosses a tile's sides, if any, with a gate where a road crosses it too.
void drawRampart(const Sketch& sketch);
/// A tile's growth and its symbol. An unknown symbol draws nothing.
void drawProps(Painter& body, Painter& glow, const TileLook& look, int variant);

// Parts that several props share.
void drawBroadleaf(const Sketch& sketch, Vec2 foot, double size);
void drawBoulder(const Sketch& sketch, Vec2 foot, double size, Colour colour);
void drawMushroom(const Sketch& sketch, Vec2 foot, double size);
void drawCrystal(const Sketch& sketch, Vec2 foot, double size);
/// Somewhere within `reach` of the centre on both axes.
Vec2 scatter(Random& random, double reach);

}  // namespace mapgen::endless
