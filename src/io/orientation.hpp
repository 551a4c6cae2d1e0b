#pragma once

#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

namespace mapgen {

/// How a camera says that its picture is to be turned, in the Exif tag of a JPEG or a PNG.
struct Orientation {
  bool transposed = false;
  bool fromRight = false;  ///< of the stored picture
  bool fromBottom = false;

  /// Rearranges rows of pixels to be upright, and swaps the sides if it must.
  template <class Pixel>
  void apply(int& width, int& height, std::vector<Pixel>& pixels) const {
    if (!transposed && !fromRight && !fromBottom) return;
    std::vector<Pixel> upright(pixels.size());
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const std::size_t column = fromRight ? width - 1 - x : x;
        const std::size_t row = fromBottom ? height - 1 - y : y;
        upright[transposed ? column * height + row : row * width + column] =
            pixels[static_cast<std::size_t>(y) * width + x];
      }
    }
    pixels = std::move(upright);
    if (transposed) std::swap(width, height);
  }
};

/// From the value of the tag, 1 to 8, which TIFF and Exif share. Any other value is upright.
Orientation orientationOfTag(int value);

/// Upright where the tag is missing or damaged, as in any viewer.
Orientation orientationOf(std::string_view file);

}  // namespace mapgen
