#include "core/text.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/format.hpp"
#include "core/random.hpp"

namespace mapgen {

std::string lowerCase(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return result;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::optional<double> parseNumber(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  // libc++ 19 has no std::from_chars for doubles.
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string inQuotes(std::string_view text) {
  constexpr std::size_t kLongest = 80;
  std::string result = "\"";
  std::size_t position = 0;
  while (position < std::min(text.size(), kLongest)) {
    const std::size_t start = position;
    const char32_t character = nextCodePoint(text, position);
    const bool shown = character >= 0x20 && character != 0x7f && character != 0xfffd;
    result += shown ? text.substr(start, position - start) : "?";
  }
  return result + (position < text.size() ? "...\"" : "\"");
}

std::string counted(std::int64_t count, std::string_view noun) {
  return formatted("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string suggestName(std::string_view given, std::span<const std::string_view> allowed) {
  if (allowed.empty()) return "nothing is allowed here";
  constexpr std::size_t kMostListed = 60;
  const std::optional<std::string_view> likely = nearMiss(given, allowed);
  return formatted("{} {}{}",
                   likely ? formatted("did you mean {}? Allowed:", inQuotes(*likely)) : "choose from",
                   joined(allowed.first(std::min(allowed.size(), kMostListed))),
                   allowed.size() > kMostListed ? ", ..." : "");
}

std::string suggestName(std::string_view given, std::span<const std::string> allowed) {
  const std::vector<std::string_view> views(allowed.begin(), allowed.end());
  return suggestName(given, views);
}

std::string escapeMarkup(std::string_view text) {
  constexpr std::string_view kSpecial = "&<>\"'";
  constexpr std::array<std::string_view, kSpecial.size()> kEntities{"&amp;", "&lt;", "&gt;", "&quot;",
                                                                    "&#39;"};
  std::string result;
  for (const char letter : text) {
    if (const std::size_t index = kSpecial.find(letter); index != std::string_view::npos) {
      result += kEntities[index];
    } else {
      // XML cannot hold control characters, even escaped.
      result += static_cast<unsigned char>(letter) < 0x20 ? ' ' : letter;
    }
  }
  return result;
}

std::string safeFileName(std::string_view text) {
  constexpr std::size_t kLongest = 80;
  std::string result;
  for (std::size_t position = 0; position < std::min(text.size(), kLongest);) {
    const std::size_t start = position;
    const char32_t character = nextCodePoint(text, position);
    const bool plain = (character >= '0' && character <= '9') || character == '_' ||
                       ((character | 0x20) >= 'a' && (character | 0x20) <= 'z') ||
                       (character >= 0xc0 && character != 0xfffd) ||
                       (start > 0 && (character == '-' || character == '.' || character == '+'));
    result += plain ? text.substr(start, position - start) : "_";
  }
  return result == text && !text.empty() ? result : result + "_" + contentHash(text).substr(0, 8);
}

std::string titleOf(std::string_view id) {
  std::string result(id);
  std::ranges::replace(result, '_', ' ');
  if (!result.empty() && result[0] >= 'a' && result[0] <= 'z')
    result[0] = static_cast<char>(result[0] - 'a' + 'A');
  return result;
}

std::string contentHash(std::string_view bytes) {
  std::uint64_t hash = mixBits(bytes.size() + kGoldenGamma);
  for (const char byte : bytes) hash = mixBits(hash + static_cast<unsigned char>(byte) + kGoldenGamma);
  return formatted("{:016x}", hash);
}

}  // namespace mapgen
