#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mapgen {

enum class Framing : std::uint8_t { zlib, gzip };

/// Compresses at the quickest level; higher ones take twice as long to save a twentieth.
std::string deflated(std::string_view bytes, Framing framing);

}  // namespace mapgen
