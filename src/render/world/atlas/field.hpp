#pragma once

#include <array>
#include <utility>
#include <vector>

#include "core/math.hpp"
#include "render/world/atlas/cells.hpp"

namespace mapgen::atlas {

template <std::size_t Count>
using Channels = std::array<float, Count>;

/// Where the cells of a field lie in its array.
struct FieldLayout {
  static constexpr int kPadding = 16;  ///< even, so that odd rows stay odd

  bool transposed = false;
  int stride = 0;
  float lastColumn = 0;
  float lastRow = 0;
  float perPixelX = 1;
  float perPixelY = 1;
  std::vector<Flag> mirrored;  ///< on squares, by the north-western of four centres
};

/// Some numbers for each cell, blended linearly within each triangle of cell centres. So it is exact at the
/// centres, and between two neighbours it depends on those two alone.
///
/// It holds rows of squares or of pointy-top hexes; flat-top ones are held with x and y exchanged.
template <std::size_t Count>
class Field : public FieldLayout {
 public:
  Field(const Cells& cells, const PerTile<Channels<Count>>& values) {
    const Grid& grid = cells.grid();
    transposed = grid.shape() == Shape::hexFlat;
    const int columns = transposed ? grid.height() : grid.width();
    const int rows = transposed ? grid.width() : grid.height();
    stride = columns + 2 * kPadding;
    lastColumn = static_cast<float>(stride - 3);
    lastRow = static_cast<float>(rows + 2 * kPadding - 2);
    perPixelX = static_cast<float>(1 / (cells.size().x * grid.columnWidth()));
    perPixelY = static_cast<float>(1 / (cells.size().y * grid.rowHeight()));
    if (transposed) std::swap(perPixelX, perPixelY);
    const auto within = [](int at, int size, bool wraps) {
      return wraps ? floorMod(at, size) : std::clamp(at, 0, size - 1);
    };
    values_.reserve(static_cast<std::size_t>(stride) * (rows + 2 * kPadding));
    for (int row = -kPadding; row < rows + kPadding; ++row) {
      for (int column = -kPadding; column < columns + kPadding; ++column) {
        const int x = within(transposed ? row : column, grid.width(), grid.wrapsX());
        const int y = within(transposed ? column : row, grid.height(), grid.wrapsY());
        values_.push_back(values[TileId(y * grid.width() + x)]);
      }
    }
    if (grid.shape() == Shape::square) cutSquares(cells.tiles().diagonals());
  }

  const Channels<Count>* values() const { return values_.data(); }

  /// The least and the most that a channel can be within a block.
  std::pair<float, float> range(std::size_t channel, const Block& block) const {
    const auto index = [](int pixel, float perPixel, float margin, float last) {
      return static_cast<int>(
          std::clamp(static_cast<float>(pixel) * perPixel + kPadding + margin, 0.0F, last));
    };
    const int left = transposed ? block.top : block.left;
    const int top = transposed ? block.left : block.top;
    std::pair result{1e9F, -1e9F};
    const int endRow = index(top + kBlockSide, perPixelY, 0.5F, lastRow + 1);
    const int endColumn = index(left + kBlockSide, perPixelX, 0.5F, lastColumn + 2);
    for (int row = index(top, perPixelY, -0.5F, lastRow); row <= endRow; ++row) {
      for (int column = index(left, perPixelX, -1, lastColumn); column <= endColumn; ++column) {
        const float value = values_[row * stride + column][channel];
        result = {std::min(result.first, value), std::max(result.second, value)};
      }
    }
    return result;
  }

 private:
  /// Cuts each square of centres along the diagonal whose ends are more alike in the first channel, which
  /// turns stairs into slopes. Where both are, the higher ends are joined only if one may step between them.
  void cutSquares(Diagonals diagonals) {
    mirrored.resize(values_.size());
    for (std::size_t upper = 0; upper + stride + 1 < values_.size(); ++upper) {
      const float falling = std::abs(values_[upper][0] - values_[upper + stride + 1][0]);
      const float rising = std::abs(values_[upper + 1][0] - values_[upper + stride][0]);
      const bool fallingIsHigher = values_[upper][0] > values_[upper + 1][0];
      const bool falls =
          falling == rising ? fallingIsHigher == (diagonals == Diagonals::yes) : falling < rising;
      mirrored[upper] = falls ? 1 : 0;
    }
  }

  std::vector<Channels<Count>> values_;
};

}  // namespace mapgen::atlas
