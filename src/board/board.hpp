#pragma once

#include <string>
#include <vector>

#include "mapgen/geometry/grid.hpp"

namespace mapgen::board {

/// A hole, or outside the outline.
inline constexpr int kNoField = -1;
/// A field with no tile on it yet.
inline constexpr int kOpenField = -2;

inline constexpr int kNoToken = -1;

/// One side of a field.
struct Side {
  TileId field;
  int direction = 0;
  bool operator==(const Side&) const = default;
};

struct BorderPiece {
  Side side;
  int type = 0;  ///< an index into the preset's "border"
};

/// What every stage gives: for each place, an index into the preset's types, kNoField or kOpenField.
struct Board {
  Grid grid;
  PerTile<int> tiles;
  PerTile<int> tokens = PerTile<int>(tiles.size(), kNoToken);  ///< indexes into the preset's "numbers"
  std::vector<BorderPiece> border{};

  bool isField(TileId tile) const { return tile.valid() && tiles[tile] != kNoField; }
  /// In reading order, as are all the lists here.
  std::vector<TileId> fields() const;
  std::vector<TileId> holding(int type) const;
  int fieldCount() const { return static_cast<int>(fields().size()); }
  /// Such as "3,2".
  std::string placeOf(TileId tile) const;
};

/// The direction of a tile's top side. On pointy-top hexes it is that of the upper left side.
inline int topDirection(const Grid& grid) { return grid.shape() == Shape::square ? 3 : 4; }

/// Sorts fields clockwise around a centre, starting from the north.
void sortClockwise(const Grid& grid, TileId centre, std::vector<TileId>& fields);

/// The fields nearest to the centre of gravity of all fields: one, unless they tie.
std::vector<TileId> centralFields(const Board& board);

struct Gaps {
  std::vector<TileId> places;
  int count = 0;
};
/// The places without a field that fields enclose, and how many separate holes they form.
Gaps findHoles(const Board& board);

/// So many sides, evenly spaced clockwise around the outer edge from the top left. None if it has too few.
std::vector<Side> borderSlots(const Board& board, int count);
/// The side's own field, and those that meet it at its ends.
std::vector<TileId> fieldsAlong(const Board& board, Side side);

/// A point where fields meet, on the board's edge too.
struct Corner {
  std::vector<TileId> fields;
  int index = 0;  ///< which corner of the first of them it is
  std::vector<int> neighbours;
};
/// In reading order.
std::vector<Corner> cornersOf(const Board& board);

}  // namespace mapgen::board
