#pragma once

#include <array>
#include <vector>

#include "board/game.hpp"

// A lane tile cannot be entered. The lines on it join the fields at their ends, which are then neighbours.
namespace mapgen::board {

/// The lines on a field, each as the two directions that it joins once the tile is turned. None if the field
/// holds no lane tile.
std::vector<std::array<int, 2>> laneLinesOn(const Game& game, const Board& board, TileId field);

/// Each pair of fields that a line joins across one or more lane tiles, once.
std::vector<std::array<TileId, 2>> laneEnds(const Game& game, const Board& board);

/// For each field, the fields that share a side with it or that a lane joins to it.
PerTile<std::vector<TileId>> adjacentFields(const Game& game, const Board& board);

}  // namespace mapgen::board
