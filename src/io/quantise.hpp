#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "mapgen/core/image.hpp"

namespace mapgen {

/// Reduces an opaque picture to a palette by median cut, without dithering. The same picture gives the same
/// result on every machine.
class Quantiser {
 public:
  explicit Quantiser(const Image& image);

  const std::vector<Colour>& palette() const { return palette_; }
  /// Writes each pixel's place in the palette.
  void writeIndexes(std::span<const Colour> row, std::uint8_t* indexes);

 private:
  std::vector<Colour> palette_;
  std::vector<std::uint8_t> indexOfKey_;
};

}  // namespace mapgen
