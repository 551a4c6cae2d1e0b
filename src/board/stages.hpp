#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "board/game.hpp"
#include "core/random.hpp"

namespace mapgen::board {

inline constexpr std::array<std::string_view, 3> kStageNames{"shape", "tiles", "fairness"};

/// Stage 1: the fields, with the centre tile, barriers and capitals on them. Throws RuleError if none fit.
Board makeShape(const Game& game, Stream stream);

/// Stage 2: tiles from the pool, tokens and border pieces, in no order. Throws InputError if they do not fit.
Board dealTiles(const Game& game, Board board, Stream stream);

/// Stage 3: the same pieces, swapped to meet the hard rules, then the goals, then the scores.
Board balanceTiles(const Game& game, const Board& board, Stream stream);

/// The numbers of fields, among those that the shape may have, that the pool can fill. In rising order.
std::vector<int> fillableCounts(const Game& game);
/// The fewest steps between two capitals on the fixed layout.
int fixedSpacing(const Game& game);

/// Why the preset's own layout cannot be played, or why its modifiers cannot be met; empty if all is well.
std::string layoutProblem(const Game& game);
std::string modifierProblem(const Game& game);

/// One try at a freeform outline of open fields, cropped to them. Nothing if the holes did not fit or the
/// outline came out ragged.
std::optional<Board> growOutline(const Game& game, int fields, int holes, Stream stream);

}  // namespace mapgen::board
