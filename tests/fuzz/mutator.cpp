#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "targets.hpp"

namespace mapgen::fuzz {
namespace {

constexpr std::array<std::string_view, 16> kAwkwardValues{
    "0",          "1",           "-1",     "-2",   "2",    "7",  "255", "65536",
    "2147483647", "-2147483648", "0.0001", "1e30", "null", "[]", "{}",  "\"\""};

/// A number or a text in quotes, from the start of a random line on; lines count alike, however long.
std::string_view someValue(std::string_view text, Random& random) {
  std::size_t at = 0;
  for (int line = random.below(1 + static_cast<int>(std::count(text.begin(), text.end(), '\n'))); line > 0;
       --line)
    at = text.find('\n', at) + 1;
  const std::size_t length = std::min(text.find('\n', at), text.size()) - at;
  at = text.find_first_of(":[,=", at + random.below(1 + static_cast<int>(length)) * random.below(2));
  at = text.find_first_of("\"-0123456789", at);
  if (at == std::string_view::npos) return {};
  const std::size_t end =
      text[at] == '"' ? text.find('"', at + 1) + 1 : text.find_first_not_of("-.0123456789", at);
  return text.substr(at, end - at);
}

}  // namespace

std::string withOneValueChanged(std::string text, Random& random) {
  const std::string_view old = someValue(text, random);
  const std::string replacement(random.chance(0.5) ? someValue(text, random)
                                                   : kAwkwardValues.at(random.below(kAwkwardValues.size())));
  if (!old.empty()) text.replace(old.data() - text.data(), old.size(), replacement);
  return text;
}

}  // namespace mapgen::fuzz
