#include "formats/common/unpack.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <memory>

#include "core/encoding.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "formats/importer.hpp"

namespace mapgen {
namespace {

constexpr std::string_view kGzipMark = "\x1f\x8b";
constexpr std::string_view kGzipMarkInBase64 = "H4sI";

struct OtherPacking {
  std::string_view mark;
  std::string_view command;
};

/// Freeciv saves in each of these, by a server setting.
constexpr std::array<OtherPacking, 3> kOtherPackings{
    {{"\3757zXZ", "xz -d"}, {"\x28\xb5\x2f\xfd", "zstd -d"}, {"BZh", "bzip2 -d"}}};

std::string fromGzip(std::string_view packed, std::string_view source) {
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!decompressor) throw std::bad_alloc();
  constexpr auto kMost = static_cast<std::size_t>(kImportBytes);
  for (std::size_t room = std::min(16 * packed.size(), kMost);; room = std::min(4 * room, kMost)) {
    std::string bytes(room, '\0');
    std::size_t length = 0;
    const libdeflate_result result = libdeflate_gzip_decompress(decompressor.get(), packed.data(),
                                                                packed.size(), bytes.data(), room, &length);
    if (result == LIBDEFLATE_SUCCESS) {
      bytes.resize(length);
      return bytes;
    }
    if (result != LIBDEFLATE_INSUFFICIENT_SPACE)
      refuse("{}: its gzip data is damaged or cut short; copy the file again", source);
    if (room == kMost) refuse("{}: it unpacks to more than {} MB, which is the limit", source, kMost >> 20);
  }
}

}  // namespace

std::string unpacked(std::string bytes, std::string_view source) {
  for (const OtherPacking& packing : kOtherPackings) {
    if (bytes.starts_with(packing.mark))
      refuse("{}: only gzip is unpacked here; run `{}` on the file first", source, packing.command);
  }
  if (bytes.starts_with(kGzipMark)) bytes = fromGzip(bytes, source);
  // Of the formats only Civilization V's is no text, and it has a zero in the top byte of its width.
  constexpr std::size_t kWidthTop = 4;
  if (byteOrderMarkOf(bytes) != ByteOrderMark::none || bytes.size() <= kWidthTop || bytes[kWidthTop] != '\0')
    bytes = decodeText(std::move(bytes), source);
  if (!trimmed(bytes).starts_with(kGzipMarkInBase64)) return bytes;
  const std::optional<std::string> packed = fromBase64(bytes);
  if (!packed) refuse("{}: its base64 text is damaged; copy the map again", source);
  return decodeText(fromGzip(*packed, source), source);
}

}  // namespace mapgen
