#include "formats/common/unpack.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <memory>

#include "core/encoding.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "formats/importer.hpp"
#include "formats/readers.hpp"

#ifdef MAPGEN_ARCHIVE_FILE
#include <archive.h>

#include "os/optional_library.hpp"
#endif

namespace mapgen {
namespace {

constexpr std::string_view kGzipMark = "\x1f\x8b";
constexpr std::string_view kGzipMarkInBase64 = "H4sI";

/// xz, zstd and bzip2, in which Freeciv saves by a server setting.
constexpr std::array<std::string_view, 3> kArchiveMarks{"\3757zXZ", "\x28\xb5\x2f\xfd", "BZh"};
constexpr auto kMostUnpackedBytes = static_cast<std::size_t>(kImportBytes);

[[noreturn]] void refuseAsTooLarge(std::string_view source) {
  refuse("{}: it unpacks to more than {} MB, which is the limit", source, kMostUnpackedBytes >> 20);
}

#ifdef MAPGEN_ARCHIVE_FILE
struct LibArchive : os::OptionalLibrary {
  using OptionalLibrary::OptionalLibrary;
  MAPGEN_LIBRARY_FUNCTION(archive_read_new);
  MAPGEN_LIBRARY_FUNCTION(archive_read_free);
  MAPGEN_LIBRARY_FUNCTION(archive_read_support_filter_xz);
  MAPGEN_LIBRARY_FUNCTION(archive_read_support_filter_zstd);
  MAPGEN_LIBRARY_FUNCTION(archive_read_support_filter_bzip2);
  MAPGEN_LIBRARY_FUNCTION(archive_read_support_format_raw);
  MAPGEN_LIBRARY_FUNCTION(archive_read_open_memory);
  MAPGEN_LIBRARY_FUNCTION(archive_read_next_header);
  MAPGEN_LIBRARY_FUNCTION(archive_read_data);
};

std::string fromArchive(std::string_view packed, std::string_view source) {
  static const LibArchive library(
      MAPGEN_ARCHIVE_FILE,
      formatted("{}: unpack it first, or install libarchive for mapgen to do so", source));
  const std::unique_ptr<archive, int (*)(archive*)> reader(library.archive_read_new(),
                                                           library.archive_read_free);
  if (!reader) throw std::bad_alloc();
  library.archive_read_support_filter_xz(reader.get());
  library.archive_read_support_filter_zstd(reader.get());
  library.archive_read_support_filter_bzip2(reader.get());
  library.archive_read_support_format_raw(reader.get());
  archive_entry* entry = nullptr;
  bool sound = library.archive_read_open_memory(reader.get(), packed.data(), packed.size()) == ARCHIVE_OK &&
               library.archive_read_next_header(reader.get(), &entry) == ARCHIVE_OK;
  std::string bytes;
  std::string block(std::size_t{1} << 16, '\0');
  while (sound) {
    const la_ssize_t length = library.archive_read_data(reader.get(), block.data(), block.size());
    if (length == 0) return bytes;
    sound = length > 0;
    if (sound) bytes.append(block, 0, static_cast<std::size_t>(length));
    if (bytes.size() > kMostUnpackedBytes) refuseAsTooLarge(source);
  }
  refuse("{}: its compressed data is damaged or cut short; copy the file again", source);
}
#else
std::string fromArchive(std::string_view /*packed*/, std::string_view source) {
  refuse("{}: this build of mapgen reads gzip, but not xz, zstd or bzip2; unpack the file first", source);
}
#endif

/// Every build has libdeflate, so gzip needs no libarchive.
std::string fromGzip(std::string_view packed, std::string_view source) {
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!decompressor) throw std::bad_alloc();
  for (std::size_t room = std::min(16 * packed.size(), kMostUnpackedBytes);;
       room = std::min(4 * room, kMostUnpackedBytes)) {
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
    if (room == kMostUnpackedBytes) refuseAsTooLarge(source);
  }
}

}  // namespace

std::string unpacked(std::string bytes, std::string_view source) {
  const auto begins = [&](std::string_view mark) { return bytes.starts_with(mark); };
  if (std::ranges::any_of(kArchiveMarks, begins)) bytes = fromArchive(bytes, source);
  if (bytes.starts_with(kGzipMark)) bytes = fromGzip(bytes, source);
  // Only Civilization V's format is binary. Every other reader relies on getting valid UTF-8.
  if (!importing::isCiv5(bytes)) bytes = decodeText(std::move(bytes), source);
  if (!trimmed(bytes).starts_with(kGzipMarkInBase64)) return bytes;
  const std::optional<std::string> packed = fromBase64(bytes);
  if (!packed) refuse("{}: its base64 text is damaged; copy the map again", source);
  return decodeText(fromGzip(*packed, source), source);
}

}  // namespace mapgen
