#pragma once

#include <optional>
#include <string_view>

#include "io/height_file.hpp"
#include "mapgen/core/image.hpp"

// TIFF and GeoTIFF, through libtiff. Both readers throw InputError, also in a build without that library.
namespace mapgen {

bool isTiff(std::string_view bytes);

Image decodeTiffImage(std::string_view bytes, std::string_view source);

/// The first band of a TIFF of numbers, or the colours of any other, and what its tags say about the ground.
HeightFile decodeTiffHeights(std::string_view bytes, std::string_view source);

}  // namespace mapgen
