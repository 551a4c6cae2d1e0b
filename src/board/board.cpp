#include "board/board.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <map>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "geometry/paths.hpp"

namespace mapgen::board {
namespace {

int turned(const Grid& grid, int direction, int turns) {
  return floorMod(direction + turns, grid.directionCount());
}

/// In half tiles across and rows down, so that ties are exact. Flat-top hexes have their axes exchanged.
Coord exactPosition(const Grid& grid, TileId tile) {
  Coord at = grid.coord(tile);
  if (grid.shape() == Shape::hexFlat) std::swap(at.x, at.y);
  return {2 * at.x + (grid.shape() != Shape::square ? at.y & 1 : 0), at.y};
}

/// The next side clockwise along the board's edge.
Side nextAlongEdge(const Board& board, Side side) {
  const Grid& grid = board.grid;
  const TileId ahead = grid.step(side.field, turned(grid, side.direction, 1));
  if (!board.isField(ahead)) return {side.field, turned(grid, side.direction, 1)};
  const TileId outward = grid.shape() == Shape::square ? grid.step(ahead, side.direction) : ahead;
  return board.isField(outward) ? Side{outward, turned(grid, side.direction, -1)}
                                : Side{ahead, side.direction};
}

}  // namespace

std::string Board::placeOf(TileId tile) const {
  return formatted("{},{}", grid.coord(tile).x, grid.coord(tile).y);
}

std::vector<TileId> Board::fields() const {
  return idsWhere(grid.tiles(), [&](TileId tile) { return isField(tile); });
}

std::vector<TileId> Board::holding(int type) const {
  return idsWhere(grid.tiles(), [&](TileId tile) { return tiles[tile] == type; });
}

void sortClockwise(const Grid& grid, TileId centre, std::vector<TileId>& fields) {
  const auto offset = [&](TileId field) {
    const Coord at = exactPosition(grid, field);
    const Coord origin = exactPosition(grid, centre);
    const Coord off{at.x - origin.x, at.y - origin.y};
    return grid.shape() == Shape::hexFlat ? Coord{off.y, off.x} : off;
  };
  // The centre itself comes first, then the eastern half with due north, then the western half.
  const auto half = [](Coord off) {
    return off == Coord{} ? 0 : off.x > 0 || (off.x == 0 && off.y < 0) ? 1 : 2;
  };
  std::ranges::stable_sort(fields, [&](TileId first, TileId second) {
    const Coord a = offset(first);
    const Coord b = offset(second);
    return half(a) != half(b) ? half(a) < half(b) : a.x * b.y > a.y * b.x;
  });
}

std::vector<TileId> centralFields(const Board& board) {
  const bool hex = board.grid.shape() != Shape::square;
  const auto position = [&](TileId tile) { return exactPosition(board.grid, tile); };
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
  const auto gaps = findComponents(grid, [&](TileId tile) { return !board.isField(tile); });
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

std::vector<Side> borderSlots(const Board& board, int count) {
  const std::vector<TileId> fields = board.fields();
  if (fields.empty()) return {};
  std::vector<Side> edge;
  for (Side side{fields.front(), topDirection(board.grid)}; edge.empty() || side != edge.front();
       side = nextAlongEdge(board, side))
    edge.push_back(side);
  const auto length = static_cast<int>(edge.size());
  std::vector<Side> slots;
  for (int slot = 0; slot < count && count <= length; ++slot)
    slots.push_back(edge[(2 * slot * length + count) / (2 * count)]);
  return slots;
}

std::vector<TileId> fieldsAlong(const Board& board, Side side) {
  std::vector<TileId> fields{side.field};
  for (const int turns : {-1, 1}) {
    const TileId next = board.grid.step(side.field, turned(board.grid, side.direction, turns));
    if (!next.valid()) continue;
    fields.push_back(next);
    if (board.grid.shape() == Shape::square) fields.push_back(board.grid.step(next, side.direction));
  }
  std::erase_if(fields, [&](TileId tile) { return !board.isField(tile); });
  return fields;
}

std::vector<Corner> cornersOf(const Board& board) {
  const Grid& grid = board.grid;
  // A corner is known by its position in hundredths of a tile, the row first.
  const auto keyOf = [&](TileId field, int index) {
    const Vec2 at = grid.centre(field) + grid.corner(index % grid.directionCount());
    return std::pair(roundToInt(at.y * 100), roundToInt(at.x * 100));
  };
  const std::vector<TileId> fields = board.fields();
  std::map<std::pair<int, int>, int> numbers;
  for (const TileId field : fields) {
    for (int index = 0; index < grid.directionCount(); ++index) numbers[keyOf(field, index)] = 0;
  }
  int count = 0;
  for (auto& entry : numbers) entry.second = count++;
  std::vector<Corner> corners(count);
  for (const TileId field : fields) {
    for (int index = 0; index < grid.directionCount(); ++index) {
      const int own = numbers[keyOf(field, index)];
      const int next = numbers[keyOf(field, index + 1)];
      Corner& corner = corners[own];
      if (corner.fields.empty()) corner.index = index;
      corner.fields.push_back(field);
      if (contains(corner.neighbours, next)) continue;
      corner.neighbours.push_back(next);
      corners[next].neighbours.push_back(own);
    }
  }
  return corners;
}

}  // namespace mapgen::board
