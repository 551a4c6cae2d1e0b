#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "mapgen/core/image.hpp"
#include "mapgen/map/map.hpp"
#include "render/canvas/painter.hpp"
#include "render/canvas/palette.hpp"
#include "render/layout/view.hpp"

namespace mapgen {

inline constexpr int kDefaultPictureWidth = 1600;
inline constexpr int kLeastPictureWidth = 64;

/// Throws InputError unless the width is 0 (the default) or within the limits.
void checkPictureWidth(int width);
/// Throws InputError if a picture of this size would exceed the limits.
void checkPictureSize(double width, double height);
/// Such as "continents · seed 42 · 84×54 · 8 players".
std::string describeMap(const Map& map);
/// The smallest step of 1, 2 or 5 times a power of ten for which `step * scale` is at least `least`.
double roundStep(double least, double scale = 1);

struct LegendItem {
  std::string label;
  Colour colour;
  /// Draws the key within a square of `size` pixels, in place of a swatch of `colour`.
  std::function<void(Painter&, Vec2 centre, double size)> icon;
};
LegendItem lineItem(std::string label, Colour colour);
LegendItem casedLineItem(std::string label, Colour casing, Colour middle);

struct Caption {
  std::string title;
  std::string subtitle;
  std::vector<LegendItem> legend;
  std::optional<ColourScale> scale;
  Colour paper = kPaper;
  std::vector<LegendItem> notes;  ///< below the legend, in as many columns as their length allows
};

/// The layout of a picture: a title, the map, and a legend below it.
class PictureFrame {
 public:
  /// `bounds` are the map positions to show. `width` is the whole picture's in pixels; 0 gives 1600, or less
  /// where the map is so tall that the picture would be unwieldy. Throws InputError if the map's area is
  /// beyond the limits; the lettering shrinks where only that would be.
  PictureFrame(Caption caption, Rect bounds, int width = 0);

  int width() const { return width_; }
  int height() const { return height_; }
  const View& view() const { return view_; }
  /// The size of lettering and lines, as a multiple of that in a picture 1600 wide.
  double unit() const { return unit_; }

  /// The paper with the caption on it, to draw the map on.
  Image blank() const;

 private:
  friend struct FramedPicture;

  /// Returns the picture's height.
  double layOut(Rect bounds);
  double layOutNotes(double y);
  void drawCaption(Painter& painter) const;
  void drawScale(Painter& painter, const ColourScale& scale) const;

  Caption caption_;
  int width_ = 0;
  int height_ = 0;
  double unit_ = 1;
  double margin_ = 0;
  View view_;
  Vec2 subtitleAt_;
  Rect scaleBar_;
  std::vector<Vec2> keysAt_;  ///< of the legend, and then of the notes
};

/// A picture that is ready to be drawn in either format. It refers to its map, which must outlive it.
struct FramedPicture {
  PictureFrame frame;
  /// What this draws is clipped to the map's area and a narrow margin.
  std::function<void(Painter&, const PictureFrame&)> drawMap;

  Image image() const;
  std::string svg() const;
};

}  // namespace mapgen
