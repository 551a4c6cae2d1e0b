#pragma once

#include <vector>

#include "mapgen/core/image.hpp"
#include "render/canvas/raster_painter.hpp"
#include "render/layout/frame.hpp"
#include "render/world/facts.hpp"

namespace mapgen::poster {

inline constexpr Colour kPosterPaper = rgb(0xf4ecd8);
inline constexpr Colour kPosterInk = rgb(0x2e241a);

/// A poster's key, in columns. Lengths are given in pixels, and `unit` is 1 on a poster 1600 wide.
class Key {
 public:
  explicit Key(double unit) : unit_(unit) {}

  void add(LegendItem item);
  /// A sample of each terrain, relief and feature in view, cut from the picture itself.
  void addGround(const WorldFacts& facts, const View& view, const Image& ground);

  double heightAt(double width) const;
  void draw(RasterPainter& painter, const Rect& area) const;

 private:
  struct Entry {
    LegendItem item;
    Image sample;
  };
  int rowsAt(double width) const;

  double unit_;
  std::vector<Entry> entries_;
};

}  // namespace mapgen::poster
