#pragma once

#include <optional>

#include "board/game.hpp"
#include "core/random.hpp"

namespace mapgen::board {

/// One try at a freeform outline of open fields, cropped to them. Nothing if the holes did not fit or the
/// outline came out ragged.
std::optional<Board> growOutline(const Game& game, int fields, int holes, Stream stream);

}  // namespace mapgen::board
