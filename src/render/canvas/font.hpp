#pragma once

#include <cstdint>
#include <vector>

#include "mapgen/geometry/vec2.hpp"

// The embedded DejaVu fonts. Safe to call from any thread.
namespace mapgen {

/// The height of digits and capitals, in ems.
inline constexpr double kCapitalHeight = 0.729;

/// A glyph's coverage, placed relative to the pen on the baseline.
struct GlyphMask {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> coverage;
};

/// Posters use the last two. A character that those lack comes from the first.
enum class Face : std::uint8_t { sans, bold, serif, italic };
constexpr Face sansFace(bool bold) { return bold ? Face::bold : Face::sans; }

bool hasGlyph(char32_t character);
// Both are in ems.
double glyphAdvance(char32_t character, Face face);
double kerning(char32_t left, char32_t right, Face face);
/// A glyph whose baseline runs along the unit vector `heading`. `shift` is the pen's position within its
/// pixel.
GlyphMask drawGlyph(char32_t character, Face face, double size, Vec2 heading, Vec2 shift);

/// The mask spread by a radius, for a halo.
GlyphMask spreadGlyph(const GlyphMask& glyph, double radius);
/// How far a halo reaches beyond text of a size.
constexpr double haloRadius(double size) { return size < 40 ? 0.8 + size * 0.06 : 3.2; }

}  // namespace mapgen
