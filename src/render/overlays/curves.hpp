#pragma once

#include <vector>

#include "core/math.hpp"
#include "render/layout/view.hpp"

// Smooth curves, for drawing rivers and roads.
namespace mapgen {

/// A quadratic B-spline from the first knot to the last, which stays inside the tiles of the knots between.
/// Each of those adds `steps` values. Values are positions or numbers.
template <class Value>
std::vector<Value> splineOf(const std::vector<Value>& knots, int steps) {
  std::vector<Value> curve{knots.front()};
  for (std::size_t index = 1; index + 1 < knots.size(); ++index) {
    for (int step = index == 1 ? 0 : 1; step <= steps; ++step) {
      const double along = 1.0 * step / steps;
      const double back = square(1 - along) / 2;
      const double on = square(along) / 2;
      curve.push_back(knots[index - 1] * back + knots[index] * (1 - back - on) + knots[index + 1] * on);
    }
  }
  curve.push_back(knots.back());
  return curve;
}

/// A quadratic curve of `steps` segments that bends towards (0, 0), as a road does across its tile.
std::vector<Vec2> bendBetween(Vec2 from, Vec2 to, int steps);

/// Returns a random offset no longer than `reach`. The same `number` always gives the same offset.
Vec2 wanderOf(int number, double reach);

/// Strokes a line of map positions, which may run on beyond a wrap, wherever a copy of it shows. The width is
/// in tiles.
void strokeAcrossWrap(Painter& painter, const View& view, const Grid& grid, Points points, Stroke stroke);

}  // namespace mapgen
