#pragma once

#include <functional>
#include <optional>
#include <string>

#include "formats/tiled/files/painted_map.hpp"

namespace mapgen::tiled {

/// A Tiled map, or a tileset as a map with no layers on its own grid. Nothing for any other document. Throws
/// InputError.
std::optional<PaintedMap> readMapOrTileset(const InputFile& file, FileSource& files);

struct TilesetFile {
  std::string extension;
  std::string bytes;
};

/// Returns the name under which the copied tileset refers to an image.
using ImageNamer = std::function<std::string(const std::string&)>;

/// A tileset, whole, as a file of its own in the format that it has: `holder` itself, or the one at `index`
/// in that map.
TilesetFile copyTileset(const InputFile& holder, std::optional<int> index, const ImageNamer& rename);

}  // namespace mapgen::tiled
