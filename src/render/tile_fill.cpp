#include "render/tile_fill.hpp"

#include <vector>

#include "core/math.hpp"

namespace mapgen {
namespace {

/// The tile under a position, the one across its nearest side, and the distance to that side.
struct TileHit {
  Colour own;
  Colour across;
  float distance;
};

/// The one or two rows of tiles that a horizontal line can pass through.
class TileScan {
 public:
  TileScan(const Grid& grid, const PerTile<Colour>& colours, double y)
      : width_(grid.width()), hex_(grid.shape() == Shape::hex) {
    const int upper = floorToInt(y / grid.rowHeight() - 0.5);
    for (int index = 0; index < 2; ++index) {
      const int row = upper + index;
      const bool inside = row >= 0 && row < grid.height();
      rows_[index] = {inside ? &colours[TileId(row * width_)] : nullptr, hex_ && (row & 1) != 0 ? 0.5F : 0.0F,
                      static_cast<float>(square(y - (row + 0.5) * grid.rowHeight()))};
    }
  }

  TileHit at(float x) const {
    const Place upper = place(rows_[0], x);
    const Place lower = place(rows_[1], x);
    const Place& near = upper.squared <= lower.squared ? upper : lower;
    const Place& far = upper.squared <= lower.squared ? lower : upper;
    const float toRow = (far.squared - near.squared) / 2;
    const float toSide = 0.5F - std::abs(near.offset);
    if (toRow < toSide) return {colour(*near.row, near.column), colour(*far.row, far.column), toRow};
    return {colour(*near.row, near.column), colour(*near.row, near.column + (near.offset < 0 ? -1 : 1)),
            toSide};
  }

 private:
  struct Row {
    const Colour* colours;
    float shift;
    float downSquared;
  };
  struct Place {
    const Row* row;
    int column;
    float offset;
    float squared;
  };

  static Place place(const Row& row, float x) {
    const int column = floorToInt(x - row.shift);
    const float offset = x - row.shift - static_cast<float>(column) - 0.5F;
    return {&row, column, offset, offset * offset + row.downSquared};
  }
  Colour colour(const Row& row, int column) const {
    return row.colours != nullptr && column >= 0 && column < width_ ? row.colours[column]
                                                                    : Colour{0, 0, 0, 0};
  }

  int width_;
  bool hex_;
  std::array<Row, 2> rows_{};
};

Colour towards(Colour from, Colour to, float share) {
  const int part = static_cast<int>(share * 256);
  const auto channel = [part](int a, int b) {
    return static_cast<std::uint8_t>(a + ((b - a) * part + 128) / 256);
  };
  return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue), 255};
}

void fillRowOfLargeTiles(std::span<Colour> pixels, const TileScan& scan, double firstX, double scale,
                         Colour lines) {
  const auto lineWidth = static_cast<float>(std::max(1.0, scale / 40));
  const auto lineStrength = static_cast<float>(lines.alpha / 255.0 * smoothStep(4, 12, scale));
  const float reach = lineWidth / 2 + 0.5F;
  const double step = 1 / scale;
  for (std::size_t x = 0; x < pixels.size();) {
    const TileHit hit = scan.at(static_cast<float>(firstX + static_cast<double>(x) * step));
    const float distance = hit.distance * static_cast<float>(scale);
    if (distance >= reach) {
      // The pixels up to the nearest side are in the same tile.
      const std::size_t run = std::min(static_cast<std::size_t>(distance - reach) + 1, pixels.size() - x);
      if (hit.own.alpha != 0) std::fill_n(&pixels[x], run, hit.own);
      x += run;
      continue;
    }
    Colour& pixel = pixels[x++];
    if (hit.own.alpha == 0 && hit.across.alpha == 0) continue;
    pixel = towards(hit.own.alpha != 0 ? hit.own : pixel, hit.across.alpha != 0 ? hit.across : pixel,
                    std::max(0.5F - distance, 0.0F));
    pixel = towards(pixel, lines, std::min(reach - distance, 1.0F) * lineStrength);
  }
}

}  // namespace

void fillTiles(Image& image, const View& view, const Grid& grid, const PerTile<Colour>& colours,
               Colour lines) {
  const int left = std::clamp(floorToInt(view.area.x), 0, image.width);
  const int right = std::clamp(roundToInt(view.area.right()), left, image.width);
  const int bottom = std::min(roundToInt(view.area.bottom()), image.height);
  for (int y = std::max(floorToInt(view.area.y), 0); y < bottom && left < right; ++y) {
    const std::span<Colour> pixels(&image.at(left, y), right - left);
    const Vec2 first = view.toMap({left + 0.5, y + 0.5});
    if (view.scale >= 2) {
      fillRowOfLargeTiles(pixels, TileScan(grid, colours, first.y), first.x, view.scale, lines);
      continue;
    }
    // Several tiles meet in each pixel, so four samples are averaged.
    const double quarter = 0.25 / view.scale;
    const std::array scans{TileScan(grid, colours, first.y - quarter),
                           TileScan(grid, colours, first.y + quarter)};
    for (std::size_t x = 0; x < pixels.size(); ++x) {
      const auto sample = [&](int row, double offset) {
        const Colour colour =
            scans[row].at(static_cast<float>(first.x + static_cast<double>(x) / view.scale + offset)).own;
        return colour.alpha != 0 ? colour : pixels[x];
      };
      pixels[x] = towards(towards(sample(0, -quarter), sample(0, quarter), 0.5F),
                          towards(sample(1, -quarter), sample(1, quarter), 0.5F), 0.5F);
    }
  }
}

PerTile<Colour> legendColours(const Layer& layer) {
  PerTile<Colour> colours(layer.values.size(), {0, 0, 0, 0});
  for (const TileId tile : colours.ids()) {
    if (const LegendEntry* entry = layer.entry(tile)) colours[tile] = entry->colour;
  }
  return colours;
}

}  // namespace mapgen
