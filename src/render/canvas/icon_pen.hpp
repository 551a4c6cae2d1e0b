#pragma once

#include <optional>

#include "core/random.hpp"
#include "icons/icon_set.hpp"
#include "render/canvas/painter.hpp"

namespace mapgen {

/// What an icon leaves to be chosen when it is drawn.
struct IconStyle {
  Colour main;
  std::optional<Colour> contrast;  ///< by default, whichever of ink and white reads on `main`
  int variant = 0;
  Stream stream;  ///< for "scatter" and "scale_spread"
  double degrees = 0;
  std::optional<Colour> lamp;  ///< if given, it is night, and only the shapes that shine are drawn
};

/// Draws an icon about a point, with its square `size` wide.
void drawIcon(Painter& painter, const Icon& icon, Vec2 at, double size, const IconStyle& style);

/// Up to `reach` along each axis, to scatter icons by. Draws x and then y.
Vec2 randomOffset(Random& random, double reach);

/// How far an icon reaches from its centre, in widths of its square.
double reachOf(const Icon& icon);

}  // namespace mapgen
