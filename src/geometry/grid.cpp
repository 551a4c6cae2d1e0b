#include "mapgen/geometry/grid.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/format.hpp"
#include "core/math.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen {

namespace {

// Flat-top hexes are pointy-top ones with x and y exchanged.
Coord transposed(Coord at) { return {at.y, at.x}; }
Vec2 transposed(Vec2 at) { return {at.y, at.x}; }

Coord pointyHexAt(Vec2 position) {
  const int upperRow = floorToInt(position.y / kHexRowHeight - 0.5);
  const auto nearestIn = [position](int y) {
    const double shift = 0.5 * (y & 1);
    const int x = floorToInt(position.x - shift);
    return std::pair{x,
                     square(position.x - (x + 0.5 + shift)) + square(position.y - (y + 0.5) * kHexRowHeight)};
  };
  const auto [upper, toUpper] = nearestIn(upperRow);
  const auto [lower, toLower] = nearestIn(upperRow + 1);
  const int down = static_cast<int>(toLower < toUpper);
  return {upper + down * (lower - upper), upperRow + down};
}

/// A step between `iso` squares, counted in half columns and in rows.
Coord isoStep(Coord from, Coord offset) {
  return {(2 * from.x + (from.y & 1) + offset.x) >> 1, from.y + offset.y};
}

/// Along the two axes of the squares' sides, they form an ordinary grid.
Coord isoSquareAt(Vec2 position) {
  const double halves = position.x / kIsoRowHeight - 1;
  const double rows = position.y / kIsoRowHeight - 0.5;
  const int southEast = floorToInt((rows + halves + 1) / 2);
  const int southWest = floorToInt((rows - halves + 1) / 2);
  return isoStep({}, {southEast - southWest, southEast + southWest});
}

}  // namespace

Grid::Grid(Shape shape, int width, int height, Wrap wrap) : Grid(shape, width, height, wrap, Diagonals::no) {}

Grid::Grid(Shape shape, int width, int height, Wrap wrap, Diagonals diagonals)
    : shape_(shape),
      width_(width),
      height_(height),
      wrap_(wrap),
      diagonals_(isSquare(shape) ? diagonals : Diagonals::no) {
  if (width < 1 || height < 1 || width > limits::kMapSide || height > limits::kMapSide ||
      static_cast<std::int64_t>(width) * height > limits::kMapTiles) {
    refuse("a map of {}x{} is beyond the limits: 1 to {} tiles a side, and {} in all", width, height,
           limits::kMapSide, limits::kMapTiles);
  }
  if ((shape == Shape::hex || shape == Shape::iso) && wrap == Wrap::xy && height % 2 != 0) {
    refuse("an odd number of {} rows ({}) cannot wrap north to south; use an even height, or wrap x",
           kShapeNames[static_cast<int>(shape)], height);
  }
  if (shape == Shape::hexFlat && wrap != Wrap::none && width % 2 != 0) {
    refuse("an odd number of flat-top columns ({}) cannot wrap east to west; use an even width, or wrap none",
           width);
  }
  listNeighbours();
}

void Grid::listNeighbours() {
  stride_ = neighbourCount() + 1;
  auto table = std::make_shared<std::vector<TileId>>(static_cast<std::size_t>(tileCount()) * stride_);
  TileId* entry = table->data();
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x, entry += stride_) {
      // Away from the edges, a tile's neighbours lie as those of the tile two to its left do.
      if (x > 2 && x < width_ - 1) {
        const TileId* earlier = entry - std::size_t{2} * stride_;
        entry[0] = earlier[0];
        for (int slot = 1; slot <= earlier[0].index(); ++slot)
          entry[slot] = TileId(earlier[slot].index() + 2);
        continue;
      }
      int count = 0;
      for (int turn = 0; turn < neighbourCount(); ++turn) {
        const TileId next = at(stepFrom({x, y}, turn));
        if (next.valid()) entry[++count] = next;
      }
      entry[0] = TileId(count);
    }
  }
  neighbours_ = table->data();
  table_ = std::move(table);
}

Grid Grid::cutOut(Coord size) const {
  Grid part = *this;
  part.width_ = size.x;
  part.height_ = size.y;
  part.wrap_ = Wrap::none;
  part.listNeighbours();
  return part;
}

Grid Grid::with(Diagonals diagonals) const {
  Grid other = *this;
  if (isSquare(shape_) && std::exchange(other.diagonals_, diagonals) != diagonals) other.listNeighbours();
  return other;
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

Coord Grid::stepFrom(Coord from, int turn) const {
  static constexpr std::array<Coord, 8> kSquareSteps{
      {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
  static constexpr std::array<Axial, 6> kHexSteps{{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};
  static constexpr std::array<Coord, 8> kIsoSteps{
      {{1, 1}, {0, 2}, {-1, 1}, {-2, 0}, {-1, -1}, {0, -2}, {1, -1}, {2, 0}}};
  if (shape_ == Shape::iso) return isoStep(from, kIsoSteps[diagonals_ == Diagonals::yes ? turn : 2 * turn]);
  if (shape_ == Shape::square) {
    const Coord offset = kSquareSteps[diagonals_ == Diagonals::yes ? turn : 2 * turn];
    return {from.x + offset.x, from.y + offset.y};
  }
  const bool flat = shape_ == Shape::hexFlat;
  const Axial start = toAxial(flat ? transposed(from) : from);
  const Axial offset = kHexSteps[flat ? (7 - turn) % 6 : turn];
  const Coord to = toCoord({start.q + offset.q, start.r + offset.r});
  return flat ? transposed(to) : to;
}

TileId Grid::step(TileId tile, int direction) const {
  const int turn = diagonals_ == Diagonals::yes ? 2 * direction : direction;
  const std::span<const TileId> around = neighbours(tile);
  if (static_cast<int>(around.size()) == neighbourCount()) return around[turn];
  return at(stepFrom(coord(tile), turn));
}

Grid::Sides Grid::sides(TileId tile) const {
  Sides result;
  if (diagonals_ == Diagonals::no) {
    for (const TileId next : neighbours(tile)) result.tiles[result.count++] = next;
    return result;
  }
  for (int direction = 0; direction < directionCount(); ++direction) {
    if (const TileId next = step(tile, direction); next.valid()) result.tiles[result.count++] = next;
  }
  return result;
}

int Grid::directionTo(TileId from, TileId to) const {
  for (int direction = 0; direction < directionCount(); ++direction) {
    if (step(from, direction) == to) return direction;
  }
  return -1;
}

int Grid::distance(TileId from, TileId to) const {
  Coord a = coord(from);
  Coord b = coord(to);
  constexpr int kNoWrap = 4 * limits::kMapSide;
  Coord period{wrapsX() ? width_ : kNoWrap, wrapsY() ? height_ : kNoWrap};
  if (shape_ == Shape::hexFlat) {
    a = transposed(a);
    b = transposed(b);
    period = transposed(period);
  }
  const auto shortest = [](int span, int round) { return std::min(std::abs(span), round - std::abs(span)); };
  const int rows = shortest(a.y - b.y, period.y);
  if (shape_ == Shape::square) {
    const int columns = shortest(a.x - b.x, period.x);
    return diagonals_ == Diagonals::yes ? std::max(rows, columns) : rows + columns;
  }
  // Counted in half tiles, a step between rows of hexes also covers one unit sideways.
  const int halves = shortest(2 * (a.x - b.x) + (a.y & 1) - (b.y & 1), 2 * period.x);
  if (shape_ == Shape::iso)
    return diagonals_ == Diagonals::yes ? (rows + halves) / 2 : std::max(rows, halves);
  return rows + std::max(0, halves - rows) / 2;
}

std::vector<TileId> Grid::within(TileId centre, int radius) const {
  const bool flat = shape_ == Shape::hexFlat;
  const bool hex = !isSquare(shape_);
  const bool iso = shape_ == Shape::iso;
  const Coord middle = flat ? transposed(coord(centre)) : coord(centre);
  const int narrowing = hex ? 1 : diagonals_ == Diagonals::yes ? 0 : 2;  // tiles lost with each row
  std::vector<TileId> result;
  result.reserve(std::min(tileCount(), 1 + neighbourCount() / 2 * radius * (radius + 1)));
  for (int rows = -radius; rows <= radius; ++rows) {
    const int y = middle.y + rows;
    const int first = hex ? toCoord({toAxial(middle).q - radius - std::min(rows, 0), y}).x
                          : middle.x - radius + std::abs(rows) * narrowing / 2;
    const int count = 2 * radius + 1 - std::abs(rows) * narrowing;
    for (int x = first; x < first + count; ++x) {
      // On `iso` squares, these rows and columns run along the sides of the tiles.
      const TileId tile = at(iso    ? isoStep(middle, {x - middle.x - rows, x - middle.x + rows})
                             : flat ? Coord{y, x}
                                    : Coord{x, y});
      if (tile.valid()) result.push_back(tile);
    }
  }
  if ((wrapsX() && 2 * radius >= width_) || (wrapsY() && (iso ? 4 : 2) * radius >= height_)) {
    std::sort(result.begin(), result.end());
    result.erase(std::unique(result.begin(), result.end()), result.end());
  }
  return result;
}

Vec2 Grid::centre(Coord where) const {
  const double across = (shape_ == Shape::hex || shape_ == Shape::iso) && (where.y & 1) != 0 ? 1.0 : 0.5;
  const double down = shape_ == Shape::hexFlat && (where.x & 1) != 0 ? 1.0 : 0.5;
  return {(where.x + across) * columnWidth(), (where.y + down) * rowHeight()};
}

Vec2 Grid::corner(int index) const {
  constexpr double kThird = kHexRowHeight / 3;
  static constexpr std::array<Vec2, 6> kHex{
      {{0.5, -kThird}, {0.5, kThird}, {0, 2 * kThird}, {-0.5, kThird}, {-0.5, -kThird}, {0, -2 * kThird}}};
  static constexpr std::array<Vec2, 4> kSquare{{{0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}, {-0.5, -0.5}}};
  static constexpr std::array<Vec2, 4> kIso{
      {{kIsoRowHeight, 0}, {0, kIsoRowHeight}, {-kIsoRowHeight, 0}, {0, -kIsoRowHeight}}};
  if (shape_ == Shape::iso) return kIso[index % 4];
  if (shape_ == Shape::hexFlat) return transposed(kHex[(8 - index % 6) % 6]);
  return shape_ == Shape::hex ? kHex[index % 6] : kSquare[index % 4];
}

[[gnu::flatten]] TileId Grid::tileAt(Vec2 position) const {
  if (shape_ == Shape::square) return at({floorToInt(position.x), floorToInt(position.y)});
  if (shape_ == Shape::iso) return at(isoSquareAt(position));
  return at(shape_ == Shape::hex ? pointyHexAt(position) : transposed(pointyHexAt(transposed(position))));
}

}  // namespace mapgen
