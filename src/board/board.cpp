#include "board/board.hpp"

#include <cstdint>
#include <limits>

#include "geometry/paths.hpp"

namespace mapgen::board {

std::vector<TileId> Board::fields() const {
  return idsWhere(grid.tiles(), [&](TileId tile) { return isField(tile); });
}

std::vector<TileId> Board::holding(int type) const {
  return idsWhere(grid.tiles(), [&](TileId tile) { return tiles[tile] == type; });
}

std::vector<TileId> centralFields(const Board& board) {
  // In half tiles across and rows down, so that ties are exact.
  const bool hex = board.grid.shape() == Shape::hex;
  const auto position = [&](TileId tile) {
    const Coord at = board.grid.coord(tile);
    return Coord{2 * at.x + (hex ? at.y & 1 : 0), at.y};
  };
  const std::vector<TileId> fields = board.fields();
  const auto count = static_cast<std::int64_t>(fields.size());
  std::int64_t sumX = 0;
  std::int64_t sumY = 0;
  for (const TileId field : fields) {
    sumX += position(field).x;
    sumY += position(field).y;
  }
  std::vector<TileId> nearest;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  for (const TileId field : fields) {
    const std::int64_t across = position(field).x * count - sumX;
    const std::int64_t down = position(field).y * count - sumY;
    const std::int64_t distance = across * across + (hex ? 3 : 4) * down * down;
    if (distance < least) nearest.clear();
    if (distance > least) continue;
    least = distance;
    nearest.push_back(field);
  }
  return nearest;
}

Gaps findHoles(const Board& board) {
  const Grid& grid = board.grid;
  const auto gaps =
      findComponents<TileId>(grid, grid.tileCount(), [&](TileId tile) { return !board.isField(tile); });
  std::vector<Flag> enclosed(gaps.sizes.size(), 1);
  for (const TileId tile : grid.tiles()) {
    const bool atEdge = static_cast<int>(grid.neighbours(tile).size()) < grid.directionCount();
    if (atEdge && gaps.of[tile] >= 0) enclosed[gaps.of[tile]] = 0;
  }
  Gaps holes;
  holes.places =
      idsWhere(grid.tiles(), [&](TileId tile) { return gaps.of[tile] >= 0 && enclosed[gaps.of[tile]] != 0; });
  for (const Flag hole : enclosed) holes.count += hole;
  return holes;
}

}  // namespace mapgen::board
