#include "formats/tiled/cell_shape.hpp"

#include <algorithm>

#include "core/math.hpp"

namespace mapgen {
namespace {

using tiled::Layout;
using tiled::Orientation;

constexpr int kLeastCellPixels = 8;
constexpr int kMostCellPixels = 512;

int defaultCellPixels(Kind kind) { return kind == Kind::board ? 128 : kind == Kind::world ? 64 : 32; }

int nearestMultiple(double value, int step) { return step * std::max(1, roundToInt(value / step)); }

std::optional<int> pixelsIn(const JsonView& mapping, std::string_view key, int low, int high, bool even) {
  const std::optional<JsonView> given = mapping.find(key);
  if (!given) return std::nullopt;
  if (given->integer(low, high) % 2 != 0 && even)
    given->fail("Tiled lays hexes and diamonds out in even sizes; add or take 1");
  return given->integer();
}

Layout squareLayout(const ExportJob& job, const std::optional<Layout>& art) {
  if (const auto side = job.mapping.find("hex_side")) side->fail("this map is made of squares; leave it out");
  Layout layout{art ? art->orientation : Orientation::orthogonal};
  if (const auto given = job.mapping.find("orientation"))
    layout.orientation =
        static_cast<Orientation>(given->choice(std::span(tiled::kOrientationNames).first(2)));
  const bool diamonds = layout.orientation == Orientation::isometric;
  const int usual =
      diamonds ? std::max(64, defaultCellPixels(job.map.kind)) : defaultCellPixels(job.map.kind);
  layout.width = pixelsIn(job.mapping, "tile_width", kLeastCellPixels, kMostCellPixels, diamonds)
                     .value_or(art ? art->width : usual);
  int height = diamonds ? nearestMultiple(layout.width / 2.0, 2) : layout.width;
  if (art && art->orientation == layout.orientation)
    height = std::max(1, layout.width * art->height / art->width);
  layout.height =
      pixelsIn(job.mapping, "tile_height", kLeastCellPixels, 2 * kMostCellPixels, diamonds).value_or(height);
  return layout;
}

Layout staggeredLayout(const ExportJob& job, const std::optional<Layout>& art) {
  for (const std::string_view key : {"hex_side", "orientation"}) {
    if (const auto given = job.mapping.find(key))
      given->fail("this map is made of iso squares; leave it out");
  }
  const int width = pixelsIn(job.mapping, "tile_width", kLeastCellPixels, kMostCellPixels, true)
                        .value_or(art ? nearestMultiple(art->width, 2) : defaultCellPixels(job.map.kind));
  return {Orientation::staggered, width,
          pixelsIn(job.mapping, "tile_height", kLeastCellPixels, 2 * kMostCellPixels, true)
              .value_or(nearestMultiple(width / 2.0, 2))};
}

/// Some importers step by three quarters of a hex from tip to tip. That is Tiled's step only if this length
/// is a multiple of 4, and the side half of it.
Layout hexLayout(const ExportJob& job, const std::optional<Layout>& art, Losses& losses) {
  if (const auto given = job.mapping.find("orientation"))
    given->fail("this map is made of hexes; leave it out");
  const bool flat = job.map.grid.shape() == Shape::hexFlat;
  const auto width = pixelsIn(job.mapping, "tile_width", kLeastCellPixels, kMostCellPixels, true);
  const auto height = pixelsIn(job.mapping, "tile_height", kLeastCellPixels, 2 * kMostCellPixels, true);
  const std::optional<int> suggested = art ? std::optional(nearestMultiple(art->width, 2)) : std::nullopt;
  std::optional<int> across = flat ? height : width ? width : suggested;
  const std::optional<int> tips = flat ? (width ? width : suggested) : height;
  if (!across)
    across = flat && tips ? nearestMultiple(*tips * kHexRowHeight, 2) : defaultCellPixels(job.map.kind);
  const int length = tips.value_or(nearestMultiple(*across / kHexRowHeight, 4));
  const int side =
      pixelsIn(job.mapping, "hex_side", 2, length, true).value_or(nearestMultiple(length / 2.0, 2));
  if (2 * side != length) {
    losses.add(
        "Godot's YATI importer will shift the objects off these hexes; it needs a multiple of 4 from tip to "
        "tip, and half of that as hex_side");
  }
  return {Orientation::hexagonal, flat ? length : *across, flat ? *across : length, side, flat};
}

}  // namespace

CellShape::CellShape(const Grid& grid, const tiled::Layout& layout) : layout_(layout) {
  for (int index = 0; index < grid.directionCount(); ++index) {
    const Vec2 unit = grid.corner(index);
    Vec2& corner = corners_.emplace_back(layout.drawnOffset(unit));
    if (grid.shape() == Shape::iso) corner = corner * (1 / grid.columnWidth());
    // A hex's tips lie on its box, and its other corners at the ends of a side.
    if (grid.shape() == Shape::hex)
      corner.y = std::copysign(unit.x == 0 ? layout.height : layout.side, unit.y) / 2;
    if (grid.shape() == Shape::hexFlat)
      corner.x = std::copysign(unit.y == 0 ? layout.width : layout.side, unit.x) / 2;
  }
}

double CellShape::symbolSize() const {
  return isometric() ? std::min(0.62 * layout_.width, 1.24 * layout_.height)
                     : std::min(layout_.width, layout_.height);
}

Vec2 CellShape::symbolPlace() const { return middle() - Vec2{0, isometric() ? 0.2 * layout_.height : 0}; }

tiled::Layout chooseLayout(const ExportJob& job, const std::optional<tiled::Layout>& art, Losses& losses) {
  std::optional<Layout> usable = art && art->width > 0 && art->height > 0 ? art : std::nullopt;
  if (usable && std::max(usable->width, usable->height) > 2 * kMostCellPixels) {
    const int shrink = std::max(usable->width, usable->height) / kMostCellPixels;
    usable = Layout{usable->orientation, std::max(1, usable->width / shrink),
                    std::max(1, usable->height / shrink)};
  }
  if (job.map.grid.shape() == Shape::iso) return staggeredLayout(job, usable);
  return job.map.grid.shape() == Shape::square ? squareLayout(job, usable) : hexLayout(job, usable, losses);
}

}  // namespace mapgen
