#pragma once

#include <cstddef>
#include <vector>

#include "mapgen/core/colour.hpp"

namespace mapgen {

/// Pixels in rows from the top, with straight (not premultiplied) alpha.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<Colour> pixels;

  Image() = default;
  Image(int columns, int rows, Colour fill = {})
      : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows, fill) {}

  Colour& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  const Colour& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
};

}  // namespace mapgen
