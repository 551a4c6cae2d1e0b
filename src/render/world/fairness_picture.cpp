#include "render/world/previews.hpp"

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "fairness/measure.hpp"
#include "geometry/paths.hpp"
#include "io/map_ground.hpp"
#include "render/canvas/raster_painter.hpp"
#include "render/layers/tile_fill.hpp"
#include "render/layout/frame.hpp"
#include "render/overlays/markers.hpp"
#include "render/overlays/roads.hpp"
#include "render/overlays/sites.hpp"
#include "render/overlays/standing.hpp"

namespace mapgen {
namespace {

constexpr Colour kQuietSea = rgb(0xd9dfe3);
constexpr Colour kQuietShallows = rgb(0xe8ecee);
constexpr Colour kUnclaimed = rgb(0xfbf8ee);
constexpr Colour kContested = rgb(0xb4b0a8);
constexpr Colour kImpassable = rgb(0x5a5652);
constexpr Colour kBorderInk = rgb(0x56636f);
constexpr double kTerritoryPaleness = 0.45;
// How strongly a start's colour shows on the tiles that count in full.
constexpr double kReachOnLand = 0.95;
constexpr double kReachElsewhere = 0.3;

// In pixels. Smaller tiles leave no room for a label under each start.
constexpr double kLeastLabelledTile = 12;
constexpr double kStartMarkerRadius = 12;
constexpr double kCrowdedMarkerRadius = 10;
constexpr double kLeastFairnessSite = 11;

std::string startNote(const Start& start, const Standing& standing) {
  std::string note = formatted("Value {:.1f} ({}) · room {:.0f}", start.value,
                               signedFigure(standing.difference), start.room);
  if (!standing.strengths.empty()) note += "   ▲ Strong: " + standing.strengths;
  if (!standing.weaknesses.empty()) note += "   ▼ Weak: " + standing.weaknesses;
  return note;
}

Caption fairnessCaption(const Map& map, const std::string& title, const std::vector<Standing>& standings) {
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
  caption.legend = {{"Territory", lighter(sample, kTerritoryPaleness)},
                    {"Reach, in full", sample},
                    {"Reach, in part", lighter(sample, kTerritoryPaleness / 2)},
                    {"Tied", kContested},
                    {"Unclaimed", kUnclaimed},
                    {"Impassable", kImpassable},
                    {"Value against the mean", kInk},
                    {formatted("More than {:.2f} behind", toleranceOf(map.report)), kAlarm}};
  addRoadAndSiteKeys(caption.legend, map);
  const std::vector<Colour> colours = territoryColours(map.starts);
  for (std::size_t seat = 0; seat < standings.size(); ++seat) {
    const Colour colour = standings[seat].behind ? kAlarm : colours[seat];
    caption.notes.push_back({startNote(map.starts[seat], standings[seat]), colour,
                             [seat, colour](Painter& painter, Vec2 at, double size) {
                               drawMarker(painter, at, size / 2, std::to_string(seat + 1), colour);
                             }});
  }
  return caption;
}

void drawStartLabel(Painter& painter, const PictureFrame& frame, Vec2 at, const Standing& standing) {
  constexpr double kDrop = 25;  // pixels below the start, or above it at the map's foot
  const double unit = frame.unit();
  const std::string figure = signedFigure(standing.difference);
  const TextStyle style{15 * unit, kWhite, Align::centre, true};
  const Vec2 half{textWidth(figure, style) / 2 + 5 * unit, 10 * unit};
  const double side = at.y + kDrop * unit + half.y < frame.view().area.bottom() ? 1 : -1;
  const Vec2 centre = keptInside(at + Vec2{0, side * kDrop * unit}, half, frame.view().area);
  painter.roundedRectangle(Rect::around(centre, half), 5 * unit, standing.behind ? kAlarm : kInk);
  painter.text(centre, figure, style);
}

void outlineReach(Painter& painter, const View& view, const Grid& grid, const std::vector<Share>& shares,
                  Colour colour) {
  const Stroke stroke{darker(colour, 0.5), std::min(2.2, view.scale / 6)};
  for (const Share& share : shares) {
    const Vec2 centre = grid.centre(share.tile);
    for (int side = 0; side < grid.directionCount(); ++side) {
      if (contains(shares, grid.step(share.tile, side), &Share::tile)) continue;
      painter.line(view.toPixel(centre + grid.corner(side)), view.toPixel(centre + grid.corner(side + 1)),
                   stroke);
    }
  }
}

}  // namespace

Image drawFairness(const WorldFacts& facts, const std::string& title) {
  const Map& map = facts.map();
  const Grid& grid = map.grid;
  const auto ground = groundOf(map);
  const std::vector<TileId> starts = map.startTiles();
  const PerTile<int> owners = measureTerritories(ground, starts).owner;
  const std::vector<Colour> seatColours = territoryColours(map.starts);
  PerTile<Colour> colours = tabulate(grid.tiles(), [&](TileId tile) {
    if (facts.cover(tile) == WorldFacts::Cover::ocean) return kQuietSea;
    if (!facts.isLand(tile)) return kQuietShallows;
    if (ground.passable[tile] == 0) return kImpassable;
    if (owners[tile] >= 0) return lighter(seatColours[owners[tile]], kTerritoryPaleness);
    return owners[tile] == Territories::kShared ? kContested : kUnclaimed;
  });
  const std::vector<std::vector<Share>> shares = measureShares(ground, starts);
  for (std::size_t seat = 0; seat < starts.size(); ++seat) {
    for (const Share& share : shares[seat]) {
      const double strength = ground.passable[share.tile] != 0 ? kReachOnLand : kReachElsewhere;
      colours[share.tile] =
          blend(colours[share.tile], seatColours[seat], ground.reach.at(share.steps) * strength);
    }
  }

  const std::vector<Standing> standings = standingsOf(map);
  const PictureFrame frame(fairnessCaption(map, title, standings), tileBounds(grid));
  const View& view = frame.view();
  Image image = frame.blank();
  fillTiles(image, view, grid, colours, rgb(0x10202c, 20));
  RasterPainter painter(image);
  painter.clip(view.area.grown(2));
  strokeSides(
      painter, view, grid, {kBorderInk, std::min(1.2, view.scale / 3)}, [&](TileId tile, TileId next) {
        return next.valid() && facts.isLand(tile) && (!facts.isLand(next) || owners[tile] > owners[next]);
      });
  for (std::size_t seat = 0; seat < starts.size(); ++seat)
    outlineReach(painter, view, grid, shares[seat], seatColours[seat]);
  drawRoads(painter, view, map, {std::max(0.2, 2 / view.scale)});
  drawSites(painter, view, map, std::max(view.scale * 1.15, kLeastFairnessSite));
  const bool roomy = view.scale >= kLeastLabelledTile;
  const double radius = (roomy ? kStartMarkerRadius : kCrowdedMarkerRadius) * frame.unit();
  for (std::size_t seat = 0; seat < starts.size(); ++seat) {
    if (roomy) drawStartLabel(painter, frame, view.centre(grid, starts[seat]), standings[seat]);
    drawMarker(painter, markerPlace(view, map, map.starts[seat], radius), radius, std::to_string(seat + 1),
               standings[seat].behind ? kAlarm : kInk);
  }
  return image;
}

}  // namespace mapgen
