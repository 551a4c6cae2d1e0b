#pragma once

#include <array>
#include <cstdint>

#include "core/random.hpp"

namespace mapgen {

/// Gradient noise inside one cell of an endless lattice, from about -1 to 1. The caller names the four
/// lattice lines, so that it may wrap them; `x` and `y` run from 0 to 1 across the cell.
inline double latticeNoise(std::uint64_t key, std::int64_t left, std::int64_t right, std::int64_t top,
                           std::int64_t bottom, double x, double y) {
  static constexpr std::array<double, 20> kWave{0.276,  0.786,  1.176,  1.387,  1.387,  1.176,  0.786,
                                                0.276,  -0.276, -0.786, -1.176, -1.387, -1.387, -1.176,
                                                -0.786, -0.276, 0.276,  0.786,  1.176,  1.387};
  const auto slope = [key](std::int64_t column, std::int64_t row, double dx, double dy) {
    std::uint64_t bits = key + static_cast<std::uint64_t>(column) * kGoldenGamma +
                         static_cast<std::uint64_t>(row) * 0xc2b2ae3d27d4eb4fULL;
    bits = (bits ^ (bits >> 32)) * 0xd6e8feb86659fd93ULL;
    return kWave[(bits >> 60) + 4] * dx + kWave[bits >> 60] * dy;
  };
  const double across = x * x * x * (x * (x * 6 - 15) + 10);
  const double down = y * y * y * (y * (y * 6 - 15) + 10);
  const double topLeft = slope(left, top, x, y);
  const double bottomLeft = slope(left, bottom, x, y - 1);
  const double upper = topLeft + (slope(right, top, x - 1, y) - topLeft) * across;
  const double lower = bottomLeft + (slope(right, bottom, x - 1, y - 1) - bottomLeft) * across;
  return upper + (lower - upper) * down;
}

struct NoiseShape {
  double wavelength = 8;   ///< of the coarsest octave
  int octaves = 3;         ///< each is twice as fine as the last
  double roughness = 0.5;  ///< each octave's strength, relative to the last
  double periodX = 0;      ///< the noise repeats after this distance; 0 for never
  double periodY = 0;
};

/// Coherent noise with a standard deviation near 0.33 whatever the octaves, so mostly within -1 to 1.
/// It holds for coordinates far beyond 2^31.
class Noise {
 public:
  static constexpr int kMaxOctaves = 10;

  Noise(Stream stream, const NoiseShape& shape);
  double at(double x, double y) const;

 private:
  struct Octave {
    std::uint64_t key;
    double frequencyX, frequencyY, shiftX, shiftY, strength;
    std::int64_t cellsX, cellsY;
  };
  std::array<Octave, kMaxOctaves> octaves_{};
  int count_;
};

}  // namespace mapgen
