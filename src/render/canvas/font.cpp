#include "render/canvas/font.hpp"

#include <stb_truetype.h>

#include <array>
#include <stdexcept>

#include "core/embedded.hpp"
#include "core/math.hpp"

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

const stbtt_fontinfo* fontFace(bool bold) {
  static const std::array<stbtt_fontinfo, 2> faces{loadFace("DejaVuSans.ttf"),
                                                   loadFace("DejaVuSans-Bold.ttf")};
  return &faces[bold ? 1 : 0];
}

int printable(char32_t character) { return character < U' ' ? ' ' : static_cast<int>(character); }

}  // namespace

bool hasGlyph(char32_t character) {
  return stbtt_FindGlyphIndex(fontFace(false), printable(character)) != 0 &&
         stbtt_FindGlyphIndex(fontFace(true), printable(character)) != 0;
}

double glyphAdvance(char32_t character, bool bold) {
  int advance = 0;
  stbtt_GetCodepointHMetrics(fontFace(bold), printable(character), &advance, nullptr);
  return advance * static_cast<double>(stbtt_ScaleForMappingEmToPixels(fontFace(bold), 1));
}

GlyphMask drawGlyph(char32_t character, bool bold, double size, double shift) {
  const stbtt_fontinfo* face = fontFace(bold);
  const float scale = stbtt_ScaleForMappingEmToPixels(face, static_cast<float>(size));
  const int glyph = stbtt_FindGlyphIndex(face, printable(character));
  GlyphMask mask;
  int right = 0;
  int bottom = 0;
  stbtt_GetGlyphBitmapBoxSubpixel(face, glyph, scale, scale, static_cast<float>(shift), 0, &mask.left,
                                  &mask.top, &right, &bottom);
  mask.width = right - mask.left;
  mask.height = bottom - mask.top;
  mask.coverage.resize(static_cast<std::size_t>(mask.width) * mask.height);
  if (!mask.coverage.empty()) {
    stbtt_MakeGlyphBitmapSubpixel(face, mask.coverage.data(), mask.width, mask.height, mask.width, scale,
                                  scale, static_cast<float>(shift), 0, glyph);
  }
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
