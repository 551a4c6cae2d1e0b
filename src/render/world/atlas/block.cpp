#include "render/world/atlas/block.hpp"

#include "core/math.hpp"

namespace mapgen::atlas {
namespace {

using BlockRow = std::array<float, kBlockSide>;

/// Gradient noise is separable: along one line of its lattice it is a value and a slope for each column of
/// pixels, and between two lines each pixel is a weighted sum of those four.
class NoiseLines {
 public:
  struct Line {
    BlockRow value;
    BlockRow slope;
  };

  NoiseLines(const Canvas& canvas, const Block& block, Stream stream, double wavelength)
      : key_(stream.bits()),
        columns_(std::max(roundToInt(canvas.period.x / wavelength), 1)),
        rows_(std::max(roundToInt(canvas.period.y / wavelength), 1)) {
    const double frequency = columns_ / canvas.period.x;
    const double start = (block.left + 0.5) * frequency + stream.at(0).unit();
    firstColumn_ = floorToInt(start);
    for (int x = 0; x < kBlockSide; ++x) {
      const double position = start - firstColumn_ + x * frequency;
      cell_[x] = std::min(static_cast<int>(position), kBlockSide - 1);
      across_[x] = static_cast<float>(position - cell_[x]);
    }
    rowStep_ = rows_ / canvas.period.y;
    firstRow_ = (block.top + 0.5) * rowStep_ + stream.at(1).unit();
  }

  double rowAt(int y) const { return firstRow_ + y * rowStep_; }

  void trace(int row, Line& line) const {
    std::array<float, kBlockSide + 1> east;
    std::array<float, kBlockSide + 1> south;
    const std::uint64_t rowKey =
        key_ + static_cast<std::uint64_t>(floorMod(row, rows_)) * 0xc2b2ae3d27d4eb4fULL;
    int column = floorMod(firstColumn_, columns_);
    for (int cell = 0; cell <= cell_.back() + 1; ++cell) {
      const std::uint64_t bits = mixBits(rowKey + static_cast<std::uint64_t>(column) * kGoldenGamma);
      east[cell] = static_cast<float>(static_cast<std::int16_t>(bits)) * 0x1p-14F;
      south[cell] = static_cast<float>(static_cast<std::int16_t>(bits >> 16)) * 0x1p-14F;
      column = column + 1 == columns_ ? 0 : column + 1;
    }
    for (int x = 0; x < kBlockSide; ++x) {
      const int cell = cell_[x];
      const float across = across_[x];
      const float share = fade(across);
      line.value[x] = east[cell] * across * (1 - share) + east[cell + 1] * (across - 1) * share;
      line.slope[x] = south[cell] + (south[cell + 1] - south[cell]) * share;
    }
  }

  static float fade(float share) { return share * share * (3 - 2 * share); }

 private:
  std::uint64_t key_;
  int columns_;
  int rows_;
  int firstColumn_ = 0;
  double firstRow_ = 0;
  double rowStep_ = 0;
  std::array<int, kBlockSide> cell_{};
  BlockRow across_{};
};

void addOctave(Plane& plane, const NoiseLines& lines, float strength) {
  int row = floorToInt(lines.rowAt(0));
  NoiseLines::Line upper;
  NoiseLines::Line lower;
  lines.trace(row, upper);
  lines.trace(row + 1, lower);
  for (int y = 0; y < kBlockSide; ++y) {
    while (lines.rowAt(y) >= row + 1) {
      upper = lower;
      lines.trace(++row + 1, lower);
    }
    const auto down = static_cast<float>(lines.rowAt(y) - row);
    const float below = NoiseLines::fade(down) * strength;
    const float above = strength - below;
    // A local sum, which the compiler knows not to overlap the plane.
    BlockRow sum;
    for (int x = 0; x < kBlockSide; ++x) {
      sum[x] = (upper.value[x] + upper.slope[x] * down) * above +
               (lower.value[x] + lower.slope[x] * (down - 1)) * below;
    }
    for (int x = 0; x < kBlockSide; ++x) plane[y * kBlockSide + x] += sum[x];
  }
}

}  // namespace

void fillNoise(Plane& plane, const Canvas& canvas, const Block& block, Stream stream, double unitPixels,
               std::span<const Octave> octaves) {
  constexpr double kFinestWavelength = 2.4;
  plane.fill(0);
  int index = 0;
  for (const Octave& octave : octaves) {
    const Stream own = stream.at(index++);
    if (octave.wavelength * unitPixels < kFinestWavelength) continue;
    addOctave(plane, NoiseLines(canvas, block, own, octave.wavelength * unitPixels), octave.strength);
  }
}

}  // namespace mapgen::atlas
