#include <algorithm>
#include <string>
#include <vector>

#include "core/text.hpp"

namespace mapgen {
namespace {

/// How many letters must be added, dropped, replaced or swapped with the next one.
std::size_t editDistance(std::string_view from, std::string_view to) {
  const std::size_t columns = to.size() + 1;
  std::vector<std::size_t> table((from.size() + 1) * columns);
  const auto at = [&](std::size_t row, std::size_t column) -> std::size_t& {
    return table[row * columns + column];
  };
  for (std::size_t row = 0; row <= from.size(); ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      std::size_t& edits = at(row, column) = std::max(row, column);
      if (row == 0 || column == 0) continue;
      edits = std::min({at(row - 1, column) + 1, at(row, column - 1) + 1,
                        at(row - 1, column - 1) + (from[row - 1] == to[column - 1] ? 0 : 1)});
      if (row > 1 && column > 1 && from[row - 1] == to[column - 2] && from[row - 2] == to[column - 1])
        edits = std::min(edits, at(row - 2, column - 2) + 1);
    }
  }
  return table.back();
}

}  // namespace

std::optional<std::string_view> nearMiss(std::string_view given, std::span<const std::string_view> names) {
  constexpr std::size_t kLongestCompared = 64;
  constexpr std::size_t kLettersPerEdit = 4;
  constexpr std::size_t kShortestPrefix = 3;
  const std::string typed = lowerCase(given.substr(0, kLongestCompared));
  std::optional<std::string_view> best;
  std::size_t fewestEdits = 0;
  for (const std::string_view name : names) {
    const std::string known = lowerCase(name.substr(0, kLongestCompared));
    const std::size_t edits = editDistance(typed, known);
    const std::size_t shorter = std::min(typed.size(), known.size());
    const std::size_t longer = std::max(typed.size(), known.size());
    const bool mistyped = edits < longer && edits <= std::max<std::size_t>(1, longer / kLettersPerEdit);
    const bool prefix = shorter >= kShortestPrefix && (typed.starts_with(known) || known.starts_with(typed));
    if ((!mistyped && !prefix) || (best && edits >= fewestEdits)) continue;
    best = name;
    fewestEdits = edits;
  }
  return best;
}

}  // namespace mapgen
