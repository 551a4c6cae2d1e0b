#pragma once

#include <optional>
#include <string_view>

#include "core/text.hpp"
#include "mapgen/geometry/grid.hpp"

namespace mapgen {

/// Reads "X,Y". Either number may have spaces around it.
inline std::optional<Coord> parseCoord(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const std::optional<int> x = parseInteger<int>(trimmed(text.substr(0, comma)));
  const std::optional<int> y = parseInteger<int>(trimmed(text.substr(comma + 1)));
  return x && y ? std::optional(Coord{*x, *y}) : std::nullopt;
}

}  // namespace mapgen
