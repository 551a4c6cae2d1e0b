#pragma once

#include <array>

#include "core/random.hpp"
#include "mapgen/geometry/grid.hpp"

// The atlas is shaded in small square blocks: their planes stay in the processor's cache, loops of a fixed
// length vectorise, blocks of open sea skip all work for land, and threads share the blocks freely.
namespace mapgen::atlas {

inline constexpr int kBlockSide = 64;
/// The outermost pixels of a block only serve to find slopes.
inline constexpr int kBlockStep = kBlockSide - 2;
inline constexpr int kBlockArea = kBlockSide * kBlockSide;

/// One number for each pixel of a block.
using Plane = std::array<float, kBlockArea>;

/// The picture's size and its relation to the map.
struct Canvas {
  int width = 0;
  int height = 0;
  double scale = 1;  ///< pixels a tile
  Vec2 period;       ///< of the map, in pixels
  bool wrapsX = false;
  bool wrapsY = false;
  /// The size of hills and of other texture, in pixels: a tile, or more where tiles are too small to show it.
  double grain = 1;
  Stream stream;
  /// A crop is a part of a larger picture. This is the pixel of that one at its top left corner.
  int left = 0;
  int top = 0;
  bool landInAlpha = false;  ///< a pixel's alpha is its share of dry land

  int blockColumns() const { return (width + kBlockStep - 1) / kBlockStep; }
  int blockRows() const { return (height + kBlockStep - 1) / kBlockStep; }
};

struct Block {
  int index = 0;
  int left = 0;  ///< the pixel of its planes' first number, in the picture of the whole map
  int top = 0;
};

}  // namespace mapgen::atlas
