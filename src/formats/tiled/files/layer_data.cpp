#include <libdeflate.h>
#include <zstd.h>

#include <array>
#include <cmath>
#include <limits>
#include <memory>
#include <new>

#include "core/encoding.hpp"
#include "core/format.hpp"
#include "formats/tiled/files/document.hpp"

namespace mapgen::tiled {
namespace {

enum class Compression : std::uint8_t { zlib, gzip, zstd };
constexpr std::array<std::string_view, 3> kCompressionNames{"zlib", "gzip", "zstd"};
constexpr std::array<std::string_view, 2> kEncodingNames{"csv", "base64"};
constexpr std::size_t kBytesPerTile = 4;

/// Empty unless it unpacks to exactly `size` bytes.
std::string decompressed(const std::string& packed, Compression compression, std::size_t size) {
  std::string bytes(size, '\0');
  if (compression == Compression::zstd)
    return ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) == size ? bytes : "";
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> state(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!state) throw std::bad_alloc();
  const auto unpack =
      compression == Compression::zlib ? libdeflate_zlib_decompress : libdeflate_gzip_decompress;
  const libdeflate_result result =
      unpack(state.get(), packed.data(), packed.size(), bytes.data(), size, nullptr);
  return result == LIBDEFLATE_SUCCESS ? bytes : "";
}

}  // namespace

std::vector<std::uint32_t> readLayerData(const JsonView& data, const JsonView& layer, std::size_t count) {
  if (const auto encoding = layer.find("encoding")) encoding->choice(kEncodingNames);
  std::vector<std::uint32_t> ids;
  if (!data.is<std::string>()) {
    for (const double id : data.numbers(0, std::numeric_limits<std::uint32_t>::max())) {
      if (id != std::floor(id)) data.fail(formatted("{} is no tile; expected whole numbers", id));
      ids.push_back(static_cast<std::uint32_t>(id));
    }
    if (ids.size() != count) data.fail(formatted("expected {} tiles, but found {}", count, ids.size()));
    return ids;
  }
  std::optional<std::string> decoded = fromBase64(data.text());
  if (!decoded) data.fail("this is not base64; save the map again from Tiled");
  std::string bytes = std::move(*decoded);
  if (!layer.textOr("compression").empty()) {
    const auto compression = static_cast<Compression>(layer.at("compression").choice(kCompressionNames));
    bytes = decompressed(bytes, compression, count * kBytesPerTile);
  }
  if (bytes.size() != count * kBytesPerTile)
    data.fail(formatted("this is damaged, or does not hold {} tiles; save the map again from Tiled", count));
  ids.resize(count);
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    ids[index / kBytesPerTile] |= std::uint32_t{static_cast<std::uint8_t>(bytes[index])}
                                  << (8 * (index % kBytesPerTile));
  }
  return ids;
}

}  // namespace mapgen::tiled
