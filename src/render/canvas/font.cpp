#include "render/canvas/font.hpp"

#include <stb_truetype.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "core/embedded.hpp"
#include "core/math.hpp"
#include "render/canvas/painter.hpp"

namespace mapgen {
namespace {

stbtt_fontinfo loadFace(std::string_view name) {
  const std::optional<std::string_view> bytes = findEmbedded(name);
  stbtt_fontinfo face{};
  if (!bytes || stbtt_InitFont(&face, reinterpret_cast<const unsigned char*>(bytes->data()), 0) == 0) {
    throw std::logic_error("the embedded font cannot be read");
  }
  return face;
}

int printable(char32_t character) { return character < U' ' ? ' ' : static_cast<int>(character); }

const stbtt_fontinfo* fontFor(char32_t character, Face face) {
  static const std::array<stbtt_fontinfo, 4> fonts{
      loadFace("DejaVuSans.ttf"), loadFace("DejaVuSans-Bold.ttf"), loadFace("DejaVuSerif.ttf"),
      loadFace("DejaVuSerif-Italic.ttf")};
  const stbtt_fontinfo* font = &fonts[static_cast<int>(face)];
  return face < Face::serif || stbtt_FindGlyphIndex(font, printable(character)) != 0 ? font : fonts.data();
}

}  // namespace

bool hasGlyph(char32_t character) {
  return stbtt_FindGlyphIndex(fontFor(character, Face::sans), printable(character)) != 0 &&
         stbtt_FindGlyphIndex(fontFor(character, Face::bold), printable(character)) != 0;
}

double glyphAdvance(char32_t character, Face face) {
  const stbtt_fontinfo* font = fontFor(character, face);
  int advance = 0;
  stbtt_GetCodepointHMetrics(font, printable(character), &advance, nullptr);
  return advance * static_cast<double>(stbtt_ScaleForMappingEmToPixels(font, 1));
}

double kerning(char32_t left, char32_t right, Face face) {
  const stbtt_fontinfo* font = fontFor(left, face);
  return stbtt_GetCodepointKernAdvance(font, printable(left), printable(right)) *
         static_cast<double>(stbtt_ScaleForMappingEmToPixels(font, 1));
}

GlyphMask drawGlyph(char32_t character, Face face, double size, Vec2 heading, Vec2 shift) {
  const stbtt_fontinfo* font = fontFor(character, face);
  const float scale = stbtt_ScaleForMappingEmToPixels(font, static_cast<float>(size));
  stbtt_vertex* shape = nullptr;
  const int count = stbtt_GetCodepointShape(font, printable(character), &shape);
  std::vector<stbtt_vertex> outline(shape, shape + count);
  stbtt_FreeShape(font, shape);
  if (outline.empty()) return {};
  PointBounds bounds;
  // A font's y runs upward.
  const auto turn = [&](stbtt_vertex_type& x, stbtt_vertex_type& y) {
    const Vec2 turned = heading * x + Vec2{heading.y, -heading.x} * y;
    x = static_cast<stbtt_vertex_type>(roundToInt(turned.x));
    y = static_cast<stbtt_vertex_type>(roundToInt(-turned.y));
    bounds.add(turned * scale + shift);
  };
  for (stbtt_vertex& vertex : outline) {
    turn(vertex.x, vertex.y);
    if (vertex.type == STBTT_vcurve) turn(vertex.cx, vertex.cy);
  }
  const auto [low, high] = bounds;
  const int slack = 1 + floorToInt(scale);
  GlyphMask mask{floorToInt(low.x) - slack, floorToInt(low.y) - slack, 0, 0, {}};
  mask.width = floorToInt(high.x) + 1 + slack - mask.left;
  mask.height = floorToInt(high.y) + 1 + slack - mask.top;
  mask.coverage.resize(static_cast<std::size_t>(mask.width) * mask.height);
  stbtt__bitmap bitmap{mask.width, mask.height, mask.width, mask.coverage.data()};
  constexpr float kFlatnessPixels = 0.2F;
  stbtt_Rasterize(&bitmap, kFlatnessPixels, outline.data(), count, scale, scale, static_cast<float>(shift.x),
                  static_cast<float>(shift.y), mask.left, mask.top, 1, nullptr);
  return mask;
}

GlyphMask spreadGlyph(const GlyphMask& glyph, double radius) {
  const int reach = floorToInt(radius) + 1;
  GlyphMask halo{
      glyph.left - reach, glyph.top - reach, glyph.width + 2 * reach, glyph.height + 2 * reach, {}};
  halo.coverage.resize(static_cast<std::size_t>(halo.width) * halo.height);
  for (int down = 0; down <= 2 * reach; ++down) {
    for (int across = 0; across <= 2 * reach; ++across) {
      const double distance = std::sqrt(square(down - reach) + square(across - reach));
      const int strength = roundToInt(256 * clamp01(radius + 0.8 - distance));
      for (int y = 0; y < glyph.height && strength > 0; ++y) {
        for (int x = 0; x < glyph.width; ++x) {
          std::uint8_t& target = halo.coverage[(y + down) * halo.width + x + across];
          target = std::max(target,
                            static_cast<std::uint8_t>(glyph.coverage[y * glyph.width + x] * strength >> 8));
        }
      }
    }
  }
  return halo;
}

}  // namespace mapgen
