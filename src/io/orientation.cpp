#include "io/orientation.hpp"

#include <algorithm>
#include <cstdint>

namespace mapgen {
namespace {

/// Bytes that read as zeros beyond their end.
struct TaggedBytes {
  std::string_view bytes;
  bool littleEndian = false;

  std::string_view part(std::uint64_t from, std::uint64_t count) const {
    return from < bytes.size() ? bytes.substr(from, std::min<std::uint64_t>(count, bytes.size()))
                               : std::string_view();
  }
  std::uint64_t number(std::uint64_t from, std::size_t count) const {
    const std::string_view digits = part(from, count);
    std::uint64_t value = 0;
    for (std::size_t index = 0; digits.size() == count && index < count; ++index)
      value = value << 8 | static_cast<unsigned char>(digits[littleEndian ? count - 1 - index : index]);
    return value;
  }
};

std::string_view exifBlockOf(const TaggedBytes& file) {
  if (file.bytes.starts_with("\x89PNG")) {
    for (std::uint64_t chunk = 8; chunk < file.bytes.size(); chunk += 12 + file.number(chunk, 4)) {
      if (file.part(chunk + 4, 4) == "eXIf") return file.part(chunk + 8, file.number(chunk, 4));
    }
  }
  if (!file.bytes.starts_with("\xff\xd8")) return {};
  for (std::uint64_t segment = 2; file.number(segment, 1) == 0xff;
       segment += 2 + file.number(segment + 2, 2)) {
    if (file.number(segment, 2) == 0xffe1 && file.part(segment + 4, 4) == "Exif")
      return file.part(segment + 10, file.number(segment + 2, 2));
  }
  return {};
}

}  // namespace

Orientation orientationOfTag(int value) {
  return {value >= 5 && value <= 8, value == 2 || value == 3 || value == 7 || value == 8,
          value == 3 || value == 4 || value == 6 || value == 7};
}

Orientation orientationOf(std::string_view file) {
  constexpr std::uint64_t kOrientationTag = 0x112;
  const std::string_view block = exifBlockOf({file});
  const TaggedBytes exif{block, block.starts_with("II")};
  const std::uint64_t directory = exif.number(4, 4);
  for (std::uint64_t index = 0; index < exif.number(directory, 2); ++index) {
    const std::uint64_t entry = directory + 2 + 12 * index;
    if (exif.number(entry, 2) == kOrientationTag)
      return orientationOfTag(static_cast<int>(exif.number(entry + 8, 2)));
  }
  return {};
}

}  // namespace mapgen
