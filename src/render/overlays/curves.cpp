#include "render/overlays/curves.hpp"

#include <set>

#include "core/random.hpp"
#include "render/canvas/shifted_painter.hpp"

namespace mapgen {

Vec2 wanderOf(int number, double reach) {
  const Stream stream = Stream(1).at(number);
  const double turns = stream.unit();
  return Vec2{cosTurns(turns), sinTurns(turns)} * (reach * std::sqrt(stream.at(0).unit()));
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
