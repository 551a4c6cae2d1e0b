#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Nothing here depends on the locale.
namespace mapgen {

std::string lowerCase(std::string_view text);
std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

template <class Texts>
std::string joined(const Texts& texts, std::string_view separator = ", ") {
  std::string result;
  bool first = true;
  for (const auto& text : texts) {
    if (!first) result += separator;
    result += text;
    first = false;
  }
  return result;
}

/// Decimal digits with an optional minus, and nothing else.
template <class Integer>
std::optional<Integer> parseInteger(std::string_view text) {
  Integer value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

/// A finite decimal number, such as "0.5", ".5" or "1e-3", and nothing else.
std::optional<double> parseNumber(std::string_view text);

/// A user's text for a message: in quotes, shortened, and with no control characters.
std::string inQuotes(std::string_view text);

/// "1 tile" or "3 tiles".
std::string counted(std::int64_t count, std::string_view noun);

/// `did you mean "x"? Allowed: a, b, x`, for a name that is not among the allowed ones.
std::string suggestName(std::string_view given, std::span<const std::string_view> allowed);
std::string suggestName(std::string_view given, std::span<const std::string> allowed);

/// Text that stays text in HTML, SVG and XML, in content and in attributes.
std::string escapeMarkup(std::string_view text);

/// Text as one harmless part of a path. Different texts give different names.
std::string safeFileName(std::string_view text);

/// "deep_ocean" as "Deep ocean".
std::string titleOf(std::string_view id);

/// The length of the longest prefix that is valid UTF-8.
std::size_t validUtf8Length(std::string_view text);
/// Reads one character and moves past it; U+FFFD for a damaged one.
char32_t nextCodePoint(std::string_view text, std::size_t& position);

/// A text file's bytes as UTF-8 with no BOM. Reads UTF-16 too, and throws InputError for other encodings.
std::string decodeText(std::string bytes, std::string_view source);

/// 16 hex digits that identify content.
std::string contentHash(std::string_view bytes);

/// The name that `given` most likely mistypes, shortens or lengthens, if any is close. Case does not count.
std::optional<std::string_view> nearMiss(std::string_view given, std::span<const std::string_view> names);

}  // namespace mapgen
