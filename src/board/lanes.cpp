#include <set>

#include "board/distances.hpp"
#include "core/ranges.hpp"

namespace mapgen::board {
namespace {

bool holdsLane(const Game& game, const Board& board, TileId tile) {
  return tile.valid() && board.tiles[tile] >= 0 && game.types[board.tiles[tile]].role == Role::lane;
}

/// The fields reached by leaving a field through one side and following the lines there. A line may fork
/// where two tiles meet, but never turns back within a tile.
std::vector<TileId> followLines(const Game& game, const Board& board, Side start) {
  std::vector<TileId> ends;
  std::vector<Side> exits{start};
  for (std::size_t next = 0; next < exits.size(); ++next) {
    const TileId tile = board.grid.step(exits[next].field, exits[next].direction);
    if (!holdsLane(game, board, tile)) {
      if (board.isField(tile)) ends.push_back(tile);
      continue;
    }
    const int entry = board.grid.opposite(exits[next].direction);
    for (const auto [one, other] : laneLinesOn(game, board, tile)) {
      const Side exit{tile, one == entry ? other : one};
      if ((one == entry || other == entry) && !contains(exits, exit)) exits.push_back(exit);
    }
  }
  return ends;
}

}  // namespace

std::vector<std::array<int, 2>> laneLinesOn(const Game& game, const Board& board, TileId field) {
  if (!holdsLane(game, board, field)) return {};
  const int top = topDirection(board.grid) + game.turnsAt(board.grid.coord(field));
  const int sides = board.grid.directionCount();
  const std::vector<int>& joined = game.types[board.tiles[field]].joins;
  std::vector<std::array<int, 2>> lines;
  for (std::size_t first = 0; first + 1 < joined.size(); first += 2)
    lines.push_back({(top + joined[first]) % sides, (top + joined[first + 1]) % sides});
  return lines;
}

std::vector<std::array<TileId, 2>> laneEnds(const Game& game, const Board& board) {
  std::set<std::array<TileId, 2>> pairs;
  for (const TileId lane : board.grid.tiles()) {
    if (!holdsLane(game, board, lane)) continue;
    for (const TileId field : board.grid.neighbours(lane)) {
      if (!board.isField(field) || holdsLane(game, board, field)) continue;
      for (const TileId end : followLines(game, board, {field, board.grid.directionTo(field, lane)})) {
        if (field < end) pairs.insert({field, end});
      }
    }
  }
  return {pairs.begin(), pairs.end()};
}

PerTile<std::vector<TileId>> adjacentFields(const Game& game, const Board& board) {
  PerTile<std::vector<TileId>> adjacent(board.grid.tileCount());
  for (const TileId field : board.fields()) {
    for (const TileId next : board.grid.neighbours(field)) {
      if (board.isField(next)) adjacent[field].push_back(next);
    }
  }
  for (const auto [one, other] : laneEnds(game, board)) {
    if (board.grid.directionTo(one, other) >= 0) continue;
    adjacent[one].push_back(other);
    adjacent[other].push_back(one);
  }
  return adjacent;
}

}  // namespace mapgen::board
