#include "core/noise.hpp"

#include "core/math.hpp"

namespace mapgen {
namespace {

struct LatticeSpan {
  std::int64_t low, high;
  double share;
};

inline LatticeSpan latticeSpan(double position, std::int64_t cells) {
  auto low = static_cast<std::int64_t>(position);
  if (position < static_cast<double>(low)) --low;
  const double share = position - static_cast<double>(low);
  if (cells == 0) return {low, low + 1, share};
  if (low >= cells) low -= cells;
  if (low < 0 || low >= cells) low = floorMod(low, cells);
  return {low, low + 1 == cells ? 0 : low + 1, share};
}

}  // namespace

Noise::Noise(Stream stream, const NoiseShape& shape) : count_(std::clamp(shape.octaves, 1, kMaxOctaves)) {
  Random random(stream);
  double wavelength = shape.wavelength;
  double strength = 1;
  double power = 0;
  for (int index = 0; index < count_; ++index) {
    Octave& octave = octaves_[index];
    const auto cellsIn = [&](double period) {
      return period > 0 ? std::max(1, roundToInt(period / wavelength)) : 0;
    };
    octave.key = random.bits();
    octave.cellsX = cellsIn(shape.periodX);
    octave.cellsY = cellsIn(shape.periodY);
    octave.frequencyX =
        shape.periodX > 0 ? static_cast<double>(octave.cellsX) / shape.periodX : 1 / wavelength;
    octave.frequencyY =
        shape.periodY > 0 ? static_cast<double>(octave.cellsY) / shape.periodY : 1 / wavelength;
    // Unshifted octaves would all be zero at the same lattice points.
    octave.shiftX = random.unit();
    octave.shiftY = random.unit();
    octave.strength = strength;
    power += strength * strength;
    strength *= shape.roughness;
    wavelength /= 2;
  }
  for (int index = 0; index < count_; ++index) octaves_[index].strength *= 1.1 / std::sqrt(power);
}

double Noise::at(double x, double y) const {
  double sum = 0;
  for (int index = 0; index < count_; ++index) {
    const Octave& octave = octaves_[index];
    const LatticeSpan across = latticeSpan(x * octave.frequencyX + octave.shiftX, octave.cellsX);
    const LatticeSpan down = latticeSpan(y * octave.frequencyY + octave.shiftY, octave.cellsY);
    sum += octave.strength *
           latticeNoise(octave.key, across.low, across.high, down.low, down.high, across.share, down.share);
  }
  return sum;
}

}  // namespace mapgen
