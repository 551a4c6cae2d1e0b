// Random bytes seldom leave a large file valid, so half of the mutations swap one of its values for another.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/random.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace {

constexpr std::array<std::string_view, 16> kAwkwardValues{
    "0",          "1",           "-1",     "-2",   "2",    "7",  "255", "65536",
    "2147483647", "-2147483648", "0.0001", "1e30", "null", "[]", "{}",  "\"\""};

/// A number or a text in quotes, from the start of a random line on; lines count alike, however long.
std::string_view someValue(std::string_view text, mapgen::Random& random) {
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

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
  mapgen::Random random{mapgen::Stream(seed)};
  if (random.chance(0.5)) return LLVMFuzzerMutate(data, size, room);
  std::string text(data, data + size);
  const std::string_view old = someValue(text, random);
  const std::string replacement(random.chance(0.5) ? someValue(text, random)
                                                   : kAwkwardValues.at(random.below(kAwkwardValues.size())));
  if (old.empty() || size + replacement.size() > room) return LLVMFuzzerMutate(data, size, room);
  text.replace(old.data() - text.data(), old.size(), replacement);
  std::copy(text.begin(), text.end(), data);
  return text.size();
}
