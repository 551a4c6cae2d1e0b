#include "render/world/fairness_picture.hpp"

#include "core/format.hpp"
#include "core/math.hpp"
#include "fairness/measure.hpp"
#include "io/map_ground.hpp"
#include "render/frame.hpp"
#include "render/markers.hpp"
#include "render/raster_painter.hpp"
#include "render/tile_fill.hpp"

namespace mapgen {
namespace {

constexpr Colour kQuietSea = rgb(0xcddde8);
constexpr Colour kQuietShallows = rgb(0xe0ecf3);
constexpr Colour kUnclaimed = rgb(0xf3efe2);
constexpr Colour kContested = rgb(0xb4b0a8);
constexpr Colour kImpassable = rgb(0x5a5652);

/// How far below the mean a start's value may be.
double toleranceOf(const Report& report) {
  const Json* tolerance = report.details.find("tolerance");
  return tolerance != nullptr && tolerance->as<double>() != nullptr ? *tolerance->as<double>() : 0;
}

Caption fairnessCaption(const Map& map, const std::string& title) {
  Caption caption{title, describeMap(map)};
  if (!map.starts.empty()) {
    const auto metric = [&](std::string_view name) { return map.report.metric(name).value_or(0); };
    caption.subtitle += formatted(" · value spread {:.1f}% · room spread {:.1f}% · {}",
                                  100 * metric("value_spread"), 100 * metric("room_spread"),
                                  !map.report.ok        ? "BREAKS A RULE"
                                  : map.report.balanced ? "balanced"
                                                        : "NOT BALANCED");
  }
  const Colour sample = distinctColour(0);
  caption.legend = {{"Territory", lighter(sample, 0.6)},
                    {"Reach, in full", sample},
                    {"Reach, in part", lighter(sample, 0.3)},
                    {"Tied", kContested},
                    {"Unclaimed", kUnclaimed},
                    {"Impassable", kImpassable},
                    {"Against the mean, over value · room", kInk},
                    {formatted("More than {:.2f} behind", toleranceOf(map.report)), kAlarm}};
  return caption;
}

void drawStartLabel(Painter& painter, const Frame& frame, Vec2 at, const Start& start, double difference,
                    bool behind) {
  const double unit = frame.unit();
  const double shown = roundTo(difference, 2);
  const std::string signedNumber = formatted("{}{:.2f}", shown < 0 ? "−" : "+", std::abs(shown));
  const std::string figures = formatted("{:.1f} · {:.0f}", start.value, start.room);
  const TextStyle large{17 * unit, kWhite, Align::centre, true};
  const TextStyle small{12 * unit, kWhite, Align::centre};
  const Vec2 half{std::max(textWidth(signedNumber, large), textWidth(figures, small)) / 2 + 6 * unit,
                  20 * unit};
  const double side = at.y + 66 * unit < frame.view().area.bottom() ? 1 : -1;
  const Vec2 centre = keptInside(at + Vec2{0, side * 35 * unit}, half, frame.view().area);
  painter.roundedRectangle({centre.x - half.x, centre.y - half.y, 2 * half.x, 2 * half.y}, 6 * unit,
                           behind ? kAlarm : kInk);
  painter.text(centre - Vec2{0, 7 * unit}, signedNumber, large);
  painter.text(centre + Vec2{0, 10 * unit}, figures, small);
}

}  // namespace

Image drawFairness(const WorldFacts& facts, const std::string& title) {
  const Map& map = facts.map();
  const Grid& grid = map.grid;
  const Ground ground = groundOf(map);
  const std::vector<TileId> starts = map.startTiles();
  const PerTile<int> owners = measureTerritories(ground, starts).owner;
  PerTile<Colour> colours(grid.tileCount());
  for (const TileId tile : grid.tiles()) {
    const int owner = owners[tile];
    colours[tile] = facts.cover(tile) == WorldFacts::Cover::ocean ? kQuietSea
                    : !facts.isLand(tile)                         ? kQuietShallows
                    : ground.passable[tile] == 0                  ? kImpassable
                    : owner >= 0                                  ? lighter(distinctColour(owner), 0.6)
                    : owner == Territories::kShared               ? kContested
                                                                  : kUnclaimed;
  }
  const std::vector<std::vector<Share>> shares = measureShares(ground, starts);
  std::vector<double> values;
  for (int seat = 0; seat < std::ssize(starts); ++seat) {
    values.push_back(map.starts[seat].value);
    for (const Share& share : shares[seat]) {
      const double strength = ground.reach.at(share.steps) * (ground.passable[share.tile] != 0 ? 0.95 : 0.3);
      colours[share.tile] = blend(colours[share.tile], distinctColour(seat), strength);
    }
  }

  const Frame frame(fairnessCaption(map, title), tileBounds(grid));
  const View& view = frame.view();
  Image image = frame.blank();
  fillTiles(image, view, grid, colours, rgb(0x10202c, 20));
  RasterPainter painter(image);
  strokeSides(
      painter, view, grid, {rgb(0x56636f), std::min(1.2, view.scale / 3)}, [&](TileId tile, TileId next) {
        return next.valid() && facts.isLand(tile) && (!facts.isLand(next) || owners[tile] > owners[next]);
      });
  const int radius = ground.reach.radius();
  for (int seat = 0; seat < std::ssize(starts); ++seat) {
    for (const Share& share : shares[seat]) {
      const TileShape shape = view.shape(grid, share.tile);
      for (int side = 0; side < 6; ++side) {
        const TileId next = grid.step(share.tile, side);
        if (next.valid() && grid.distance(starts[seat], next) <= radius) continue;
        painter.line(shape.corners[side], shape.corners[(side + 1) % 6],
                     {darker(distinctColour(seat), 0.5), 2.2});
      }
    }
  }
  for (int seat = 0; seat < std::ssize(starts); ++seat) {
    const double difference = values[seat] - meanOf(values);
    drawStartLabel(painter, frame, view.centre(grid, starts[seat]), map.starts[seat], difference,
                   difference < -toleranceOf(map.report) - 1e-9);
  }
  drawStartMarkers(painter, view, map, 12 * frame.unit(), kInk);
  return image;
}

}  // namespace mapgen
