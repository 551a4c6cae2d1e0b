#include "render/world/tiles_picture.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "core/math.hpp"
#include "render/layout/crop.hpp"

namespace mapgen {
namespace {

// In pixels, in a picture 1600 wide.
constexpr double kRulerTextSize = 9.5;
constexpr double kRulerGap = 6.5;
constexpr double kWidestRowNumber = 17;

/// A round number of tiles from one label to the next, so that they do not touch.
int rulerStep(double pixelsPerTile, double pixelsPerLabel) {
  constexpr double kLongestStep = 20000;
  return static_cast<int>(std::clamp(roundStep(pixelsPerLabel, pixelsPerTile), 1.0, kLongestStep));
}

}  // namespace

void drawRulers(Painter& painter, const PictureFrame& frame, const Map& map) {
  const Grid& grid = map.grid;
  const View& view = frame.view();
  const double unit = frame.unit();
  const auto number = [&](int value, Vec2 at, TextStyle style) {
    style.bold = value % 5 == 0;
    style.colour = style.bold ? kInk : kFaintInk;
    painter.text(at, std::to_string(value), style);
  };
  const auto widest = [](int first, int count, const TextStyle& style) {
    return std::max(textWidth(std::to_string(first), style),
                    textWidth(std::to_string(first + count - 1), style));
  };
  // A crop shows only some of the grid's rows and columns.
  const auto line = [](double position, double pitch, int count) {
    return std::clamp(floorToInt(position / pitch), 0, count - 1);
  };
  const Vec2 low = view.toMap({view.area.x, view.area.y}) + Vec2{0.55, 0.55};
  const Vec2 high = view.toMap({view.area.right(), view.area.bottom()}) - Vec2{0.55, 0.55};
  const int topRow = line(low.y, grid.rowHeight(), grid.height());
  const int bottomRow = line(high.y, grid.rowHeight(), grid.height());
  const int leftColumn = line(low.x, grid.columnWidth(), grid.width());
  const int rightColumn = line(high.x, grid.columnWidth(), grid.width());
  const Rect inner = view.area.grown(-0.25 * view.scale);
  painter.clip(std::nullopt);
  TextStyle style{.size = kRulerTextSize * unit, .align = Align::centre, .bold = true};
  const int columnStep =
      rulerStep(view.scale * grid.columnWidth(), widest(map.origin.x, grid.width(), style) + 3 * unit);
  for (int x = floorMod(-map.origin.x, columnStep); x < grid.width(); x += columnStep) {
    // Each number stands over its own tile, which in a shifted row is half a tile further right.
    const Vec2 top = view.centre(grid, grid.at({x, topRow}));
    const Vec2 bottom = view.centre(grid, grid.at({x, bottomRow}));
    if (std::min(top.x, bottom.x) < inner.x || std::max(top.x, bottom.x) > inner.right()) continue;
    number(coordinatesInWhole(map, {x, 0}).x, {top.x, view.area.y - kRulerGap * unit}, style);
    number(coordinatesInWhole(map, {x, 0}).x, {bottom.x, view.area.bottom() + kRulerGap * unit}, style);
  }
  style.size *= std::min(1.0, kWidestRowNumber * unit / widest(map.origin.y, grid.height(), style));
  const int rowStep = rulerStep(view.scale * grid.rowHeight(), style.size * 1.2);
  const double aside = (kWidestRowNumber / 2 + 1.5) * unit;
  for (int y = floorMod(-map.origin.y, rowStep); y < grid.height(); y += rowStep) {
    const Vec2 left = view.centre(grid, grid.at({leftColumn, y}));
    const Vec2 right = view.centre(grid, grid.at({rightColumn, y}));
    if (std::min(left.y, right.y) < inner.y || std::max(left.y, right.y) > inner.bottom()) continue;
    number(coordinatesInWhole(map, {0, y}).y, {view.area.x - aside, left.y}, style);
    number(coordinatesInWhole(map, {0, y}).y, {view.area.right() + aside, right.y}, style);
  }
}

}  // namespace mapgen
