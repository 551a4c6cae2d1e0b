#include "mapgen/core/seed.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/random.hpp"
#include "core/text.hpp"

namespace mapgen {
namespace {

constexpr std::size_t kLongestSeed = 200;

/// ASCII letters, and the scripts of the world without the blocks of symbols between them.
bool startsWithLetter(std::string_view text) {
  std::size_t position = 0;
  const char32_t first = nextCodePoint(text, position);
  if (first < 0x80) return (first | 0x20) >= 'a' && (first | 0x20) <= 'z';
  return (first >= 0xc0 && first < 0x2000 && first != 0xd7 && first != 0xf7) ||
         (first >= 0x3040 && first < 0xd800);
}

}  // namespace

Seed Seed::parse(std::string_view text) {
  if (const auto number = parseInteger<std::uint64_t>(text)) return Seed(*number);
  const std::string_view bare = trimmed(text);
  if (!bare.empty() && (bare.front() != text.front() || parseInteger<std::uint64_t>(bare)))
    refuse("{} is not a seed, because of its outer spaces; write {}", inQuotes(text), inQuotes(bare));
  const bool printable =
      validUtf8Length(text) == text.size() &&
      std::ranges::none_of(text, [](unsigned char byte) { return byte < 0x20 || byte == 0x7f; });
  if (text.empty() || text.size() > kLongestSeed || !printable || !startsWithLetter(text)) {
    refuse(
        "{} is not a seed; give a whole number from 0 to 18446744073709551615, or up to {} bytes of text "
        "that starts with a letter",
        inQuotes(text), kLongestSeed);
  }
  Seed seed;
  seed.value_ = Stream(0).named(text).bits();
  seed.text_ = text;
  return seed;
}

}  // namespace mapgen
