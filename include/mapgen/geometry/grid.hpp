#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "mapgen/core/id.hpp"
#include "mapgen/geometry/vec2.hpp"

namespace mapgen {

using TileId = Id<struct TileTag>;
template <class T>
using PerTile = IdVector<TileId, T>;

/// `hex` is pointy-top, with odd rows shifted right. `hexFlat` is flat-top, with odd columns shifted down.
/// `iso` is squares that stand on a corner, with odd rows shifted right.
enum class Shape : std::uint8_t { hex, square, hexFlat, iso };
inline constexpr std::array<std::string_view, 4> kShapeNames{"hex", "square", "hex-flat", "iso"};
constexpr bool isSquare(Shape shape) { return shape == Shape::square || shape == Shape::iso; }

/// Whether a step between squares may be diagonal.
enum class Diagonals : std::uint8_t { no, yes };

enum class Wrap : std::uint8_t { none, x, xy };
inline constexpr std::array<std::string_view, 3> kWrapNames{"none", "x", "xy"};

/// Column and row.
struct Coord {
  int x = 0;
  int y = 0;
  bool operator==(const Coord&) const = default;
};

/// Coordinates of pointy-top hexes in which an offset is the same on every row: q runs east and r south-east.
struct Axial {
  int q = 0;
  int r = 0;
  bool operator==(const Axial&) const = default;
};
constexpr Axial toAxial(Coord at) { return {at.x - (at.y >> 1), at.y}; }
constexpr Coord toCoord(Axial at) { return {at.q + (at.r >> 1), at.r}; }

/// The distance between rows of hexes that are one unit wide.
inline constexpr double kHexRowHeight = 0.8660254037844386;
/// The distance between rows of `iso` squares, which is half of a square's diagonal.
inline constexpr double kIsoRowHeight = 0.7071067811865476;

/// A rectangle of hexes or squares, in row-major order. Copies are cheap.
///
/// A direction faces a side. They run clockwise: E, SE, SW, W, NW, NE on pointy-top hexes; SE, S, SW, NW, N,
/// NE on flat-top ones; E, S, W, N on squares; and SE, SW, NW, NE on `iso` squares. Diagonal steps add none.
class Grid {
 public:
  Grid() = default;
  /// Throws InputError beyond the limits, or where the rows cannot tile.
  Grid(Shape shape, int width, int height, Wrap wrap = Wrap::none);
  /// Only squares have diagonals.
  Grid(Shape shape, int width, int height, Wrap wrap, Diagonals diagonals);

  Shape shape() const { return shape_; }
  int width() const { return width_; }
  int height() const { return height_; }
  Wrap wrap() const { return wrap_; }
  bool wrapsX() const { return wrap_ != Wrap::none; }
  bool wrapsY() const { return wrap_ == Wrap::xy; }
  int tileCount() const { return width_ * height_; }
  IdRange<TileId> tiles() const { return IdRange<TileId>(tileCount()); }
  Diagonals diagonals() const { return diagonals_; }
  /// The same tiles, with diagonal steps or without. Only squares have them.
  Grid with(Diagonals diagonals) const;
  Grid withoutDiagonals() const { return with(Diagonals::no); }
  /// Tiles of the same shape that do not wrap. With its margins, a cut-out may be a little beyond the limits.
  Grid cutOut(Coord size) const;

  /// The sides of a tile: 4 or 6.
  int directionCount() const { return isSquare(shape_) ? 4 : 6; }
  /// The steps from a tile away from the edges: 4, 6 or 8.
  int neighbourCount() const { return diagonals_ == Diagonals::yes ? 8 : directionCount(); }
  int opposite(int direction) const { return (direction + directionCount() / 2) % directionCount(); }

  Coord coord(TileId tile) const { return {tile.index() % width_, tile.index() / width_}; }
  /// The tile at any coordinate, wrapped; none beyond an edge.
  TileId at(Coord where) const;
  /// The next tile in a direction; none beyond an edge.
  TileId step(TileId tile, int direction) const;
  /// The direction that leads from a tile to its neighbour, or -1.
  int directionTo(TileId from, TileId to) const;
  /// The tiles one step away, clockwise from direction 0. Fewer than neighbourCount() at an edge.
  std::span<const TileId> neighbours(TileId tile) const {
    const TileId* entry = neighbours_ + static_cast<std::size_t>(tile.index()) * stride_;
    return {entry + 1, static_cast<std::size_t>(entry->index())};
  }

  struct Sides {
    std::array<TileId, 6> tiles;
    int count = 0;
    const TileId* begin() const { return tiles.data(); }
    const TileId* end() const { return tiles.data() + count; }
  };
  /// The neighbours that share a side with a tile.
  Sides sides(TileId tile) const;

  /// Straight steps, the short way round the wrap.
  int distance(TileId from, TileId to) const;
  /// Every tile at most `radius` straight steps away, once each, the centre included.
  std::vector<TileId> within(TileId centre, int radius) const;

  /// Tile (0, 0) has its centre at (columnWidth() / 2, rowHeight() / 2). Opposite sides lie one unit apart.
  Vec2 centre(TileId tile) const { return centre(coord(tile)); }
  /// The place may lie beyond the edges, and is not wrapped.
  Vec2 centre(Coord where) const;
  double rowHeight() const {
    return shape_ == Shape::hex ? kHexRowHeight : shape_ == Shape::iso ? kIsoRowHeight : 1.0;
  }
  double columnWidth() const {
    return shape_ == Shape::hexFlat ? kHexRowHeight : shape_ == Shape::iso ? 2 * kIsoRowHeight : 1.0;
  }
  double tileArea() const { return columnWidth() * rowHeight(); }
  /// The period of the wrap. Staggered tiles stick out of it by their tips, and by half a tile where shifted.
  Vec2 extent() const { return {width_ * columnWidth(), height_ * rowHeight()}; }
  /// A corner, relative to a tile's centre. The side that faces direction d runs from corner d to d + 1.
  Vec2 corner(int index) const;
  /// The tile that covers a position, wrapped; none outside the map.
  TileId tileAt(Vec2 position) const;

  bool operator==(const Grid& other) const {
    return shape_ == other.shape_ && width_ == other.width_ && height_ == other.height_ &&
           wrap_ == other.wrap_ && diagonals_ == other.diagonals_;
  }

 private:
  void listNeighbours();
  /// `turn` counts the neighbours clockwise, the diagonal ones too.
  Coord stepFrom(Coord from, int turn) const;

  Shape shape_ = Shape::hex;
  int width_ = 0;
  int height_ = 0;
  Wrap wrap_ = Wrap::none;
  Diagonals diagonals_ = Diagonals::no;
  /// For each tile, the number of its neighbours and then room for all of them.
  std::shared_ptr<const std::vector<TileId>> table_;
  const TileId* neighbours_ = nullptr;
  std::uint32_t stride_ = 0;
};

}  // namespace mapgen
