#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace mapgen {

enum class ByteOrderMark : std::uint8_t { none, utf8, utf16LittleEndian, utf16BigEndian };

ByteOrderMark byteOrderMarkOf(std::string_view bytes);
/// For UTF-8 that arrives a line at a time. A whole file goes through decodeText.
std::string_view withoutByteOrderMark(std::string_view text);

/// Tells XML from JSON, in text that decodeText has returned.
bool isXml(std::string_view text);

std::string toBase64(std::string_view bytes);
/// Skips white space and padding. Nothing if the text holds any other character that is not base64.
std::optional<std::string> fromBase64(std::string_view text);

}  // namespace mapgen
