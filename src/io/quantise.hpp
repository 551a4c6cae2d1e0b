#pragma once

#include <cstdint>
#include <vector>

#include "mapgen/core/image.hpp"

namespace mapgen {

struct IndexedImage {
  std::vector<Colour> palette;  ///< at most 256
  std::vector<std::uint8_t> indexes;
};

/// Reduces an opaque picture to a palette by median cut, without dithering. The same picture gives the same
/// result on every machine.
IndexedImage quantise(const Image& image);

}  // namespace mapgen
