#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

namespace mapgen {

/// The SplitMix64 finaliser: every input bit reaches every output bit.
constexpr std::uint64_t mixBits(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9ULL;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebULL;
  return bits ^ (bits >> 31);
}

inline constexpr std::uint64_t kGoldenGamma = 0x9e3779b97f4a7c15ULL;

/// The key of a random stream. Each stage and feature derives its own by name, so that changing one leaves
/// the others alone: `stream.named("rivers").at(attempt)`.
class Stream {
 public:
  constexpr Stream() = default;
  constexpr explicit Stream(std::uint64_t seed) : key_(mixBits(seed + kGoldenGamma)) {}

  constexpr Stream at(std::int64_t index) const {
    return Stream(key_ ^ mixBits(static_cast<std::uint64_t>(index) * kGoldenGamma + 1));
  }
  constexpr Stream at(std::int64_t x, std::int64_t y) const { return at(x).at(y); }
  constexpr Stream named(std::string_view name) const {
    Stream result = at(static_cast<std::int64_t>(name.size()));
    for (const char letter : name) result = result.at(static_cast<unsigned char>(letter));
    return result;
  }

  /// The key is itself a random number, for values that depend on a position alone.
  constexpr std::uint64_t bits() const { return key_; }
  constexpr double unit() const { return static_cast<double>(key_ >> 11) * 0x1p-53; }

 private:
  std::uint64_t key_ = 0;
};

/// SplitMix64 with our own distributions: the standard ones differ between libraries.
class Random {
 public:
  explicit Random(Stream stream) : state_(stream.bits()) {}

  std::uint64_t bits() { return mixBits(state_ += kGoldenGamma); }
  /// From 0 up to, but not including, 1.
  double unit() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  double uniform(double low, double high) { return low + (high - low) * unit(); }
  bool chance(double probability) { return unit() < probability; }
  /// From 0 to count - 1.
  int below(int count) {
    return static_cast<int>(((bits() >> 32) * static_cast<std::uint64_t>(count)) >> 32);
  }
  /// Both ends included.
  int between(int low, int high) { return low + below(high - low + 1); }

  /// An index, in proportion to its weight; -1 if no weight is positive.
  int weighted(std::span<const double> weights) {
    double total = 0;
    for (const double weight : weights) total += weight;
    double left = unit() * total;
    int chosen = -1;
    for (int index = 0; index < static_cast<int>(weights.size()) && left >= 0; ++index) {
      if (weights[index] <= 0) continue;
      chosen = index;
      left -= weights[index];
    }
    return chosen;
  }

  template <class Items>
  auto& pick(Items& items) {
    return items[below(static_cast<int>(items.size()))];
  }

  template <class Items>
  void shuffle(Items& items) {
    for (int last = static_cast<int>(items.size()) - 1; last > 0; --last) {
      std::swap(items[last], items[below(last + 1)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace mapgen
