#pragma once

#include <string>

#include "mapgen/core/image.hpp"

namespace mapgen {

/// A PNG with a palette of up to 256 colours, for an opaque picture that is mostly flat colour. It is about a
/// third of the size of encodePng's, since the blends at the edges of shapes are rounded.
std::string encodePalettePng(const Image& image);

/// The most that encodeRoundedPng changes a pixel's red, green or blue, of 255.
inline constexpr int kPngRounding = 2;

/// A PNG for an opaque picture with texture all over, where a palette would show as bands. It is about half
/// of the size of encodePng's.
std::string encodeRoundedPng(const Image& image);

}  // namespace mapgen
