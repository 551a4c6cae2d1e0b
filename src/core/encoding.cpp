#include "core/encoding.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace mapgen {
namespace {

constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf";
constexpr std::string_view kBase64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

}  // namespace

ByteOrderMark byteOrderMarkOf(std::string_view bytes) {
  if (bytes.starts_with(kUtf8Mark)) return ByteOrderMark::utf8;
  if (bytes.starts_with("\xff\xfe")) return ByteOrderMark::utf16LittleEndian;
  if (bytes.starts_with("\xfe\xff")) return ByteOrderMark::utf16BigEndian;
  return ByteOrderMark::none;
}

std::string_view withoutByteOrderMark(std::string_view text) {
  return text.substr(byteOrderMarkOf(text) == ByteOrderMark::utf8 ? kUtf8Mark.size() : 0);
}

bool isXml(std::string_view text) { return trimmed(text).starts_with('<'); }

std::string toBase64(std::string_view bytes) {
  std::string text;
  for (std::size_t first = 0; first < bytes.size(); first += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - first);
    std::uint32_t group = 0;
    for (std::size_t i = 0; i < count; ++i)
      group |= std::uint32_t{static_cast<unsigned char>(bytes[first + i])} << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i)
      text += i <= count ? kBase64Digits[(group >> (18 - 6 * i)) & 63] : '=';
  }
  return text;
}

std::optional<std::string> fromBase64(std::string_view text) {
  std::string bytes;
  std::uint32_t pending = 0;
  int bits = 0;
  for (const char letter : text) {
    if (letter == '=' || static_cast<unsigned char>(letter) <= ' ') continue;
    const std::size_t digit = kBase64Digits.find(letter);
    if (digit == std::string_view::npos) return std::nullopt;
    pending = (pending << 6 | digit) & 0xffff;
    bits += 6;
    if (bits >= 8) bytes += static_cast<char>(pending >> (bits -= 8));
  }
  return bytes;
}

}  // namespace mapgen
