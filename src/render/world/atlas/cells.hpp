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

  /// At four positions in pixels: one channel in each result.
  [[gnu::always_inline]] std::array<Lanes, Count> at(Lanes x, Lanes y) const {
    const Lanes down = smaller(larger(y * perPixelY_ + (kPadding - 0.5F), 0), lastRow_);
    const WholeLanes row = truncated(down);
    const Lanes south = down - fractional(row);
    const Lanes skew = 0.5F * (fractional(row & 1) + south);
    const Lanes across = smaller(larger(x * perPixelX_ + (kPadding - 0.5F) - skew, 0), lastColumn_);
    const WholeLanes column = truncated(across);
    const Lanes east = across - fractional(column);
    // The rhombus of four centres is cut along its short diagonal.
    const Lanes beyond = east + south - 1;
    const WholeLanes upper = row * stride_ + column;
    const WholeLanes lower = upper + stride_ + (row & 1);
    const WholeLanes tip = beyond > 0 ? lower + 1 : upper;
    const Lanes tipShare = magnitude(beyond);
    const Lanes eastShare = smaller(east, 1 - south);
    const Lanes southShare = smaller(south, 1 - east);
    std::array<Lanes, Count> result;
#pragma GCC unroll 4
    for (std::size_t first = 0; first < Count; first += kLanes) {
      const auto blended = [&](int lane) {
        return loadLanes(&values_[tip[lane]][first]) * tipShare[lane] +
               loadLanes(&values_[upper[lane] + 1][first]) * eastShare[lane] +
               loadLanes(&values_[lower[lane]][first]) * southShare[lane];
      };
      transpose(&result[first], blended(0), blended(1), blended(2), blended(3));
    }
    return result;
  }

  /// The least and the most that a channel can be within a block.
  std::pair<float, float> range(std::size_t channel, const Block& block) const {
    const auto index = [](int pixel, float perPixel, float margin, float last) {
      return static_cast<int>(
          std::clamp(static_cast<float>(pixel) * perPixel + kPadding + margin, 0.0F, last));
    };
    std::pair result{1e9F, -1e9F};
    const int lastRow = index(block.top + kBlockSide, perPixelY_, 0.5F, lastRow_ + 1);
    const int lastColumn = index(block.left + kBlockSide, perPixelX_, 0.5F, lastColumn_ + 2);
    for (int row = index(block.top, perPixelY_, -0.5F, lastRow_); row <= lastRow; ++row) {
      for (int column = index(block.left, perPixelX_, -1, lastColumn_); column <= lastColumn; ++column) {
        const float value = values_[row * stride_ + column][channel];
        result = {std::min(result.first, value), std::max(result.second, value)};
      }
    }
    return result;
  }

 private:
  static_assert(Count % kLanes == 0);
  static constexpr int kPadding = 16;  ///< even, so that odd rows stay odd

  int stride_ = 0;
  float lastColumn_ = 0;
  float lastRow_ = 0;
  float perPixelX_ = 1;
  float perPixelY_ = 1;
  std::vector<Channels<Count>> values_;
};

}  // namespace mapgen::atlas
