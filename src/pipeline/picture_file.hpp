#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "mapgen/pipeline/any_map.hpp"

namespace mapgen {

enum class PictureFormat : std::uint8_t { png, svg, html };
inline constexpr std::array<std::string_view, 3> kPictureFormatNames{"png", "svg", "html"};

/// The bytes of the file. Throws InputError.
std::string drawPictureFile(const Map& map, PictureFormat format, const PictureOptions& options,
                            FileSource& files);

}  // namespace mapgen
