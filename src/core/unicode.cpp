#include <algorithm>

#include "core/format.hpp"
#include "core/text.hpp"

namespace mapgen {
namespace {

constexpr char32_t kReplacement = 0xfffd;

void appendUtf8(std::string& text, char32_t character) {
  if (character < 0x80) {
    text += static_cast<char>(character);
    return;
  }
  const int extra = character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
  text += static_cast<char>((0xff80 >> extra) | (character >> (6 * extra)));
  for (int shift = 6 * (extra - 1); shift >= 0; shift -= 6) {
    text += static_cast<char>(0x80 | ((character >> shift) & 0x3f));
  }
}

std::string fromUtf16(std::string_view bytes, bool bigEndian, std::string_view source) {
  if (bytes.size() % 2 != 0) refuse("{}: this UTF-16 file is cut short; save it again as UTF-8", source);
  const auto unitAt = [&](std::size_t position) -> char32_t {
    if (position >= bytes.size()) return 0;
    const auto first = static_cast<unsigned char>(bytes[position]);
    const auto second = static_cast<unsigned char>(bytes[position + 1]);
    return bigEndian ? first << 8 | second : second << 8 | first;
  };
  std::string text;
  for (std::size_t position = 0; position < bytes.size(); position += 2) {
    char32_t character = unitAt(position);
    if ((character & 0xfc00) == 0xd800 && (unitAt(position + 2) & 0xfc00) == 0xdc00) {
      position += 2;
      character = 0x10000 + ((character & 0x3ff) << 10) + (unitAt(position) & 0x3ff);
    }
    appendUtf8(text, character);
  }
  return text;
}

}  // namespace

char32_t nextCodePoint(std::string_view text, std::size_t& position) {
  const auto lead = static_cast<unsigned char>(text[position++]);
  if (lead < 0x80) return lead;
  const std::size_t extra = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
  if (lead < 0xc2 || lead > 0xf4 || position + extra > text.size()) return kReplacement;
  char32_t character = lead & (0x3f >> extra);
  for (std::size_t index = 0; index < extra; ++index) {
    const auto byte = static_cast<unsigned char>(text[position + index]);
    if ((byte & 0xc0) != 0x80) return kReplacement;
    character = character << 6 | (byte & 0x3f);
  }
  const char32_t least = extra == 1 ? 0x80 : extra == 2 ? 0x800 : 0x10000;
  if (character < least || character > 0x10ffff || (character >= 0xd800 && character < 0xe000))
    return kReplacement;
  position += extra;
  return character;
}

std::size_t validUtf8Length(std::string_view text) {
  for (std::size_t position = 0; position < text.size();) {
    const std::size_t start = position;
    if (nextCodePoint(text, position) == kReplacement && position == start + 1) return start;
  }
  return text.size();
}

std::string decodeText(std::string bytes, std::string_view source) {
  if (bytes.size() >= 2) {
    const bool bigEndian = bytes.starts_with("\xfe\xff") || (bytes[0] == 0 && bytes[1] != 0);
    const bool littleEndian = bytes.starts_with("\xff\xfe") || (bytes[0] != 0 && bytes[1] == 0);
    if (bigEndian || littleEndian) bytes = fromUtf16(bytes, bigEndian, source);
  }
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
  const std::size_t valid = std::min(validUtf8Length(bytes), bytes.find('\0'));
  if (valid != bytes.size()) {
    const auto line = 1 + std::count(bytes.data(), bytes.data() + valid, '\n');
    refuse("{}:{}: this is not UTF-8 or UTF-16 text; if it is a text file, save it as UTF-8", source, line);
  }
  return bytes;
}

}  // namespace mapgen
