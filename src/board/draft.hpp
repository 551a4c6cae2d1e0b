#pragma once

#include <vector>

#include "board/term.hpp"

namespace mapgen::board {

struct Pick {
  int seat = 0;  ///< from 0
  TileId field;
  int corner = 0;  ///< of that field
  double amount = 0;
};

/// The opening of a rule between seats, in order of play: each seat in turn takes the best corner that is
/// left and beside no taken one, and each round turns back. Of equal corners, it takes the first in reading
/// order.
std::vector<Pick> playDraft(const BoardState& state, const Rule& rule);

}  // namespace mapgen::board
