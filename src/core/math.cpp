#include "core/math.hpp"

#include <numbers>

namespace mapgen {

double sinTurns(double turns) {
  double folded = turns - std::floor(turns + 0.25);
  if (folded > 0.25) folded = 0.5 - folded;
  const double angle = folded * 2 * std::numbers::pi;
  double series = 1;
  for (int term = 14; term >= 2; term -= 2) series = 1 - series * angle * angle / (term * (term + 1));
  return angle * series;
}

double portableExp(double exponent) {
  const double bounded = std::clamp(exponent, -700.0, 700.0);
  const int doublings = roundToInt(bounded / std::numbers::ln2);
  const double rest = bounded - doublings * std::numbers::ln2;
  double series = 1;
  for (int term = 10; term >= 1; --term) series = 1 + series * rest / term;
  return std::ldexp(series, doublings);
}

double portableLog(double value) {
  int doublings = 0;
  const double mantissa = std::frexp(value, &doublings);
  const double ratio = (mantissa - 1) / (mantissa + 1);
  double series = 0;
  for (int term = 21; term >= 1; term -= 2) series = series * ratio * ratio + 1.0 / term;
  return 2 * ratio * series + doublings * std::numbers::ln2;
}

}  // namespace mapgen
