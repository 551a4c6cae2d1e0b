#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>

#if defined(__SSE__)
#include <xmmintrin.h>
#endif

// Four pixels at a time, in the vector type that g++ and clang offer on every processor. Each lane's result
// is that of plain float arithmetic.
namespace mapgen::lanes {

inline constexpr int kLanes = 4;
using Lanes = float __attribute__((vector_size(16)));

using WholeLanes = std::int32_t __attribute__((vector_size(16)));

inline WholeLanes truncated(Lanes lanes) { return __builtin_convertvector(lanes, WholeLanes); }
inline Lanes fractional(WholeLanes lanes) { return __builtin_convertvector(lanes, Lanes); }

/// Writes four results, of which the first holds the first lane of each argument.
inline void transpose(Lanes* results, Lanes a, Lanes b, Lanes c, Lanes d) {
  const Lanes earlyFirst = __builtin_shufflevector(a, b, 0, 4, 1, 5);
  const Lanes earlyLast = __builtin_shufflevector(c, d, 0, 4, 1, 5);
  const Lanes lateFirst = __builtin_shufflevector(a, b, 2, 6, 3, 7);
  const Lanes lateLast = __builtin_shufflevector(c, d, 2, 6, 3, 7);
  results[0] = __builtin_shufflevector(earlyFirst, earlyLast, 0, 1, 4, 5);
  results[1] = __builtin_shufflevector(earlyFirst, earlyLast, 2, 3, 6, 7);
  results[2] = __builtin_shufflevector(lateFirst, lateLast, 0, 1, 4, 5);
  results[3] = __builtin_shufflevector(lateFirst, lateLast, 2, 3, 6, 7);
}

inline Lanes allLanes(float value) { return Lanes{value, value, value, value}; }

inline Lanes loadLanes(const float* first) {
  Lanes lanes;
  std::memcpy(&lanes, first, sizeof lanes);
  return lanes;
}
inline void storeLanes(float* first, Lanes lanes) { std::memcpy(first, &lanes, sizeof lanes); }

#if defined(__SSE__)
inline Lanes larger(Lanes a, Lanes b) { return _mm_max_ps(a, b); }
inline Lanes smaller(Lanes a, Lanes b) { return _mm_min_ps(a, b); }
inline Lanes squareRoot(Lanes a) { return _mm_sqrt_ps(a); }
#else
inline Lanes larger(Lanes a, Lanes b) { return a > b ? a : b; }
inline Lanes smaller(Lanes a, Lanes b) { return a < b ? a : b; }
inline Lanes squareRoot(Lanes a) {
  return Lanes{std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])};
}
#endif

inline Lanes larger(Lanes a, float b) { return larger(a, allLanes(b)); }
inline Lanes smaller(Lanes a, float b) { return smaller(a, allLanes(b)); }
inline Lanes magnitude(Lanes a) { return larger(a, -a); }
inline Lanes clampUnit(Lanes a) { return smaller(larger(a, 0), 1); }
inline float clampUnit(float a) { return std::min(std::max(a, 0.0F), 1.0F); }
/// 0 at `from` and 1 at `to`, level at both.
template <class Number>
Number ease(float from, float to, Number value) {
  const Number share = clampUnit((value - from) * (1 / (to - from)));
  return share * share * (3 - 2 * share);
}
inline bool anyPositive(Lanes a) { return a[0] > 0 || a[1] > 0 || a[2] > 0 || a[3] > 0; }

}  // namespace mapgen::lanes
