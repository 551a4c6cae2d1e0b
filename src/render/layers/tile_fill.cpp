#include "render/layers/tile_fill.hpp"

#include <algorithm>
#include <cstring>
#include <span>
#include <vector>

#include "core/math.hpp"
#include "render/canvas/pixels.hpp"

namespace mapgen {
namespace {

/// In pixels. Smaller tiles have no shape to speak of.
constexpr double kLeastOutlinedTile = 3;

/// `share` runs from 0 to 1.
[[gnu::always_inline]] inline Colour towards(Colour from, Colour to, float share) {
  return pixels::mixed(from, to, static_cast<int>(share * 256));
}

/// Fills one row of pixels from west to east: plain runs within tiles, and blended pixels at their sides.
class RowFiller {
 public:
  RowFiller(std::span<Colour> pixels, double scale, Colour lines)
      : pixels_(pixels),
        lines_(lines),
        reach_(static_cast<float>(std::max(1.0, scale / 40) / 2 + 0.5)),
        strength_(static_cast<float>(lines.alpha / 255.0 * smoothStep(4, 12, scale))) {}

  /// Goes on to the side at pixel `side`, beyond which lies `next` as far as `nextSide`. `facing` is how
  /// squarely the sides cross the row.
  void cross(double side, double nextSide, float facing, Colour next) {
    const double blur = reach_ / facing;
    const int count = static_cast<int>(pixels_.size());
    const int plainEnd = std::min(roundToInt(side - blur), count);
    if (own_.alpha != 0 && plainEnd > x_) pixels::fill(&pixels_[x_], plainEnd - x_, own_);
    x_ = std::max(x_, plainEnd);
    const int end = std::min(roundToInt(std::min(side + blur, (side + nextSide) / 2)), count);
    // Nearly every side takes four pixels or fewer, and the next tile can paint over those that are too many.
    if (x_ < end && end <= x_ + lanes::kLanes &&
        x_ + lanes::kLanes <= std::min(roundToInt(nextSide - blur), count) && own_.alpha == 255 &&
        next.alpha == 255) {
      using namespace lanes;
      const Lanes beyond = (laneCentres() + static_cast<float>(x_ - side)) * facing;
      std::array four{own_, own_, own_, own_};
      pixels::mixFour(four.data(), next, truncated(clampUnit(beyond + 0.5F) * 256));
      pixels::mixFour(four.data(), lines_,
                      truncated(clampUnit(reach_ - magnitude(beyond)) * strength_ * 256));
      std::ranges::copy(four, &pixels_[x_]);
      x_ = end;
    }
    for (; x_ < end; ++x_) {
      if (own_.alpha == 0 && next.alpha == 0) continue;
      Colour& pixel = pixels_[x_];
      const float beyond = static_cast<float>(x_ + 0.5 - side) * facing;
      pixel = towards(own_.alpha != 0 ? own_ : pixel, next.alpha != 0 ? next : pixel,
                      lanes::clampUnit(beyond + 0.5F));
      drawLine(pixel, beyond);
    }
    own_ = next;
  }

  void drawLine(Colour& pixel, float distance) const {
    pixel = towards(pixel, lines_, lanes::clampUnit(reach_ - std::abs(distance)) * strength_);
  }

 private:
  std::span<Colour> pixels_;
  Colour lines_;
  float reach_;
  float strength_;
  Colour own_{0, 0, 0, 0};
  int x_ = 0;
};

/// `west` is the pixel, within the row, of the map's west edge; `y` is a map position. For flat-top hexes all
/// this is transposed: the pixels are a column.
void fillRowOfLargeTiles(std::span<Colour> pixels, double west, double y, double scale, const Grid& grid,
                         const PerTile<Colour>& colours, Colour lines) {
  const bool transposed = grid.shape() == Shape::hexFlat;
  const auto colourAt = [&](int column, int row) {
    if (transposed) std::swap(column, row);
    const bool inside = column >= 0 && column < grid.width() && row >= 0 && row < grid.height();
    return inside ? colours[TileId(row * grid.width() + column)] : Colour{0, 0, 0, 0};
  };
  const bool iso = grid.shape() == Shape::iso;
  const bool staggered = grid.shape() != Shape::square;
  const double rows = iso ? y / kIsoRowHeight - 0.5 : staggered ? y / kHexRowHeight - 1.0 / 6 : y;
  const int row = floorToInt(rows);
  const double pitch = iso ? grid.columnWidth() * scale : scale;
  // The tips of staggered tiles alternate with those of the next row: in the last third of a row of hexes,
  // and all along a row of `iso` squares.
  const double gap = (iso ? rows - row : staggered ? std::max((rows - row) * 3 - 2, 0.0) : 0) * pitch;
  const float facing = iso ? static_cast<float>(kIsoRowHeight) : gap > 0 ? 0.5F : 1;
  const int odd = staggered ? row & 1 : 0;
  RowFiller filler(pixels, scale, lines);
  for (int column = -1; column <= (transposed ? grid.height() : grid.width()) + 1; ++column) {
    // On half pixels, the sides have few patterns of blends, which makes a PNG much smaller.
    const double side = roundToInt(2 * (west + (column + 0.5 * odd) * pitch)) / 2.0;
    if (gap > 0) filler.cross(side - gap / 2, side + gap / 2, facing, colourAt(column - 1 + odd, row + 1));
    filler.cross(side + gap / 2, side + pitch - gap / 2, facing, colourAt(column, row));
  }
  const auto toLevelSide = static_cast<float>(std::abs(rows - roundToInt(rows)) * scale);
  if (staggered || toLevelSide > scale / 80 + 1) return;
  for (Colour& pixel : pixels) filler.drawLine(pixel, toLevelSide);
}

/// Whether two rows of pixels cross the same tiles, and only their upright sides. `upper` and `lower` are map
/// positions.
bool crossSameSides(const Grid& grid, double upper, double lower, double scale) {
  const auto bothWithin = [&](double offset, double from, double to) {
    const double first = upper / grid.rowHeight() - offset;
    const int row = floorToInt(first);
    return first - row > from && lower / grid.rowHeight() - offset - row < to;
  };
  const double lineReach = 1.0 / 80 + 1 / scale;
  return grid.shape() == Shape::hex
             ? bothWithin(1.0 / 6, 0, 2.0 / 3)
             : grid.shape() == Shape::square && bothWithin(0, lineReach, 1 - lineReach);
}

/// Several tiles meet in each pixel, so four samples are averaged.
void fillRowOfSmallTiles(std::span<Colour> pixels, Vec2 first, double scale, const Grid& grid,
                         const PerTile<Colour>& colours) {
  for (std::size_t x = 0; x < pixels.size(); ++x) {
    const auto sample = [&](double east, double south) {
      const TileId tile = grid.tileAt(first + Vec2{static_cast<double>(x) + east, south} * (1 / scale));
      return tile.valid() && colours[tile].alpha != 0 ? colours[tile] : pixels[x];
    };
    pixels[x] = towards(towards(sample(-0.25, -0.25), sample(0.25, -0.25), 0.5F),
                        towards(sample(-0.25, 0.25), sample(0.25, 0.25), 0.5F), 0.5F);
  }
}

}  // namespace

void fillTiles(Image& image, const View& view, const Grid& grid, const PerTile<Colour>& colours,
               Colour lines) {
  const int left = std::clamp(floorToInt(view.area.x), 0, image.width);
  const int right = std::clamp(roundToInt(view.area.right()), left, image.width);
  const int bottom = std::min(roundToInt(view.area.bottom()), image.height);
  const int top = std::clamp(floorToInt(view.area.y), 0, std::max(bottom, 0));
  const bool large = view.scale >= kLeastOutlinedTile;
  if (large && grid.shape() == Shape::hexFlat) {
    std::vector<Colour> column(std::max(bottom - top, 0));
    for (int x = left; x < right; ++x) {
      for (int y = top; y < bottom; ++y) column[y - top] = image.at(x, y);
      fillRowOfLargeTiles(column, view.origin.y - top, view.toMap({x + 0.5, 0}).x, view.scale, grid, colours,
                          lines);
      for (int y = top; y < bottom; ++y) image.at(x, y) = column[y - top];
    }
    return;
  }
  std::vector<Colour> groundAbove(right - left);  // the row above, before it was filled
  const std::size_t bytes = groundAbove.size() * sizeof(Colour);
  for (int y = top; y < bottom && left < right; ++y) {
    const std::span<Colour> pixels(&image.at(left, y), right - left);
    const Vec2 first = view.toMap({left + 0.5, y + 0.5});
    if (large && y > top && crossSameSides(grid, view.toMap({0, y - 0.5}).y, first.y, view.scale) &&
        std::memcmp(pixels.data(), groundAbove.data(), bytes) == 0) {
      std::copy_n(&image.at(left, y - 1), pixels.size(), pixels.begin());
    } else if (large) {
      std::ranges::copy(pixels, groundAbove.begin());
      fillRowOfLargeTiles(pixels, view.origin.x - left, first.y, view.scale, grid, colours, lines);
    } else {
      fillRowOfSmallTiles(pixels, first, view.scale, grid, colours);
    }
  }
}

void fillTiles(Painter& painter, const View& view, const Grid& grid, const PerTile<Colour>& colours,
               Colour lines) {
  if (Image* image = painter.raster()) return fillTiles(*image, view, grid, colours, lines);
  for (const TileId tile : grid.tiles()) {
    const Colour colour = colours[tile];
    if (colour.alpha == 0) continue;
    // The outline also covers the seams that would show between polygons.
    painter.stamp(toHex(colour), view.centre(grid, tile), view.scale, [&](Painter& inner) {
      inner.polygon(view.shapeAt(grid, {}), colour);
      inner.outline(view.shapeAt(grid, {}), {blend(colour, lines, lines.alpha / 255.0), view.scale / 24});
    });
  }
}

}  // namespace mapgen
