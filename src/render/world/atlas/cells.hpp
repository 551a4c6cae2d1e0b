#pragma once

#include <array>
#include <vector>

#include "core/math.hpp"
#include "render/world/atlas/block.hpp"

namespace mapgen::atlas {

/// The map's tiles, or larger hexes over the same ground where tiles would be smaller than wanted. Work and
/// memory then follow the size of the picture, whatever the size of the map.
class Cells {
 public:
  Cells(const Grid& tiles, const Canvas& canvas, double leastPixels);

  const Grid& grid() const { return grid_; }
  bool areTiles() const { return grid_ == tiles_; }
  TileId cellOf(TileId tile) const;
  /// Pixels for each unit of this grid, east and south.
  Vec2 size() const { return size_; }
  Vec2 toPixel(Vec2 position) const { return {position.x * size_.x, position.y * size_.y}; }

 private:
  Grid tiles_;
  Grid grid_;
  Vec2 size_;
};

template <std::size_t Count>
using Channels = std::array<float, Count>;

/// Some numbers for each cell, blended linearly within each triangle of cell centres. So it is exact at the
/// centres, and between two neighbours it depends on those two alone.
template <std::size_t Count>
class Field {
 public:
  Field() = default;
  Field(const Cells& cells, const PerTile<Channels<Count>>& values)
      : stride_(cells.grid().width() + 2 * kPadding),
        lastColumn_(static_cast<float>(stride_ - 3)),
        lastRow_(static_cast<float>(cells.grid().height() + 2 * kPadding - 2)),
        perPixelX_(static_cast<float>(1 / cells.size().x)),
        perPixelY_(static_cast<float>(1 / (cells.size().y * kHexRowHeight))) {
    const Grid& grid = cells.grid();
    const auto within = [](int at, int size, bool wraps) {
      return wraps ? floorMod(at, size) : std::clamp(at, 0, size - 1);
    };
    values_.reserve(static_cast<std::size_t>(stride_) * (grid.height() + 2 * kPadding));
    for (int y = -kPadding; y < grid.height() + kPadding; ++y) {
      const int row = within(y, grid.height(), grid.wrapsY()) * grid.width();
      for (int x = -kPadding; x < grid.width() + kPadding; ++x) {
        values_.push_back(values[TileId(row + within(x, grid.width(), grid.wrapsX()))]);
      }
    }
  }

  /// At a position in pixels.
  Channels<Count> at(float x, float y) const {
    const float down = std::min(std::max(y * perPixelY_ + (kPadding - 0.5F), 0.0F), lastRow_);
    const int row = static_cast<int>(down);
    const float south = down - static_cast<float>(row);
    const float skew = 0.5F * (static_cast<float>(row & 1) + south);
    const float across = std::min(std::max(x * perPixelX_ + (kPadding - 0.5F) - skew, 0.0F), lastColumn_);
    const int column = static_cast<int>(across);
    const float east = across - static_cast<float>(column);
    const Channels<Count>* upper = &values_[static_cast<std::size_t>(row) * stride_ + column];
    const Channels<Count>* lower = upper + stride_ + (row & 1);
    // The rhombus of four centres is cut along its short diagonal.
    const float beyond = east + south - 1;
    const Channels<Count>& tip = *(beyond > 0 ? lower + 1 : upper);
    const float tipShare = std::abs(beyond);
    const float eastShare = std::min(east, 1 - south);
    const float southShare = std::min(south, 1 - east);
    Channels<Count> result;
#pragma GCC unroll 16
    for (std::size_t index = 0; index < Count; ++index) {
      result[index] = tip[index] * tipShare + upper[1][index] * eastShare + lower[0][index] * southShare;
    }
    return result;
  }

 private:
  static constexpr int kPadding = 16;  ///< even, so that odd rows stay odd

  int stride_ = 0;
  float lastColumn_ = 0;
  float lastRow_ = 0;
  float perPixelX_ = 1;
  float perPixelY_ = 1;
  std::vector<Channels<Count>> values_;
};

}  // namespace mapgen::atlas
