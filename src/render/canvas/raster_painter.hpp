#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "mapgen/core/image.hpp"
#include "render/canvas/font.hpp"
#include "render/canvas/painter.hpp"

namespace mapgen {

/// Several times as fast as Image's own constructor, which stores a pixel at a time.
Image plainImage(int width, int height, Colour colour);

/// Anti-aliased drawing onto an Image, which must outlive it.
class RasterPainter final : public Painter {
 public:
  explicit RasterPainter(Image& image);

  void polygon(Points points, Colour colour) override;
  void polyline(Points points, Stroke stroke) override;
  void outline(Points points, Stroke stroke) override;
  void circle(Vec2 centre, double radius, Colour colour) override;
  void ring(Vec2 centre, double radius, Stroke stroke) override;
  void rectangle(Rect area, Colour colour) override;
  void text(Vec2 at, std::string_view text, const TextStyle& style) override;
  void clip(std::optional<Rect> area) override;
  void stamp(const std::string& key, Vec2 at, double reach, const Drawing& drawing) override;
  Image* raster() override { return &image_; }

  /// Lays another image over this one, with its corner at a pixel.
  void paste(const Image& source, int left, int top);
  /// Paints a glyph with the left end of its baseline at a pixel.
  void paintGlyph(const GlyphMask& glyph, int x, int y, Colour colour);

 private:
  /// Whole pixels, the ends excluded.
  struct Box {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
    bool empty() const { return left >= right || top >= bottom; }
  };
  struct Run {
    int y;
    int left;
    int right;
  };
  struct Stamp {
    Image sprite;
    std::vector<Run> runs;  ///< the part of each row that is not clear
  };

  Box visible(Vec2 low, Vec2 high) const;
  void addSide(Vec2 from, Vec2 to, const Box& box);
  template <class Visit>
  void visitSegment(Vec2 from, Vec2 to, double width, Visit visit);
  void paintSegment(Vec2 from, Vec2 to, Stroke stroke);
  void markSegment(Vec2 from, Vec2 to, double width);
  void paintMarks(Colour colour);
  void paintBand(Vec2 centre, double inner, double outer, Colour colour);
  void pasteRun(const Image& source, Run run, int left, int top);

  Image& image_;
  Box clip_;
  std::vector<float> areas_;         ///< the signed area by pixel of the current polygon; zero between calls
  std::vector<std::uint8_t> marks_;  ///< the coverage by pixel of the current stroke; zero between calls
  std::vector<Run> marked_;
  std::map<std::tuple<char32_t, bool, double, int, bool>, GlyphMask> glyphs_;
  std::map<std::string, Stamp> stamps_;
};

}  // namespace mapgen
