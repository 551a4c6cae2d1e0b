#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "render/canvas/font.hpp"
#include "render/canvas/raster_painter.hpp"

// Serif text along a curve. All positions are pixels.
namespace mapgen::poster {

struct Type {
  Face face = Face::serif;
  double size = 12;
  double spacing = 0;  ///< between letters, in ems
  bool capitals = false;
};

/// A piece of a circle, or a straight line.
struct Arc {
  Vec2 middle;
  Vec2 heading{1, 0};  ///< a unit vector, at the middle
  double bend = 0;     ///< one over the radius; positive where the ends hang down

  /// Downward, for text that reads along the arc.
  Vec2 normal() const { return {-heading.y, heading.x}; }
  Vec2 headingAt(double along) const;
  Vec2 at(double along, double below = 0) const;
  Arc lowered(double by) const { return {middle + normal() * by, heading, bend}; }
};

/// The arc that passes closest to some points, and how far they stray from it.
struct FittedArc {
  Arc arc;
  double length = 0;  ///< of the points, along it
  double above = 0;
  double below = 0;
};
/// The arc runs from left to right, and bends by at most `mostBend`.
FittedArc fitArc(std::span<const Vec2> points, double mostBend);

struct Letter {
  char32_t character = U' ';
  Vec2 centre;  ///< halfway along its width, and halfway up a capital
  Vec2 heading;
  Type type;

  /// A box around it, with its share of the spacing and room for accents and descenders.
  Rect bounds() const;
};

double widthOf(std::string_view text, const Type& type);
/// The type, made smaller if the text would be wider than `width`.
Type fitted(Type type, std::string_view text, double width);
/// Appends the letters of one line, centred on the arc's middle.
void setLine(std::vector<Letter>& letters, std::string_view text, const Type& type, const Arc& arc);

struct Ink {
  Colour colour;
  Colour halo{0, 0, 0, 0};
};
void paintLetters(RasterPainter& painter, std::span<const Letter> letters, Ink ink);
/// One level line. `at.y` is the middle of its capitals.
void paintLine(RasterPainter& painter, std::string_view text, const Type& type, Vec2 at, Align align,
               Colour colour);

}  // namespace mapgen::poster
