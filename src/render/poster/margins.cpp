#include "render/poster/margins.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "core/format.hpp"
#include "core/math.hpp"
#include "render/poster/key.hpp"
#include "render/poster/lettering.hpp"

namespace mapgen::poster {
namespace {

constexpr Colour kFadedInk = rgb(0x6b5d4a);

struct Tick {
  int number;
  double pixel;
};

/// Round columns, or round rows, that lie in the view.
std::vector<Tick> ticksOf(const Grid& grid, const View& view, bool columns, double unit) {
  constexpr double kLeastTickGap = 130;
  const int step = std::max(roundToInt(roundStep(kLeastTickGap * unit / view.scale)), 1);
  const double pitch = (columns ? grid.columnWidth() : grid.rowHeight()) * view.scale;
  const double origin = columns ? view.origin.x : view.origin.y;
  const double low = columns ? view.area.x : view.area.y;
  const double high = columns ? view.area.right() : view.area.bottom();
  const int count = columns ? grid.width() : grid.height();
  std::vector<Tick> ticks;
  for (int line = std::max(floorToInt((low - origin) / pitch), 0); origin + (line + 0.5) * pitch < high;
       ++line) {
    const double pixel = origin + (line + 0.5) * pitch;
    const bool exists = line < count || (columns ? grid.wrapsX() : grid.wrapsY());
    const bool crowded = !ticks.empty() && pixel - ticks.back().pixel < 30 * unit;
    if (exists && line % count % step == 0 && pixel > low && !crowded)
      ticks.push_back({line % count, std::round(pixel)});
  }
  return ticks;
}

void drawBorder(Painter& painter, const Rect& inside, double width) {
  width = std::max(std::round(width), 1.0);
  const Rect outside = inside.grown(width);
  painter.rectangle({outside.x, outside.y, outside.width, width}, kPosterInk);
  painter.rectangle({outside.x, inside.bottom(), outside.width, width}, kPosterInk);
  painter.rectangle({outside.x, inside.y, width, inside.height}, kPosterInk);
  painter.rectangle({inside.right(), inside.y, width, inside.height}, kPosterInk);
}

void drawCompass(RasterPainter& painter, Vec2 centre, double radius, double unit) {
  painter.ring(centre, 0.62 * radius, {kFadedInk, 0.8 * unit});
  for (const int point : {1, 3, 5, 7, 0, 2, 4, 6}) {
    const Vec2 way = unitVector(point / 8.0);
    const Vec2 side{-way.y, way.x};
    const Vec2 tip = centre + way * (point % 2 == 0 ? radius : 0.6 * radius);
    const Vec2 left = centre + (way - side) * (0.15 * radius);
    const Vec2 right = centre + (way + side) * (0.15 * radius);
    painter.polygon({centre, left, tip}, kPosterPaper);
    painter.polygon({centre, tip, right}, kPosterInk);
    painter.outline({centre, left, tip, right}, {kPosterInk, 0.7 * unit});
  }
  paintLine(painter, "N", {.size = 11 * unit}, centre - Vec2{0, radius + 7 * unit}, Align::centre,
            kPosterInk);
}

}  // namespace

void drawTitle(RasterPainter& painter, const Rect& area, std::string_view title, std::string_view subtitle,
               double unit) {
  const Type large = fitted({Face::serif, 40 * unit, 0.32, true}, title, area.width);
  const Vec2 middle{area.centre().x, area.y + 0.42 * area.height};
  paintLine(painter, title, large, middle, Align::centre, kPosterInk);
  paintLine(painter, subtitle, fitted({Face::italic, 13 * unit, 0.05}, subtitle, area.width),
            {middle.x, area.y + 0.8 * area.height}, Align::centre, kFadedInk);
  // A tapering rule on each side.
  const double inner = widthOf(title, large) / 2 + 34 * unit;
  const double outer = std::min(inner + 260 * unit, area.width / 2);
  if (outer < inner + 30 * unit) return;
  for (const double side : {-1.0, 1.0}) {
    const auto at = [&](double along, double below) { return middle + Vec2{side * along, below * unit}; };
    painter.polygon(
        {at(inner, 0), at(inner + 5 * unit, -4), at(inner + 10 * unit, 0), at(inner + 5 * unit, 4)},
        kPosterInk);
    painter.polygon({at(inner + 15 * unit, -1.1), at(outer, 0), at(inner + 15 * unit, 1.1)}, kPosterInk);
  }
}

void drawGraticule(RasterPainter& painter, const Grid& grid, const View& view, Colour colour, double unit) {
  const double width = std::max(std::round(0.45 * unit), 1.0);
  for (const Tick& tick : ticksOf(grid, view, true, unit))
    painter.rectangle({tick.pixel, view.area.y, width, view.area.height}, colour);
  for (const Tick& tick : ticksOf(grid, view, false, unit))
    painter.rectangle({view.area.x, tick.pixel, view.area.width, width}, colour);
}

void drawFrame(RasterPainter& painter, const Grid& grid, const View& view, double unit) {
  const Rect& area = view.area;
  const double band = std::max(std::round(4 * unit), 2.0);
  drawBorder(painter, area, 0.6 * unit);
  drawBorder(painter, area.grown(band), 0.6 * unit);
  drawBorder(painter, area.grown(std::round((kFrameWidth - 2) * unit)), 2 * unit);
  const Type type{.size = 9 * unit};
  const double inset = (band + (kFrameWidth - 2) * unit) / 2;
  for (const bool columns : {true, false}) {
    const std::vector<Tick> ticks = ticksOf(grid, view, columns, unit);
    for (std::size_t index = 0; index < ticks.size(); ++index) {
      const double at = ticks[index].pixel;
      const double next = index + 1 < ticks.size() ? ticks[index + 1].pixel
                          : columns                ? area.right()
                                                   : area.bottom();
      const std::string number = std::to_string(ticks[index].number);
      std::vector<Letter> letters;
      for (const bool far : {false, true}) {
        const double edge = columns ? (far ? area.bottom() : area.y) : (far ? area.right() : area.x);
        const double bar = far ? edge : edge - band;
        const double text = far ? edge + inset : edge - inset;
        if (index % 2 == 0)
          painter.rectangle(columns ? Rect{at, bar, next - at, band} : Rect{bar, at, band, next - at},
                            kPosterInk);
        setLine(letters, number, type, columns ? Arc{{at, text}} : Arc{{text, at}, {0, far ? 1.0 : -1.0}});
      }
      paintLetters(painter, letters, {kFadedInk});
    }
  }
}

void drawScale(RasterPainter& painter, Vec2 corner, double tilePixels, double unit) {
  constexpr double kLongestBar = 200;
  constexpr int kBarParts = 4;
  // The next round number is at most 2.5 times as large.
  double tiles = roundStep(kLongestBar * unit / tilePixels / 2.5);
  if (2 * tiles * tilePixels <= kLongestBar * unit) tiles *= 2;
  const double width = std::round(tiles * tilePixels);
  const Rect bar{std::round(corner.x + (kLongestBar * unit - width) / 2), std::round(corner.y + 32 * unit),
                 width, std::max(std::round(4 * unit), 1.0)};
  drawBorder(painter, bar, 0.6 * unit);
  for (int part = 0; part < kBarParts; part += 2)
    painter.rectangle({bar.x + part * width / kBarParts, bar.y, width / kBarParts, bar.height}, kPosterInk);
  for (const double share : {0.0, 0.5, 1.0}) {
    paintLine(painter, formatted("{:g}", share * tiles), {.size = 10 * unit},
              {bar.x + share * width, bar.y - 10 * unit}, Align::centre, kPosterInk);
  }
  paintLine(painter, "Scale in tiles", {Face::italic, 11 * unit}, {bar.centre().x, bar.y + 18 * unit},
            Align::centre, kFadedInk);
  drawCompass(painter, corner + Vec2{kScaleSize.x - 28, 40} * unit, 26 * unit, unit);
}

}  // namespace mapgen::poster
