#pragma once

#include "formats/common/unpack.hpp"
#include "formats/readers.hpp"
#include "fuzz.hpp"
#include "mapgen/io/map_file.hpp"

namespace mapgen::fuzz {

/// Whatever an importer accepts must be a map that can be stored and read again.
inline int feedImporter(const std::uint8_t* data, std::size_t size, const Importer& importer) {
  std::optional<Map> map;
  feed(data, size, [&](InputFile file) {
    file.bytes = unpacked(std::move(file.bytes), file.location);
    NoFiles files;
    if (importer.recognises(file.bytes)) map = importer.read({file, {}, importer.preset, files}).map;
  });
  if (map) mapFromJson(parseJson(toText(mapToJson(*map)), "stored"));
  return 0;
}

}  // namespace mapgen::fuzz
