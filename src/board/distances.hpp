#pragma once

#include <array>
#include <vector>

#include "board/game.hpp"
#include "geometry/paths.hpp"

namespace mapgen::board {

/// The fields of each of the game's links, followed by each pair of fields that a lane joins.
std::vector<std::vector<TileId>> linkedFields(const Game& game, const Board& board);
/// Steps on foot from one place, which may itself be blocked. kUnreached where no path leads.
PerTile<int> walkFrom(const Game& game, const Board& board, TileId start);
/// Into how many parts holes and blocking tiles cut the walkable fields.
int countParts(const Game& game, const Board& board);
/// The weights and paths that the fairness engine measures. An open field weighs nothing.
Ground groundOf(const Game& game, const Board& board);

/// How far each field is from the capitals and the centre. Only a tile that blocks or links changes it.
struct Distances {
  Distances(const Game& game, const Board& board);

  static constexpr int kNobody = -1;

  std::vector<TileId> capitals;
  std::vector<PerTile<int>> steps;  ///< by capital
  PerTile<int> exclusiveTo;         ///< a capital's index, or kNobody
  PerTile<Flag> contested;
  PerTile<Flag> farAway;
  /// The central field; of several, the one that holds the centre tile. None on a board without fields.
  TileId centre;
  PerTile<int> stepsFromCentre;

  int capitalCount() const { return static_cast<int>(capitals.size()); }
  /// kUnreached if it can walk to none.
  int nearestRival(int capital) const;
  /// The fewest steps between two capitals.
  int spacing() const;
};

// A lane tile cannot be entered. The lines on it join the fields at their ends, which are then neighbours.

/// The lines on a field, each as the two directions that it joins once the tile is turned. None if the field
/// holds no lane tile.
std::vector<std::array<int, 2>> laneLinesOn(const Game& game, const Board& board, TileId field);

/// Each pair of fields that a line joins across one or more lane tiles, once.
std::vector<std::array<TileId, 2>> laneEnds(const Game& game, const Board& board);

/// For each field, the fields that share a side with it or that a lane joins to it.
PerTile<std::vector<TileId>> adjacentFields(const Game& game, const Board& board);

}  // namespace mapgen::board
