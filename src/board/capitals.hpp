#pragma once

#include <optional>
#include <vector>

#include "board/game.hpp"
#include "core/random.hpp"

namespace mapgen::board {

/// Capitals nearer than this would touch.
inline constexpr int kClosestSpacing = 2;

struct CapitalSpots {
  std::vector<TileId> spots;
  /// (largest - smallest) / mean of the capitals' values, if every open field weighed the same.
  double unevenness = 0;
  /// The largest room minus the smallest, in fields.
  double roomGap = 0;
};

/// The fewest steps between two capitals, made as large as it can be, on a board that has none yet. The
/// search is exhaustive up to a budget that only boards of well over 100 fields use up. 0 if they do not fit.
int widestSpacing(const Game& game, const Board& board);

/// Spots whose closest pair is exactly `spacing` steps apart, each with exclusive fields and as like the
/// others in reach and room as was found. With `tight`, every capital gets a rival that near if it can.
std::optional<CapitalSpots> placeCapitals(const Game& game, const Board& board, int spacing, bool tight,
                                          Stream stream);

}  // namespace mapgen::board
