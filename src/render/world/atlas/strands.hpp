#pragma once

#include <vector>

#include "render/world/atlas/block.hpp"

namespace mapgen::atlas {

/// A piece of ridge or river, in pixels. At each pixel it stands as high as the pixel is deep within its
/// reach.
struct Strand {
  Vec2 from;
  Vec2 to;
  double fromReach = 0;
  double toReach = 0;
  double steepness = 1;
  double rounding = 0;  ///< the width of a rounded crest; 0 for a sharp one
};

/// Each pixel's position within its block, pushed about by noise so that straight strands crinkle.
struct Warp {
  Plane x;
  Plane y;
};

/// Strands sorted by the blocks that they touch, with copies across the wrap.
class Strands {
 public:
  /// `slack` is the most that a Warp moves a pixel.
  Strands(const Canvas& canvas, double slack);

  void add(const Strand& strand);
  /// The highest strand at each pixel, and 0 beyond them all.
  void raise(Plane& plane, const Block& block, const Warp& warp) const;

 private:
  struct Piece {
    float x, y, alongX, alongY, reach, widening, steepness, rounding;
    int left, top, right, bottom;
  };

  void addCopy(const Strand& strand, Vec2 shift);

  Canvas canvas_;
  double slack_;
  std::vector<std::vector<Piece>> byBlock_;
};

}  // namespace mapgen::atlas
