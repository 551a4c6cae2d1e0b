#include "render/world/mesh_drawing.hpp"

#include "render/canvas/pixels.hpp"

namespace mapgen {

MeshPicture::MeshPicture(Caption caption, const Grid& grid)
    : grid_(grid),
      frame_(std::move(caption), periodBounds(grid)),
      image_(frame_.blank()),
      painter_(image_),
      first_{roundToInt(view().area.x), roundToInt(view().area.y)},
      last_{roundToInt(view().area.right()) - 1, roundToInt(view().area.bottom()) - 1},
      crossings_(image_.height) {
  painter_.clip(view().area);
}

void MeshPicture::fill(const Mesh& mesh, const PerCell<Colour>& colours, Colour background) {
  painter_.rectangle(view().area, background);
  for (const CellId cell : mesh.cells()) {
    if (colours[cell] == background) continue;
    const Vec2 site = mesh.site(cell);
    view().eachCopy(grid_, site, 3 * mesh.spacing(), [&](Vec2 pixel) {
      fillCell(mesh.outline(cell), pixel - site * view().scale, colours[cell]);
    });
  }
}

// A cell is convex, so each row of pixels meets one side that runs up and one that runs down.
void MeshPicture::fillCell(std::span<const CellSide> sides, Vec2 origin, Colour colour) {
  if (sides.empty()) return;
  int top = last_.y + 1;
  int bottom = first_.y;
  Vec2 from = origin + sides.back().corner() * view().scale;
  for (const CellSide& side : sides) {
    const Vec2 to = origin + side.corner() * view().scale;
    const int begin = std::max(roundToInt(std::min(from.y, to.y)), first_.y);
    const int end = std::min(roundToInt(std::max(from.y, to.y)), last_.y + 1);
    const double slope = begin < end ? (to.x - from.x) / (to.y - from.y) : 0;
    for (int y = begin; y < end; ++y)
      crossings_[y][from.y < to.y ? 1 : 0] = roundToInt(from.x + (y + 0.5 - from.y) * slope);
    top = std::min(top, begin);
    bottom = std::max(bottom, end);
    from = to;
  }
  for (int y = top; y < bottom; ++y) {
    const int left = std::max(std::min(crossings_[y][0], crossings_[y][1]), first_.x);
    const int right = std::min(std::max(crossings_[y][0], crossings_[y][1]), last_.x + 1);
    if (left < right) pixels::fill(&image_.at(left, y), right - left, colour);
  }
}

void MeshPicture::line(Vec2 from, Vec2 to, Stroke stroke) {
  const Vec2 side = to - from;
  view().eachCopy(grid_, from, std::abs(side.x) + std::abs(side.y), [&](Vec2 pixel) {
    const Vec2 end = pixel + side * view().scale;
    stroke.width == 1 ? hairline(pixel, end, stroke.colour) : painter_.line(pixel, end, stroke);
  });
}

// Wu's line: each step along the longer axis shares the colour between two pixels.
void MeshPicture::hairline(Vec2 from, Vec2 to, Colour colour) {
  // So few shades still look smooth, and make a much smaller file.
  constexpr int kShades = 3;
  const bool steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
  const auto turned = [steep](auto at) { return steep ? decltype(at){at.y, at.x} : at; };
  from = turned(from);
  to = turned(to);
  if (from.x > to.x) std::swap(from, to);
  const Coord first = turned(first_);
  const Coord last = turned(last_);
  const int begin = std::max(roundToInt(from.x), first.x);
  const int end = std::min(roundToInt(to.x), last.x + 1);
  if (begin >= end) return;
  const double slope = (to.y - from.y) / (to.x - from.x);
  // A slanting line has more length to each step.
  const auto shades = static_cast<int>(kShades * std::sqrt(1 + slope * slope) * 256);
  const Coord stride = turned(Coord{1, image_.width});
  Colour* const corner = image_.pixels.data();
  // In 65536ths of a pixel.
  const int step = roundToInt(slope * 65536);
  int middle = roundToInt((from.y + (begin + 0.5 - from.x) * slope - 0.5) * 65536);
  for (int x = begin; x < end; ++x, middle += step) {
#pragma GCC unroll 2
    for (const int side : {0, 1}) {
      const int y = (middle >> 16) + side;
      if (y < first.y || y > last.y) continue;
      const int cover = side == 0 ? ~middle & 65535 : middle & 65535;
      const int share = ((cover * shades + (1 << 23)) >> 24) * colour.alpha / kShades;
      Colour& pixel = corner[x * stride.x + y * stride.y];
      pixel = pixels::mixed(pixel, colour, std::min(share, 256));
    }
  }
}

}  // namespace mapgen
