#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace mapgen {

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;
  bool operator==(const Colour&) const = default;
};

constexpr Colour rgb(std::uint32_t hex, std::uint8_t alpha = 255) {
  return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
          static_cast<std::uint8_t>(hex), alpha};
}

/// `from` at 0 and `to` at 1; the share is clamped.
Colour blend(Colour from, Colour to, double share);

/// "#rrggbb", without the alpha.
std::string toHex(Colour colour);
std::optional<Colour> parseColour(std::string_view text);

}  // namespace mapgen
