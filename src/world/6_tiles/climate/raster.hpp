#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include "core/math.hpp"
#include "mapgen/geometry/vec2.hpp"

// The coarse rectangle of cells on which the air is simulated, whatever the map's tiles and size.
// Distances are in tiles of a standard map: about 450 km.
namespace mapgen::world::climate {

using Field = std::vector<float>;  ///< row by row
using Flow = std::vector<Vec2>;

/// The four cells around a position, and how much each counts.
struct Blend {
  std::array<int, 4> cells;
  std::array<float, 4> shares;

  template <class T>
  T of(const std::vector<T>& values) const {
    return values[cells[0]] * shares[0] + values[cells[1]] * shares[1] + values[cells[2]] * shares[2] +
           values[cells[3]] * shares[3];
  }
};

/// Something that the wind carries, and that the ground beneath pulls towards a value of its own.
struct Transport {
  Flow wind;
  Field pull;  ///< for each tile that a wind of speed 1 covers
  Field target;
  double mixing = 0;            ///< by passing storms, in all directions
  std::optional<float> beyond;  ///< what blows in over an edge of the map
  /// If given, air loses the share x / (1 + x) of the quantity where this rises by x.
  const Field* barrier = nullptr;
};

struct Raster {
  int columns = 0;
  int rows = 0;
  bool wraps = false;  ///< from east to west
  double cellHeight = 1;
  std::vector<double> cellWidth;  ///< by row: meridians close in towards the poles

  int size() const { return columns * rows; }
  /// Beyond an edge, the nearest cell.
  [[gnu::always_inline]] int at(int column, int row) const {
    if (column < 0 || column >= columns)
      column = wraps ? floorMod(column, columns) : std::clamp(column, 0, columns - 1);
    return std::clamp(row, 0, rows - 1) * columns + column;
  }
  /// `position` runs from 0 to 1 across the map and down it.
  Blend around(Vec2 position) const;

  /// The mean over about `radius` in every direction.
  Field blurred(Field field, double radius) const;
  Flow gradient(const Field& field) const;
  /// Solves for the steady state of quantities that winds carry (advection and diffusion). It takes up to
  /// four, which are solved in the time of one.
  std::vector<Field> carry(std::span<const Transport> transports) const;
};

}  // namespace mapgen::world::climate
