#include "mapgen/core/colour.hpp"

#include <charconv>

#include "core/format.hpp"
#include "core/math.hpp"

namespace mapgen {

Colour blend(Colour from, Colour to, double share) {
  const auto channel = [amount = clamp01(share)](std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>(roundToInt(mix(a, b, amount)));
  };
  return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue),
          channel(from.alpha, to.alpha)};
}

std::string toHex(Colour colour) {
  return formatted("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

std::optional<Colour> parseColour(std::string_view text) {
  if (text.size() != 7 || text[0] != '#') return std::nullopt;
  std::uint32_t hex = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data() + 1, end, hex, 16).ptr != end) return std::nullopt;
  return rgb(hex);
}

}  // namespace mapgen
