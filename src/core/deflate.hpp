#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mapgen {

enum class Framing : std::uint8_t { zlib, gzip };

/// Compresses at the quickest level; higher ones take twice as long to save a twentieth.
std::string deflated(std::string_view bytes, Framing framing);

/// What comes again in a picture's rows: only the byte before, or also edges and symbols.
enum class Repeats : std::uint8_t { runs, shapes };

/// Compresses a picture's rows of `stride` bytes as a zlib stream. It is several times as quick as
/// deflated(), since it looks for matches only where a run ends.
std::string deflatedRows(std::string_view rows, std::size_t stride, Repeats repeats);

}  // namespace mapgen
