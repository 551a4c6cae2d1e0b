#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace mapgen {

/// The brightness of each pixel, from 0 to 65535, of a file that decodeImage() has accepted, in its order.
std::vector<std::uint16_t> decodeGreys(std::string_view bytes, std::string_view source);

}  // namespace mapgen
