#pragma once

#include <array>
#include <utility>
#include <vector>

#include "core/math.hpp"
#include "render/world/atlas/cells.hpp"

namespace mapgen::atlas {

template <std::size_t Count>
using Channels = std::array<float, Count>;

/// For each of four positions, the three cell centres around it and the share of each.
struct Triangles {
  std::array<WholeLanes, 3> corners;
  std::array<Lanes, 3> shares;

  /// With `amount` 1 the nearest centre takes nearly all, so that cells meet at a line.
  Triangles sharpened(Lanes amount) const {
    std::array<Lanes, 3> powers = shares;
    for (Lanes& power : powers) power = power * power * power * power * power * power;
    const Lanes scale = 1 / (powers[0] + powers[1] + powers[2]);
    Triangles result = *this;
    for (std::size_t index = 0; index < shares.size(); ++index)
      result.shares[index] += (powers[index] * scale - shares[index]) * amount;
    return result;
  }
};

/// Some numbers for each cell, blended linearly within each triangle of cell centres. So it is exact at the
/// centres, and between two neighbours it depends on those two alone.
///
/// It holds rows of squares or of pointy-top hexes; flat-top ones are held with x and y exchanged.
template <std::size_t Count>
class Field {
 public:
  Field() = default;
  Field(const Cells& cells, const PerTile<Channels<Count>>& values)
      : transposed_(cells.grid().shape() == Shape::hexFlat) {
    const Grid& grid = cells.grid();
    const int columns = transposed_ ? grid.height() : grid.width();
    const int rows = transposed_ ? grid.width() : grid.height();
    stride_ = columns + 2 * kPadding;
    lastColumn_ = static_cast<float>(stride_ - 3);
    lastRow_ = static_cast<float>(rows + 2 * kPadding - 2);
    perPixelX_ = static_cast<float>(1 / (cells.size().x * grid.columnWidth()));
    perPixelY_ = static_cast<float>(1 / (cells.size().y * grid.rowHeight()));
    if (transposed_) std::swap(perPixelX_, perPixelY_);
    const auto within = [](int at, int size, bool wraps) {
      return wraps ? floorMod(at, size) : std::clamp(at, 0, size - 1);
    };
    values_.reserve(static_cast<std::size_t>(stride_) * (rows + 2 * kPadding));
    for (int row = -kPadding; row < rows + kPadding; ++row) {
      for (int column = -kPadding; column < columns + kPadding; ++column) {
        const int x = within(transposed_ ? row : column, grid.width(), grid.wrapsX());
        const int y = within(transposed_ ? column : row, grid.height(), grid.wrapsY());
        values_.push_back(values[TileId(y * grid.width() + x)]);
      }
    }
    if (grid.shape() == Shape::square) cutSquares(cells.tiles().diagonals());
  }

  /// Four positions, in pixels.
  [[gnu::always_inline]] Triangles locate(Lanes x, Lanes y) const {
    if (transposed_) std::swap(x, y);
    const bool squares = !mirrored_.empty();
    const Lanes down = smaller(larger(y * perPixelY_ + (kPadding - 0.5F), 0), lastRow_);
    const WholeLanes row = truncated(down);
    const Lanes south = down - fractional(row);
    const WholeLanes odd = row & (squares ? 0 : 1);
    const Lanes skew = (squares ? 0.0F : 0.5F) * (fractional(odd) + south);
    const Lanes across = smaller(larger(x * perPixelX_ + (kPadding - 0.5F) - skew, 0), lastColumn_);
    const WholeLanes column = truncated(across);
    Lanes east = across - fractional(column);
    WholeLanes upper = row * stride_ + column;
    WholeLanes onward = WholeLanes{} + 1;
    if (squares) {
      const WholeLanes mirrored{mirrored_[upper[0]], mirrored_[upper[1]], mirrored_[upper[2]],
                                mirrored_[upper[3]]};
      east = mirrored > 0 ? 1 - east : east;
      upper += mirrored;
      onward -= 2 * mirrored;
    }
    // The four centres around are cut apart along the diagonal that rises eastward.
    const Lanes beyond = east + south - 1;
    const WholeLanes lower = upper + stride_ + odd;
    return {{beyond > 0 ? lower + onward : upper, upper + onward, lower},
            {magnitude(beyond), smaller(east, 1 - south), smaller(south, 1 - east)}};
  }

  /// The first `Wanted` channels, one in each result.
  template <std::size_t Wanted = Count>
  [[gnu::always_inline]] std::array<Lanes, Wanted> at(const Triangles& where) const {
    std::array<Lanes, Wanted> result;
#pragma GCC unroll 4
    for (std::size_t first = 0; first < Wanted; first += kLanes) {
      const auto blended = [&](int lane) {
        return loadLanes(&values_[where.corners[0][lane]][first]) * where.shares[0][lane] +
               loadLanes(&values_[where.corners[1][lane]][first]) * where.shares[1][lane] +
               loadLanes(&values_[where.corners[2][lane]][first]) * where.shares[2][lane];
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
    const int left = transposed_ ? block.top : block.left;
    const int top = transposed_ ? block.left : block.top;
    std::pair result{1e9F, -1e9F};
    const int lastRow = index(top + kBlockSide, perPixelY_, 0.5F, lastRow_ + 1);
    const int lastColumn = index(left + kBlockSide, perPixelX_, 0.5F, lastColumn_ + 2);
    for (int row = index(top, perPixelY_, -0.5F, lastRow_); row <= lastRow; ++row) {
      for (int column = index(left, perPixelX_, -1, lastColumn_); column <= lastColumn; ++column) {
        const float value = values_[row * stride_ + column][channel];
        result = {std::min(result.first, value), std::max(result.second, value)};
      }
    }
    return result;
  }

 private:
  static_assert(Count % kLanes == 0);
  static constexpr int kPadding = 16;  ///< even, so that odd rows stay odd

  /// Cuts each square of centres along the diagonal whose ends are more alike in the first channel, which
  /// turns stairs into slopes. Where both are, the higher ends are joined only if one may step between them.
  void cutSquares(Diagonals diagonals) {
    mirrored_.resize(values_.size());
    for (std::size_t upper = 0; upper + stride_ + 1 < values_.size(); ++upper) {
      const float falling = std::abs(values_[upper][0] - values_[upper + stride_ + 1][0]);
      const float rising = std::abs(values_[upper + 1][0] - values_[upper + stride_][0]);
      const bool fallingIsHigher = values_[upper][0] > values_[upper + 1][0];
      const bool falls =
          falling == rising ? fallingIsHigher == (diagonals == Diagonals::yes) : falling < rising;
      mirrored_[upper] = falls ? 1 : 0;
    }
  }

  bool transposed_ = false;
  int stride_ = 0;
  float lastColumn_ = 0;
  float lastRow_ = 0;
  float perPixelX_ = 1;
  float perPixelY_ = 1;
  std::vector<Channels<Count>> values_;
  std::vector<Flag> mirrored_;  ///< on squares, by the north-western of four centres
};

}  // namespace mapgen::atlas
