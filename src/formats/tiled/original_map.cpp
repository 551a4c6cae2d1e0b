#include "formats/tiled/original_map.hpp"

#include <libdeflate.h>

#include <iterator>
#include <memory>
#include <new>

#include "core/encoding.hpp"
#include "core/format.hpp"
#include "formats/common/unpack.hpp"
#include "formats/importer.hpp"
#include "mapgen/io/map_file.hpp"

namespace mapgen::tiled {

std::optional<std::string> packOriginalMap(const Map& map) {
  const std::string text = toText(mapToJson(map));
  if (std::ssize(text) > kImportBytes) return std::nullopt;
  constexpr int kLevel = 4;
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(kLevel), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  std::string packed(libdeflate_gzip_compress_bound(compressor.get(), text.size()), '\0');
  packed.resize(
      libdeflate_gzip_compress(compressor.get(), text.data(), text.size(), packed.data(), packed.size()));
  return toBase64(packed);
}

std::optional<Map> unpackOriginalMap(const JsonView& properties, std::string_view source) {
  const std::optional<JsonView> packed = properties.find(kOriginalMapProperty);
  if (!packed) return std::nullopt;
  try {
    Map map = parseMap(unpacked(packed->text(), kOriginalMapProperty), kOriginalMapProperty);
    if (map.kind != Kind::world) refuse("it holds no world");
    return map;
  } catch (const InputError& error) {
    refuse("{}: the map's property {} is damaged ({}); delete it in Tiled, and the heights will be estimated",
           source, kOriginalMapProperty, error.what());
  }
}

}  // namespace mapgen::tiled
