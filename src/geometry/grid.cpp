#include "mapgen/geometry/grid.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/format.hpp"
#include "core/math.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen {

Grid::Grid(Shape shape, int width, int height, Wrap wrap)
    : shape_(shape), width_(width), height_(height), wrap_(wrap) {
  if (width < 1 || height < 1 || width > limits::kMapSide || height > limits::kMapSide ||
      static_cast<std::int64_t>(width) * height > limits::kMapTiles) {
    refuse("a map of {}x{} is beyond the limits: 1 to {} tiles a side, and {} in all", width, height,
           limits::kMapSide, limits::kMapTiles);
  }
  if (shape == Shape::hex && wrap == Wrap::xy && height % 2 != 0) {
    refuse("an odd number of hex rows ({}) cannot wrap north to south; use an even height, or wrap x",
           height);
  }
  auto table = std::make_shared<std::vector<Neighbours>>(tileCount());
  Neighbours* entry = table->data();
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x, ++entry) {
      for (int direction = 0; direction < directionCount(); ++direction) {
        const TileId next = at(stepFrom({x, y}, direction));
        if (next.valid()) entry->tiles[entry->count++] = next;
      }
    }
  }
  neighbours_ = table->data();
  table_ = std::move(table);
}

TileId Grid::at(Coord where) const {
  if (where.x < 0 || where.x >= width_) {
    if (!wrapsX()) return {};
    where.x = floorMod(where.x, width_);
  }
  if (where.y < 0 || where.y >= height_) {
    if (!wrapsY()) return {};
    where.y = floorMod(where.y, height_);
  }
  return TileId(where.y * width_ + where.x);
}

Coord Grid::stepFrom(Coord from, int direction) const {
  static constexpr std::array<Coord, 4> kSquareSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  static constexpr std::array<Axial, 6> kHexSteps{{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};
  if (shape_ == Shape::square)
    return {from.x + kSquareSteps[direction].x, from.y + kSquareSteps[direction].y};
  const Axial start = toAxial(from);
  return toCoord({start.q + kHexSteps[direction].q, start.r + kHexSteps[direction].r});
}

TileId Grid::step(TileId tile, int direction) const {
  const std::span<const TileId> around = neighbours(tile);
  if (static_cast<int>(around.size()) == directionCount()) return around[direction];
  return at(stepFrom(coord(tile), direction));
}

int Grid::directionTo(TileId from, TileId to) const {
  for (int direction = 0; direction < directionCount(); ++direction) {
    if (step(from, direction) == to) return direction;
  }
  return -1;
}

int Grid::distance(TileId from, TileId to) const {
  const Coord a = coord(from);
  const Coord b = coord(to);
  int rows = std::abs(a.y - b.y);
  if (wrapsY()) rows = std::min(rows, height_ - rows);
  // Counted in half tiles, a step between rows of hexes also covers one unit sideways.
  const bool hex = shape_ == Shape::hex;
  int halves = std::abs(2 * (a.x - b.x) + (hex ? (a.y & 1) - (b.y & 1) : 0));
  if (wrapsX()) halves = std::min(halves, 2 * width_ - halves);
  return rows + (hex ? std::max(0, halves - rows) : halves) / 2;
}

std::vector<TileId> Grid::within(TileId centre, int radius) const {
  const Coord middle = coord(centre);
  const bool hex = shape_ == Shape::hex;
  std::vector<TileId> result;
  result.reserve(std::min(tileCount(), 1 + 3 * radius * (radius + 1)));
  for (int rows = -radius; rows <= radius; ++rows) {
    const int y = middle.y + rows;
    const int first = hex ? toCoord({toAxial(middle).q - radius - std::min(rows, 0), y}).x
                          : middle.x - radius + std::abs(rows);
    const int count = 2 * radius + 1 - std::abs(rows) * (hex ? 1 : 2);
    for (int x = first; x < first + count; ++x) {
      if (const TileId tile = at({x, y}); tile.valid()) result.push_back(tile);
    }
  }
  if ((wrapsX() && 2 * radius >= width_) || (wrapsY() && 2 * radius >= height_)) {
    std::sort(result.begin(), result.end());
    result.erase(std::unique(result.begin(), result.end()), result.end());
  }
  return result;
}

Vec2 Grid::centre(TileId tile) const {
  const Coord where = coord(tile);
  const double shift = shape_ == Shape::hex && (where.y & 1) != 0 ? 1.0 : 0.5;
  return {where.x + shift, (where.y + 0.5) * rowHeight()};
}

Vec2 Grid::corner(int index) const {
  constexpr double kThird = kHexRowHeight / 3;
  static constexpr std::array<Vec2, 6> kHex{
      {{0.5, -kThird}, {0.5, kThird}, {0, 2 * kThird}, {-0.5, kThird}, {-0.5, -kThird}, {0, -2 * kThird}}};
  static constexpr std::array<Vec2, 4> kSquare{{{0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}, {-0.5, -0.5}}};
  return shape_ == Shape::hex ? kHex[index % 6] : kSquare[index % 4];
}

TileId Grid::tileAt(Vec2 position) const {
  if (shape_ == Shape::square) return at({floorToInt(position.x), floorToInt(position.y)});
  const int upperRow = floorToInt(position.y / kHexRowHeight - 0.5);
  Coord best;
  double bestDistance = 4;
  for (const int y : {upperRow, upperRow + 1}) {
    const double shift = (y & 1) != 0 ? 0.5 : 0.0;
    const int x = floorToInt(position.x - shift);
    const double distance =
        square(position.x - (x + 0.5 + shift)) + square(position.y - (y + 0.5) * kHexRowHeight);
    if (distance < bestDistance) {
      bestDistance = distance;
      best = {x, y};
    }
  }
  return at(best);
}

}  // namespace mapgen
