#include "render/world/mesh_drawing.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "render/canvas/palette.hpp"
#include "render/overlays/markers.hpp"

namespace mapgen {
namespace {

struct RowLook {
  const char* key;
  Colour colour;
};
/// In the order of RowKind.
constexpr std::array<RowLook, 5> kRowLooks{{{"A land of the layout", rgb(0xf2f2f2)},
                                            {"Its seas", rgb(0x7de8e0)},
                                            {"Its ranges", rgb(0x5a3410)},
                                            {"Its rivers", rgb(0x1440e0)},
                                            {"Its patches", rgb(0xb0249a)}}};

/// A dashed line at one distance from a row's line.
void drawRowOutline(MeshPicture& picture, const world::Line& line, double distance, Stroke stroke) {
  constexpr int kDashes = 28;
  const Space unwrapped;
  const auto isOutside = [&](Vec2 at) { return line.distanceTo(unwrapped, at) > 0.999 * distance; };
  const auto dash = [&](Vec2 from, Vec2 to) {
    if (isOutside(from) && isOutside(to)) picture.line(from, to, stroke);
  };
  for (const Vec2 corner : line.points) {
    const auto onCircle = [&](double turns) { return corner + unitVector(turns) * distance; };
    for (int step = 0; step < kDashes; ++step)
      dash(onCircle(1.0 * step / kDashes), onCircle((step + 0.6) / kDashes));
  }
  const std::vector<Vec2> points = line.resampled(std::max(0.5, distance / 4)).points;
  for (std::size_t index = 1; index < points.size(); ++index) {
    const Vec2 way = points[index] - points[index - 1];
    const Vec2 aside = Vec2{-way.y, way.x} * (distance / std::max(length(way), 1e-9));
    for (const double side : {-1.0, 1.0})
      dash(points[index - 1] + aside * side, points[index - 1] + aside * side + way * 0.6);
  }
}

}  // namespace

std::vector<LegendItem> layoutKeys(const world::LayoutRows& rows) {
  std::vector<LegendItem> keys;
  for (std::size_t kind = 0; kind < kRowLooks.size(); ++kind) {
    if (contains(rows, static_cast<world::RowKind>(kind), &world::LayoutRow::kind))
      keys.push_back(lineItem(kRowLooks[kind].key, darker(kRowLooks[kind].colour, 0.15)));
  }
  return keys;
}

void drawLayoutRows(MeshPicture& picture, const world::Frame& frame, const world::LayoutRows& rows) {
  for (const world::LayoutRow& row : rows) {
    const world::Piece piece = world::placeRow(frame, row, {});
    const Colour colour = kRowLooks[static_cast<int>(row.kind)].colour;
    const bool isLine = row.kind == world::RowKind::range || row.kind == world::RowKind::river;
    for (int copy = 0; copy < (piece.images == 1 ? 1 : frame.symmetry.order()); ++copy) {
      const world::Line line = piece.given.image(frame, copy);
      for (std::size_t index = 1; index < line.points.size(); ++index)
        picture.line(line.points[index - 1], line.points[index], {colour, isLine ? 6.0 : 2.0});
      if (!isLine) drawRowOutline(picture, line, piece.halfWidth, {colour, 2.5});
    }
    // The marker of a land's seed lies near its middle.
    const Vec2 at = picture.view().toPixel(frame.space.wrapped(piece.given.middle())) +
                    Vec2{0, row.kind == world::RowKind::land ? 30.0 : 0.0};
    picture.painter().text(keptInside(at, {50, 14}, picture.view().area), row.id,
                           {17, kInk, Align::centre, true, kWhite});
  }
}

}  // namespace mapgen
