#pragma once

#include <algorithm>
#include <cstddef>

#include "core/math.hpp"
#include "mapgen/core/colour.hpp"
#include "mapgen/geometry/grid.hpp"

namespace mapgen::world {

inline bool isOpaque(Colour pixel) { return pixel.alpha >= 128; }

/// A picture of any size, stretched over a grid.
struct Canvas {
  const Grid& grid;
  int width = 0;
  int height = 0;

  /// Wrapped as the grid is, and otherwise kept inside the picture.
  std::size_t pixel(int x, int y) const {
    const int column = grid.wrapsX() ? floorMod(x, width) : std::clamp(x, 0, width - 1);
    const int row = grid.wrapsY() ? floorMod(y, height) : std::clamp(y, 0, height - 1);
    return static_cast<std::size_t>(row) * width + column;
  }
  std::size_t pixel(Vec2 at) const { return pixel(floorToInt(at.x), floorToInt(at.y)); }

  /// A position on the map, in pixels.
  Vec2 place(Vec2 position) const {
    return {position.x / grid.extent().x * width, position.y / grid.extent().y * height};
  }

  /// Visits `count` x `count` places, in pixels, spread evenly over a tile that has its centre here.
  template <class Visit>
  void sample(Vec2 centre, int count, Visit visit) const {
    const auto part = [count](int index) { return (index + 0.5) / count - 0.5; };
    for (int row = 0; row < count; ++row) {
      for (int column = 0; column < count; ++column)
        visit(place(centre + Vec2{part(column) * grid.columnWidth(), part(row) * grid.rowHeight()}));
    }
  }
};

}  // namespace mapgen::world
