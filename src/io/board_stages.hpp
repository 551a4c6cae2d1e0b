#pragma once

#include <span>
#include <vector>

#include "board/game.hpp"
#include "core/json_view.hpp"

namespace mapgen {

/// The data of a board's stage file: the grid, the type ids, and the board after each stage so far. It
/// borrows the boards.
Json boardStagesToJson(const board::Game& game, std::span<const board::Board> boards);

/// The first `count` boards. Throws InputError unless each could have come from the one before it.
std::vector<board::Board> readBoardStages(const board::Game& game, const JsonView& data, int count);

}  // namespace mapgen
