#pragma once

#include <string>

#include "mapgen/core/image.hpp"

namespace mapgen {

/// A PNG with a palette of 256 colours, for an opaque picture that is mostly flat colour. It is about a third
/// of the size of encodePng's, since the blends at the edges of shapes are rounded.
std::string encodePalettePng(const Image& image);

}  // namespace mapgen
