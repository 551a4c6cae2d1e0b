#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "mapgen/core/image.hpp"

namespace mapgen {

/// The bytes of a PNG file: RGB if every pixel is opaque, and RGBA otherwise.
std::string encodePng(const Image& image);

/// A 16-bit grey PNG of width x height values, in rows from the top.
std::string encodeGreyPng16(int width, int height, std::span<const std::uint16_t> values);

/// Reads a PNG (grey, colour, palette, alpha, 1 to 16 bits), JPEG, BMP or GIF file's bytes. `source` names
/// it in errors. Throws InputError for damage, and beyond the limits on pictures.
Image decodeImage(std::string_view bytes, std::string_view source);

}  // namespace mapgen
