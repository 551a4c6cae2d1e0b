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

/// Appends digits to a number, and counts them.
inline std::ptrdiff_t takeDigits(const char*& at, std::uint64_t& number) {
  const char* first = at;
  for (unsigned digit = 0; (digit = static_cast<unsigned char>(*at) - unsigned{'0'}) < 10; ++at)
    number = number * 10 + digit;
  return at - first;
}

/// Most of a map is numbers such as "0," and "-1,". Returns the first that is not, or that a space follows.
const char* takeSmallIntegers(const char* at, std::vector<std::int32_t>& values) {
  for (;;) {
    const char* digit = at + (*at == '-' ? 1 : 0);
    if (*digit < '0' || *digit > '9' || digit[1] != ',' || digit[2] == ' ') return at;
    values.push_back(digit == at ? *digit - '0' : '0' - *digit);
    at = digit + 2;
  }
}

}  // namespace

const char* DecimalList::read(const char* first) {
  values_.clear();
  decimals_ = 0;
  for (const char* at = first;; at += at[1] == ' ' ? 2 : 1) {
    if (decimals_ == 0) at = takeSmallIntegers(at, values_);
    const bool negative = *at == '-';
    at += negative ? 1 : 0;
    const bool startsWithZero = *at == '0';
    std::uint64_t digits = 0;
    const std::ptrdiff_t whole = takeDigits(at, digits);
    if (whole == 0 || whole > (startsWithZero ? 1 : kMostFixedDigits)) return nullptr;
    std::ptrdiff_t fraction = 0;
    if (*at == '.') {
      fraction = takeDigits(++at, digits);
      if (fraction == 0 || whole + fraction > kMostFixedDigits) return nullptr;
      if (fraction > decimals_ && !widenTo(static_cast<int>(fraction))) return nullptr;
    }
    const std::int64_t scaled = static_cast<std::int64_t>(digits) * kTens[decimals_ - fraction];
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
