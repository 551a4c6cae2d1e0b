#pragma once

#include <array>
#include <optional>
#include <span>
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

/// The names of the directions out of a tile: first its sides, and then on squares its corners.
inline std::span<const std::string_view> compassOf(const Grid& grid) {
  static constexpr std::array<std::string_view, 6> kPointy{"E", "SE", "SW", "W", "NW", "NE"};
  static constexpr std::array<std::string_view, 6> kFlat{"SE", "S", "SW", "NW", "N", "NE"};
  static constexpr std::array<std::string_view, 8> kSquare{"E", "S", "W", "N", "NE", "SE", "SW", "NW"};
  static constexpr std::array<std::string_view, 8> kIso{"SE", "SW", "NW", "NE", "E", "S", "W", "N"};
  if (isSquare(grid.shape())) return grid.shape() == Shape::iso ? kIso : kSquare;
  return grid.shape() == Shape::hex ? kPointy : kFlat;
}

}  // namespace mapgen
