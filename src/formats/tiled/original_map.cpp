#include "formats/tiled/original_map.hpp"

#include <iterator>

#include "core/deflate.hpp"
#include "core/encoding.hpp"
#include "core/format.hpp"
#include "formats/common/unpack.hpp"
#include "formats/importer.hpp"
#include "mapgen/io/map_file.hpp"

namespace mapgen::tiled {

std::optional<std::string> packOriginalMap(const Map& map) {
  const std::string text = toText(mapToJson(map));
  if (std::ssize(text) > kImportBytes) return std::nullopt;
  return toBase64(deflated(text, Framing::gzip));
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
