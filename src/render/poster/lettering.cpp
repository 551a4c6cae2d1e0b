#include "render/poster/lettering.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include "core/math.hpp"
#include "core/text.hpp"

namespace mapgen::poster {
namespace {

constexpr double kTurnsPerRadian = 0.5 / std::numbers::pi;

/// Only text in Latin-1 is put in capitals. Any other stays as it was typed.
std::u32string charactersOf(std::string_view text, const Type& type) {
  std::u32string characters;
  for (std::size_t position = 0; position < text.size();) characters += nextCodePoint(text, position);
  const auto lacksCapital = [](char32_t character) { return character >= U'\xff' || character == U'\xdf'; };
  if (!type.capitals || std::ranges::any_of(characters, lacksCapital)) return characters;
  for (char32_t& character : characters) {
    if ((character >= U'a' && character <= U'z') || (character >= U'\xe0' && character != U'\xf7'))
      character -= U'a' - U'A';
  }
  return characters;
}

/// The gap after a character, in ems.
double gapAfter(const std::u32string& characters, std::size_t index, const Type& type) {
  return index + 1 < characters.size()
             ? type.spacing + kerning(characters[index], characters[index + 1], type.face)
             : 0;
}

/// The direction in which points spread most, pointing right.
Vec2 longAxisOf(std::span<const Vec2> points, Vec2 mean) {
  double xx = 0;
  double yy = 0;
  double xy = 0;
  for (const Vec2 point : points) {
    xx += square(point.x - mean.x);
    yy += square(point.y - mean.y);
    xy += (point.x - mean.x) * (point.y - mean.y);
  }
  const double largest = (xx + yy) / 2 + std::sqrt(square((xx - yy) / 2) + square(xy));
  const Vec2 axis = xx >= yy ? Vec2{largest - yy, xy} : Vec2{xy, largest - xx};
  if (length(axis) < 1e-9) return {1, 0};
  return axis * ((axis.x > 0 ? 1 : -1) / length(axis));
}

}  // namespace

Vec2 Arc::headingAt(double along) const {
  const double turns = along * bend * kTurnsPerRadian;
  return bend == 0 ? heading : heading * cosTurns(turns) + normal() * sinTurns(turns);
}

Vec2 Arc::at(double along, double below) const {
  if (std::abs(bend * along) < 1e-3) return middle + heading * along + normal() * below;
  const Vec2 ahead = headingAt(along);
  return middle + normal() * (1 / bend) + Vec2{-ahead.y, ahead.x} * (below - 1 / bend);
}

FittedArc fitArc(std::span<const Vec2> points, double mostBend) {
  const auto count = static_cast<double>(points.size());
  Arc arc;
  for (const Vec2 point : points) arc.middle = arc.middle + point * (1 / count);
  arc.heading = longAxisOf(points, arc.middle);
  const auto inFrame = [&](Vec2 point) {
    return Vec2{dot(point - arc.middle, arc.heading), dot(point - arc.middle, arc.normal())};
  };

  // Least squares for a parabola, which is close to a circle over a label's length.
  double meanSquare = 0;
  for (const Vec2 point : points) meanSquare += square(inFrame(point).x) / count;
  double covariance = 0;
  double variance = 1e-9;
  for (const Vec2 point : points) {
    const Vec2 at = inFrame(point);
    covariance += at.y * (square(at.x) - meanSquare);
    variance += square(square(at.x) - meanSquare);
  }
  arc.bend = std::clamp(2 * covariance / variance, -mostBend, mostBend);
  arc = arc.lowered(-arc.bend / 2 * meanSquare);

  FittedArc result{arc};
  double first = 0;
  double last = 0;
  for (const Vec2 point : points) {
    const Vec2 at = inFrame(point);
    const double astray = at.y - arc.bend / 2 * square(at.x);
    result.above = std::max(result.above, -astray);
    result.below = std::max(result.below, astray);
    first = std::min(first, at.x);
    last = std::max(last, at.x);
  }
  result.length = last - first;
  return result;
}

Rect Letter::bounds() const {
  constexpr double kHalfHeight = 0.6;
  constexpr double kOverhang = 0.1;
  const double along = ((glyphAdvance(character, type.face) + type.spacing) / 2 + kOverhang) * type.size;
  const double across = kHalfHeight * type.size;
  const Vec2 half{std::abs(heading.x) * along + std::abs(heading.y) * across,
                  std::abs(heading.y) * along + std::abs(heading.x) * across};
  return Rect::around(centre, half);
}

double widthOf(std::string_view text, const Type& type) {
  const std::u32string characters = charactersOf(text, type);
  double ems = 0;
  for (std::size_t index = 0; index < characters.size(); ++index)
    ems += glyphAdvance(characters[index], type.face) + gapAfter(characters, index, type);
  return ems * type.size;
}

Type fitted(Type type, std::string_view text, double width) {
  type.size *= clamp01(width / std::max(widthOf(text, type), 1.0));
  return type;
}

void setLine(std::vector<Letter>& letters, std::string_view text, const Type& type, const Arc& arc) {
  const std::u32string characters = charactersOf(text, type);
  double pen = -widthOf(text, type) / 2;
  for (std::size_t index = 0; index < characters.size(); ++index) {
    const double advance = glyphAdvance(characters[index], type.face) * type.size;
    letters.push_back({characters[index], arc.at(pen + advance / 2), arc.headingAt(pen + advance / 2), type});
    pen += advance + gapAfter(characters, index, type) * type.size;
  }
}

void paintLetters(RasterPainter& painter, std::span<const Letter> letters, Ink ink) {
  struct Glyph {
    GlyphMask mask;
    int x;
    int y;
  };
  std::vector<Glyph> glyphs;
  for (const Letter& letter : letters) {
    const Type& type = letter.type;
    const Arc baseline = Arc{letter.centre, letter.heading}.lowered(kCapitalHeight / 2 * type.size);
    Vec2 pen = baseline.at(-glyphAdvance(letter.character, type.face) / 2 * type.size);
    // Level text is sharper on a whole row of pixels.
    if (letter.heading.y == 0) pen.y = std::round(pen.y);
    const int x = floorToInt(pen.x);
    const int y = floorToInt(pen.y);
    glyphs.push_back(
        {drawGlyph(letter.character, type.face, type.size, letter.heading, {pen.x - x, pen.y - y}), x, y});
    if (ink.halo.alpha == 0) continue;
    // A firm edge, within a fainter and wider one.
    const double radius = 0.75 * haloRadius(type.size);
    const GlyphMask halo = spreadGlyph(glyphs.back().mask, radius);
    painter.paintGlyph(spreadGlyph(halo, radius), x, y, withAlpha(ink.halo, ink.halo.alpha / 4));
    painter.paintGlyph(halo, x, y, ink.halo);
  }
  // Twice, which darkens the partly covered pixels that are all there is of a small letter's hairlines.
  for (const Glyph& glyph : glyphs) {
    painter.paintGlyph(glyph.mask, glyph.x, glyph.y, ink.colour);
    painter.paintGlyph(glyph.mask, glyph.x, glyph.y, withAlpha(ink.colour, ink.colour.alpha / 2));
  }
}

void paintLine(RasterPainter& painter, std::string_view text, const Type& type, Vec2 at, Align align,
               Colour colour) {
  std::vector<Letter> letters;
  setLine(letters, text, type, {at + Vec2{widthOf(text, type) * (1 - static_cast<int>(align)) / 2, 0}});
  paintLetters(painter, letters, {colour});
}

}  // namespace mapgen::poster
