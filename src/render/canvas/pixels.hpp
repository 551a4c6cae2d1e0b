#pragma once

#include <bit>
#include <cstring>

#include "mapgen/core/colour.hpp"
#include "render/canvas/lanes.hpp"

// The inner loops of drawing on an Image. A share runs from 0 to 256.
namespace mapgen::pixels {

static_assert(std::endian::native == std::endian::little && sizeof(Colour) == 4);

/// Blends two opaque colours.
[[gnu::always_inline]] inline Colour mixed(Colour below, Colour above, int share) {
  // Two channels at a time, each in 16 bits.
  constexpr std::uint32_t kEven = 0x00ff00ff;
  const auto top = std::bit_cast<std::uint32_t>(above);
  const auto bottom = std::bit_cast<std::uint32_t>(below);
  const std::uint32_t rest = 256 - share;
  const std::uint32_t even = (top & kEven) * share + (bottom & kEven) * rest + 0x00800080;
  const std::uint32_t odd = (top >> 8 & kEven) * share + (bottom >> 8 & kEven) * rest + 0x00800080;
  return std::bit_cast<Colour>((even >> 8 & kEven) | (odd & ~kEven) | 0xff000000);
}

/// Mixes a colour into four pixels, each by its own share. Returns false, and leaves them, unless all four
/// are opaque.
[[gnu::always_inline]] inline bool mixFour(Colour* first, Colour above, lanes::WholeLanes shares) {
  using Halves = std::uint16_t __attribute__((vector_size(16)));
  using Pairs = std::uint64_t __attribute__((vector_size(16)));
  Halves bottom;
  std::memcpy(&bottom, first, sizeof bottom);
  constexpr std::uint64_t kAlphas = 0xff000000ff000000;
  if ((std::bit_cast<Pairs>(bottom)[0] & std::bit_cast<Pairs>(bottom)[1] & kAlphas) != kAlphas) return false;
  const auto top =
      std::bit_cast<Halves>(lanes::WholeLanes{} + (std::bit_cast<std::int32_t>(above) | ~0xffffff));
  const auto share = std::bit_cast<Halves>(shares | shares << 16);
  const Halves even = (top & 255) * share + (bottom & 255) * (256 - share) + 128;
  const Halves odd = (top >> 8) * share + (bottom >> 8) * (256 - share) + 128;
  const Halves result = even >> 8 | (odd & 0xff00);
  std::memcpy(static_cast<void*>(first), &result, sizeof result);
  return true;
}

/// Several times as fast as std::fill_n, which stores a pixel at a time.
inline void fill(Colour* first, int count, Colour colour) {
  if (count < lanes::kLanes) {
    for (int index = 0; index < count; ++index) first[index] = colour;
    return;
  }
  const auto four = lanes::WholeLanes{} + std::bit_cast<std::int32_t>(colour);
  const int last = count - lanes::kLanes;
  for (int index = 0; index < last; index += lanes::kLanes) {
    std::memcpy(static_cast<void*>(first + index), &four, sizeof four);
  }
  std::memcpy(static_cast<void*>(first + last), &four, sizeof four);
}

}  // namespace mapgen::pixels
