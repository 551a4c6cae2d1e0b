#pragma once

#include <span>

#include "core/math.hpp"
#include "render/canvas/lanes.hpp"
#include "render/world/atlas/block.hpp"

namespace mapgen::atlas::MAPGEN_LANES_NAMESPACE {

using namespace lanes;

struct Octave {
  double wavelength;  ///< in units
  float strength;
};

inline constexpr int kRowGroups = kBlockSide / kLanes;

/// Gradient noise is separable: along one line of its lattice it is a value and a slope for each column of
/// pixels, and between two lines each pixel is a weighted sum of those four.
class NoiseLines {
 public:
  struct Line {
    std::array<Lanes, kRowGroups> value;
    std::array<Lanes, kRowGroups> slope;
  };

  NoiseLines(const Canvas& canvas, const Block& block, Stream stream, double wavelength)
      : key_(stream.bits()),
        columns_(std::max(roundToInt(canvas.period.x / wavelength), 1)),
        rows_(std::max(roundToInt(canvas.period.y / wavelength), 1)) {
    const double frequency = std::min(columns_ / canvas.period.x, 1.0);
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

  void trace(int row, Line& line) {
    const std::uint64_t rowKey =
        key_ + static_cast<std::uint64_t>(floorMod(row, rows_)) * 0xc2b2ae3d27d4eb4fULL;
    int column = floorMod(firstColumn_, columns_);
    for (int cell = 0; cell <= cell_.back() + 1; ++cell) {
      const std::uint64_t bits = mixBits(rowKey + static_cast<std::uint64_t>(column) * kGoldenGamma);
      east_[cell] = static_cast<float>(static_cast<std::int16_t>(bits)) * 0x1p-14F;
      south_[cell] = static_cast<float>(static_cast<std::int16_t>(bits >> 16)) * 0x1p-14F;
      column = column + 1 == columns_ ? 0 : column + 1;
    }
    for (int x = 0; x < kBlockSide; x += kLanes) {
      // A cell is no narrower than a pixel, so those of one group of pixels fit in the lanes.
      const int first = cell_[x];
      WholeLanes cells;
      std::memcpy(&cells, &cell_[x], sizeof cells);
      cells -= first;
      const Lanes across = loadLanes(&across_[x]);
      const Lanes share = fade(across);
      const Lanes southHere = picked(&south_[first], cells);
      line.value[x / kLanes] = picked(&east_[first], cells) * across * (1 - share) +
                               picked(&east_[first + 1], cells) * (across - 1) * share;
      line.slope[x / kLanes] = southHere + (picked(&south_[first + 1], cells) - southHere) * share;
    }
  }

  template <class Number>
  static Number fade(Number share) {
    return share * share * (3 - 2 * share);
  }

 private:
  std::uint64_t key_;
  int columns_;
  int rows_;
  int firstColumn_ = 0;
  double firstRow_ = 0;
  double rowStep_ = 0;
  std::array<int, kBlockSide> cell_{};
  std::array<float, kBlockSide> across_{};
  // The gradients along the line in hand.
  std::array<float, kBlockSide + kLanes> east_{};
  std::array<float, kBlockSide + kLanes> south_{};
};

inline void addOctave(Plane& plane, NoiseLines& lines, float strength) {
  int row = floorToInt(lines.rowAt(0));
  std::array<NoiseLines::Line, 2> traced;  // the even row and the odd one
  lines.trace(row, traced[row & 1]);
  lines.trace(row + 1, traced[~row & 1]);
  for (int y = 0; y < kBlockSide; ++y) {
    while (lines.rowAt(y) >= row + 1) {
      lines.trace(row + 2, traced[row & 1]);
      ++row;
    }
    const NoiseLines::Line& upper = traced[row & 1];
    const NoiseLines::Line& lower = traced[~row & 1];
    const auto down = static_cast<float>(lines.rowAt(y) - row);
    const float below = NoiseLines::fade(down) * strength;
    const float above = strength - below;
    float* sums = &plane[static_cast<std::size_t>(y) * kBlockSide];
#pragma GCC unroll 4
    for (int group = 0; group < kRowGroups; ++group, sums += kLanes) {
      storeLanes(sums, loadLanes(sums) + ((upper.value[group] + upper.slope[group] * down) * above +
                                          (lower.value[group] + lower.slope[group] * (down - 1)) * below));
    }
  }
}

/// Sums octaves of gradient noise, each from about -strength to strength, that repeat with the map. Octaves
/// too fine for the pixels are left out.
inline void fillNoise(Plane& plane, const Canvas& canvas, const Block& block, Stream stream,
                      double unitPixels, std::span<const Octave> octaves) {
  constexpr double kFinestWavelength = 2.4;
  plane.fill(0);
  int index = 0;
  for (const Octave& octave : octaves) {
    const Stream own = stream.at(index++);
    if (octave.wavelength * unitPixels < kFinestWavelength) continue;
    NoiseLines lines(canvas, block, own, octave.wavelength * unitPixels);
    addOctave(plane, lines, octave.strength);
  }
}

}  // namespace mapgen::atlas::MAPGEN_LANES_NAMESPACE
