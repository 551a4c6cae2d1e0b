#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "core/format.hpp"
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

/// Reads "X,Y,WIDTHxHEIGHT", which was given with a flag. Throws InputError for anything else.
template <class Integer>
std::array<Integer, 4> parseRectangle(std::string_view text, std::string_view flag,
                                      std::string_view example) {
  const std::string lower = lowerCase(text);
  const std::vector<std::string_view> parts = split(lower, ',');
  const std::vector<std::string_view> size = split(parts.size() == 3 ? parts[2] : "", 'x');
  std::array<Integer, 4> numbers{};
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    const std::optional<Integer> number =
        size.size() == 2 ? parseInteger<Integer>(trimmed(index < 2 ? parts[index] : size[index - 2]))
                         : std::nullopt;
    if (!number)
      refuse("{} {}: expected X,Y,WIDTHxHEIGHT in whole tiles, such as {}", flag, inQuotes(text), example);
    numbers[index] = *number;
  }
  return numbers;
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
