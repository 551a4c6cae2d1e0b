#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <utility>

#if defined(__SSE__)
#include <xmmintrin.h>
#endif

// Several pixels at a time, in the vector type that g++ and clang offer. Each lane's result is that of plain
// float arithmetic. Every processor has four lanes; shader/avx2.cpp of the atlas asks for eight.
#ifndef MAPGEN_LANES
#define MAPGEN_LANES 4
#define MAPGEN_LANES_NAMESPACE portable
#endif

namespace mapgen::lanes::inline MAPGEN_LANES_NAMESPACE {

inline constexpr int kLanes = MAPGEN_LANES;
/// Processors move numbers most cheaply within each four lanes.
inline constexpr int kQuad = 4;
inline constexpr int kQuads = kLanes / kQuad;

using Lanes = float __attribute__((vector_size(kLanes * sizeof(float))));
using WholeLanes = std::int32_t __attribute__((vector_size(kLanes * sizeof(float))));

inline WholeLanes truncated(Lanes lanes) { return __builtin_convertvector(lanes, WholeLanes); }
inline Lanes fractional(WholeLanes lanes) { return __builtin_convertvector(lanes, Lanes); }
inline Lanes allLanes(float value) { return value - Lanes{}; }

inline Lanes loadLanes(const float* first) {
  Lanes lanes;
  std::memcpy(&lanes, first, sizeof lanes);
  return lanes;
}
inline void storeLanes(float* first, Lanes lanes) { std::memcpy(first, &lanes, sizeof lanes); }

/// The middle of each lane's pixel, from the left of the first.
inline Lanes laneCentres() {
  static constexpr std::array kCentres{0.5F, 1.5F, 2.5F, 3.5F, 4.5F, 5.5F, 6.5F, 7.5F};
  return loadLanes(kCentres.data());
}

// picked() reads a table of kLanes numbers, and loadQuads() four numbers from each place.
#if MAPGEN_LANES == 8
inline Lanes larger(Lanes a, Lanes b) { return _mm256_max_ps(a, b); }
inline Lanes smaller(Lanes a, Lanes b) { return _mm256_min_ps(a, b); }
inline Lanes squareRoot(Lanes a) { return _mm256_sqrt_ps(a); }
inline bool anyPositive(Lanes a) { return _mm256_movemask_ps(reinterpret_cast<Lanes>(a > 0)) != 0; }
inline Lanes picked(const float* table, WholeLanes indexes) {
  return _mm256_permutevar8x32_ps(loadLanes(table), reinterpret_cast<__m256i>(indexes));
}
inline Lanes loadQuads(const std::array<const float*, kQuads>& places) {
  return _mm256_loadu2_m128(places[1], places[0]);
}
#else
#if defined(__SSE__)
inline Lanes larger(Lanes a, Lanes b) { return _mm_max_ps(a, b); }
inline Lanes smaller(Lanes a, Lanes b) { return _mm_min_ps(a, b); }
inline Lanes squareRoot(Lanes a) { return _mm_sqrt_ps(a); }
inline bool anyPositive(Lanes a) { return _mm_movemask_ps(_mm_cmpgt_ps(a, Lanes{})) != 0; }
#else
inline Lanes larger(Lanes a, Lanes b) { return a > b ? a : b; }
inline Lanes smaller(Lanes a, Lanes b) { return a < b ? a : b; }
inline Lanes squareRoot(Lanes a) {
  return Lanes{std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])};
}
inline bool anyPositive(Lanes a) { return a[0] > 0 || a[1] > 0 || a[2] > 0 || a[3] > 0; }
#endif
inline Lanes picked(const float* table, WholeLanes indexes) {
  return Lanes{table[indexes[0]], table[indexes[1]], table[indexes[2]], table[indexes[3]]};
}
inline Lanes loadQuads(const std::array<const float*, kQuads>& places) { return loadLanes(places[0]); }
#endif

template <std::array<int, kQuad> Places, std::size_t... Lane>
Lanes shuffledInQuads(Lanes a, Lanes b, std::index_sequence<Lane...> /*lanes*/) {
  return __builtin_shufflevector(
      a, b, (Places[Lane % kQuad] / kQuad * kLanes + Lane / kQuad * kQuad + Places[Lane % kQuad] % kQuad)...);
}
/// In each quad, the numbers at four places: 0 to 3 in that quad of `a`, and 4 to 7 in that of `b`.
template <int... Places>
Lanes shuffledInQuads(Lanes a, Lanes b) {
  return shuffledInQuads<std::array<int, kQuad>{Places...}>(a, b, std::make_index_sequence<kLanes>());
}
template <int Place>
Lanes spreadInQuads(Lanes a) {
  return shuffledInQuads<Place, Place, Place, Place>(a, a);
}

/// Writes four results. Each quad of the first holds the first lane of that quad of each argument.
inline void transposeQuads(Lanes* results, Lanes a, Lanes b, Lanes c, Lanes d) {
  const Lanes earlyFirst = shuffledInQuads<0, 4, 1, 5>(a, b);
  const Lanes earlyLast = shuffledInQuads<0, 4, 1, 5>(c, d);
  const Lanes lateFirst = shuffledInQuads<2, 6, 3, 7>(a, b);
  const Lanes lateLast = shuffledInQuads<2, 6, 3, 7>(c, d);
  results[0] = shuffledInQuads<0, 1, 4, 5>(earlyFirst, earlyLast);
  results[1] = shuffledInQuads<2, 3, 6, 7>(earlyFirst, earlyLast);
  results[2] = shuffledInQuads<0, 1, 4, 5>(lateFirst, lateLast);
  results[3] = shuffledInQuads<2, 3, 6, 7>(lateFirst, lateLast);
}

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

}  // namespace mapgen::lanes::inline MAPGEN_LANES_NAMESPACE
