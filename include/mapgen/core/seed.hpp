#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mapgen {

/// A decimal number from 0 to 2^64-1, or text that starts with a letter and is hashed.
class Seed {
 public:
  Seed() = default;
  explicit Seed(std::uint64_t number) : value_(number), text_(std::to_string(number)) {}

  /// Throws InputError for anything else.
  static Seed parse(std::string_view text);

  std::uint64_t value() const { return value_; }
  /// The text as given, or the number without leading zeros.
  const std::string& text() const { return text_; }
  bool operator==(const Seed&) const = default;

 private:
  std::uint64_t value_ = 0;
  std::string text_ = "0";
};

}  // namespace mapgen
