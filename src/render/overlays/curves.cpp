#include "render/overlays/curves.hpp"

#include <set>

#include "core/random.hpp"
#include "render/canvas/shifted_painter.hpp"

namespace mapgen {

std::vector<Vec2> bendBetween(Vec2 from, Vec2 to, int steps) {
  std::vector<Vec2> bend;
  for (int step = 0; step <= steps; ++step) {
    const double along = 1.0 * step / steps;
    bend.push_back(from * square(1 - along) + to * square(along));
  }
  return bend;
}

Vec2 wanderOf(int number, double reach) {
  const Stream stream = Stream(1).at(number);
  return unitVector(stream.unit()) * (reach * std::sqrt(stream.at(0).unit()));
}

void strokeAcrossWrap(Painter& painter, const View& view, const Grid& grid, Points points, Stroke stroke) {
  const Vec2 period = grid.extent();
  std::set<std::pair<int, int>> laps;
  for (const Vec2 point : points) {
    view.eachCopy(grid, point, 1, [&](Vec2 pixel) {
      const Vec2 shift = view.toMap(pixel) - point;
      laps.emplace(roundToInt(shift.x / period.x), roundToInt(shift.y / period.y));
    });
  }
  for (const auto& [across, down] : laps) {
    ShiftedPainter(painter, view.toPixel({across * period.x, down * period.y}), view.scale)
        .polyline(points, stroke);
  }
}

}  // namespace mapgen
