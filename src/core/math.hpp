#pragma once

#include <algorithm>
#include <cmath>

// Plain IEEE arithmetic only: libm's sin, exp and pow differ between platforms.
namespace mapgen {

constexpr double square(double value) { return value * value; }
constexpr double clamp01(double value) { return std::clamp(value, 0.0, 1.0); }
constexpr double mix(double from, double to, double share) { return from + (to - from) * share; }

/// 0 at `from`, 1 at `to`, and level at both ends. `from` may be the larger.
constexpr double smoothStep(double from, double to, double value) {
  if (from == to) return value < from ? 0 : 1;
  const double share = clamp01((value - from) / (to - from));
  return share * share * (3 - 2 * share);
}

/// std::floor is a library call on the oldest x86-64.
constexpr int floorToInt(double value) {
  const int truncated = static_cast<int>(value);
  return truncated - (value < truncated ? 1 : 0);
}
constexpr int roundToInt(double value) { return floorToInt(value + 0.5); }

template <class Integer>
constexpr Integer floorDiv(Integer value, Integer divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}
template <class Integer>
constexpr Integer floorMod(Integer value, Integer divisor) {
  const Integer rest = value % divisor;
  return rest < 0 ? rest + divisor : rest;
}

constexpr double powerOfTen(int exponent) {
  double result = 1;
  for (int i = 0; i < exponent; ++i) result *= 10;
  return result;
}

inline double roundTo(double value, int decimals) {
  const double scale = powerOfTen(decimals);
  return std::floor(value * scale + 0.5) / scale;
}

/// The sine of an angle in turns (1 is a full circle), good to 1e-9.
double sinTurns(double turns);
inline double cosTurns(double turns) { return sinTurns(turns + 0.25); }
double portableExp(double exponent);
/// For positive values.
double portableLog(double value);
inline double portablePow(double base, double exponent) {
  return base > 0 ? portableExp(exponent * portableLog(base)) : 0;
}

}  // namespace mapgen
