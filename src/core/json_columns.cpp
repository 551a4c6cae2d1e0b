#include "core/json_columns.hpp"

#include <array>
#include <cstdlib>
#include <limits>
#include <utility>

#include "core/math.hpp"

namespace mapgen {
namespace {

constexpr std::int64_t kLargestFixed = std::numeric_limits<std::int32_t>::max();
constexpr int kMostFixedDigits = 9;
constexpr std::array<std::int64_t, kMostFixedDigits + 1> kTens{
    1, 10, 100, 1'000, 10'000, 100'000, 1'000'000, 10'000'000, 100'000'000, 1'000'000'000};

/// Reads digits and moves past them. Returns how many there were; `number` is wrong if they are more than 9.
[[gnu::always_inline]] inline std::ptrdiff_t takeDigits(const char*& at, const char* last,
                                                        std::uint32_t& number) {
  const char* const first = at;
  for (; at != last && *at >= '0' && *at <= '9'; ++at) number = number * 10 + (*at - '0');
  return at - first;
}

}  // namespace

const char* DecimalList::read(const char* first, const char* last) {
  values_.clear();
  decimals_ = 0;
  for (const char* at = first;; at += at[1] == ' ' ? 2 : 1) {
    const bool negative = *at == '-';
    at += negative ? 1 : 0;
    const int mostDigits = *at == '0' ? 1 : kMostFixedDigits;
    std::uint32_t whole = 0;
    const std::ptrdiff_t wholeDigits = takeDigits(at, last, whole);
    if (wholeDigits == 0 || wholeDigits > mostDigits) return nullptr;
    std::uint32_t fraction = 0;
    std::ptrdiff_t places = 0;
    if (*at == '.') {
      places = takeDigits(++at, last, fraction);
      if (places == 0 || wholeDigits + places > kMostFixedDigits) return nullptr;
      if (places > decimals_ && !widenTo(static_cast<int>(places))) return nullptr;
    }
    const std::int64_t scaled = whole * kTens[decimals_] + fraction * kTens[decimals_ - places];
    if (scaled > kLargestFixed) return nullptr;
    values_.push_back(static_cast<std::int32_t>(negative ? -scaled : scaled));
    if (*at != ',') return *at == ']' ? at : nullptr;
  }
}

bool DecimalList::widenTo(int decimals) {
  const std::int64_t factor = kTens[decimals - std::exchange(decimals_, decimals)];
  for (std::int32_t& value : values_) {
    if (std::abs(value * factor) > kLargestFixed) return false;
    value = static_cast<std::int32_t>(value * factor);
  }
  return true;
}

std::vector<std::int32_t> DecimalList::release() {
  std::vector<std::int32_t> full = std::exchange(values_, {});
  // The next list is likely to be as long.
  values_.reserve(full.size());
  return full;
}

Json::Numbers DecimalList::numbers() const {
  const double scale = powerOfTen(decimals_);
  Json::Numbers numbers(values_.begin(), values_.end());
  for (double& number : numbers) number /= scale;
  return numbers;
}

}  // namespace mapgen
