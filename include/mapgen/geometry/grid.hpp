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

enum class Shape : std::uint8_t { hex, square };
inline constexpr std::array<std::string_view, 2> kShapeNames{"hex", "square"};

enum class Wrap : std::uint8_t { none, x, xy };
inline constexpr std::array<std::string_view, 3> kWrapNames{"none", "x", "xy"};

/// Column and row. Hexes are pointy-top, with odd rows shifted right.
struct Coord {
  int x = 0;
  int y = 0;
  bool operator==(const Coord&) const = default;
};

/// Hex coordinates in which an offset is the same on every row: q runs east and r south-east.
struct Axial {
  int q = 0;
  int r = 0;
  bool operator==(const Axial&) const = default;
};
constexpr Axial toAxial(Coord at) { return {at.x - (at.y >> 1), at.y}; }
constexpr Coord toCoord(Axial at) { return {at.q + (at.r >> 1), at.r}; }

/// The distance between rows of hexes that are one unit wide.
inline constexpr double kHexRowHeight = 0.8660254037844386;

/// A rectangle of hexes or squares, in row-major order. Copies are cheap.
///
/// Directions run clockwise from east: E, SE, SW, W, NW, NE on hexes, and E, S, W, N on squares.
class Grid {
 public:
  Grid() = default;
  /// Throws InputError beyond the limits, or where the rows cannot tile.
  Grid(Shape shape, int width, int height, Wrap wrap = Wrap::none);

  Shape shape() const { return shape_; }
  int width() const { return width_; }
  int height() const { return height_; }
  Wrap wrap() const { return wrap_; }
  bool wrapsX() const { return wrap_ != Wrap::none; }
  bool wrapsY() const { return wrap_ == Wrap::xy; }
  int tileCount() const { return width_ * height_; }
  IdRange<TileId> tiles() const { return IdRange<TileId>(tileCount()); }
  int directionCount() const { return shape_ == Shape::hex ? 6 : 4; }
  int opposite(int direction) const { return (direction + directionCount() / 2) % directionCount(); }

  Coord coord(TileId tile) const { return {tile.index() % width_, tile.index() / width_}; }
  /// The tile at any coordinate, wrapped; none beyond an edge.
  TileId at(Coord where) const;
  /// The next tile in a direction; none beyond an edge.
  TileId step(TileId tile, int direction) const;
  /// The direction that leads from a tile to its neighbour, or -1.
  int directionTo(TileId from, TileId to) const;
  /// The neighbours that exist, in the order of their directions. Fewer than directionCount() at an edge.
  std::span<const TileId> neighbours(TileId tile) const {
    const Neighbours& entry = neighbours_[tile.index()];
    return {entry.tiles.data(), entry.count};
  }

  /// Straight steps, the short way round the wrap.
  int distance(TileId from, TileId to) const;
  /// Every tile at most `radius` straight steps away, once each, the centre included.
  std::vector<TileId> within(TileId centre, int radius) const;

  /// Tile (0, 0) has its centre at (0.5, rowHeight() / 2).
  Vec2 centre(TileId tile) const;
  double rowHeight() const { return shape_ == Shape::hex ? kHexRowHeight : 1.0; }
  /// The period of the wrap. Hexes stick out of it: by half a tile to the east, and by their tips.
  Vec2 extent() const { return {static_cast<double>(width_), height_ * rowHeight()}; }
  /// A corner, relative to a tile's centre. The side that faces direction d runs from corner d to d + 1.
  Vec2 corner(int index) const;
  /// The tile that covers a position, wrapped; none outside the map.
  TileId tileAt(Vec2 position) const;

  bool operator==(const Grid& other) const {
    return shape_ == other.shape_ && width_ == other.width_ && height_ == other.height_ &&
           wrap_ == other.wrap_;
  }

 private:
  struct Neighbours {
    std::array<TileId, 6> tiles;
    std::uint32_t count = 0;
  };

  Coord stepFrom(Coord from, int direction) const;

  Shape shape_ = Shape::hex;
  int width_ = 0;
  int height_ = 0;
  Wrap wrap_ = Wrap::none;
  std::shared_ptr<const std::vector<Neighbours>> table_;
  const Neighbours* neighbours_ = nullptr;
};

}  // namespace mapgen
