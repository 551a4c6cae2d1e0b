#include <utf8.h>

#include <algorithm>
#include <iterator>

#include "core/encoding.hpp"
#include "core/format.hpp"
#include "core/text.hpp"

namespace mapgen {
namespace {

constexpr char32_t kReplacement = 0xfffd;
constexpr std::size_t kLongestCharacterBytes = 4;

[[noreturn]] void refuseEncoding(std::string_view source, std::string_view before) {
  refuse(
      "{}:{}: this is not UTF-8 text, nor UTF-16 with a byte order mark; if it is a text file, save it as "
      "UTF-8",
      source, 1 + std::ranges::count(before, '\n'));
}

std::string fromUtf16(std::string_view bytes, bool bigEndian, std::string_view source) {
  if (bytes.size() % 2 != 0) refuse("{}: this UTF-16 file is cut short; save it again as UTF-8", source);
  std::u16string units;
  for (std::size_t position = 0; position < bytes.size(); position += 2) {
    const auto first = static_cast<unsigned char>(bytes[position]);
    const auto second = static_cast<unsigned char>(bytes[position + 1]);
    units += static_cast<char16_t>(bigEndian ? first << 8 | second : second << 8 | first);
  }
  std::string text;
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  } catch (const utf8::exception&) {
    refuseEncoding(source, text);
  }
  return text;
}

}  // namespace

char32_t nextCodePoint(std::string_view text, std::size_t& position) {
  if (position < text.size() && static_cast<unsigned char>(text[position]) < 0x80)
    return static_cast<unsigned char>(text[position++]);
  if (validUtf8Length(text.substr(position, kLongestCharacterBytes)) == 0) {
    ++position;
    return kReplacement;
  }
  std::string_view::iterator next = text.begin() + position;
  const char32_t character = utf8::next(next, text.end());
  position = next - text.begin();
  return character;
}

// Its calls are inlined, since a large map would otherwise cost a function call for each byte.
[[gnu::flatten]] std::size_t validUtf8Length(std::string_view text) {
  return utf8::find_invalid(text.begin(), text.end()) - text.begin();
}

std::string decodeText(std::string bytes, std::string_view source) {
  const ByteOrderMark mark = byteOrderMarkOf(bytes);
  if (mark == ByteOrderMark::utf16LittleEndian || mark == ByteOrderMark::utf16BigEndian)
    bytes = fromUtf16(bytes, mark == ByteOrderMark::utf16BigEndian, source);
  bytes.erase(0, bytes.size() - withoutByteOrderMark(bytes).size());
  const std::size_t valid = std::min(validUtf8Length(bytes), bytes.find('\0'));
  if (valid != bytes.size()) refuseEncoding(source, std::string_view(bytes).substr(0, valid));
  return bytes;
}

}  // namespace mapgen
