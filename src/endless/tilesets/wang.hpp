#pragma once

#include "endless/tilesets/tileset.hpp"
#include "formats/tiled/files/painted_map.hpp"

namespace mapgen::endless {

bool hasWangSet(const tiled::PaintedMap& source);

/// The Wang set called `subset`, or the first if that is empty, from any of the tilesets. With `colours`,
/// only the tiles that have no other colour. Throws InputError.
Tileset wangTileset(const tiled::PaintedMap& source, const std::string& subset,
                    const std::vector<std::string>& colours);

}  // namespace mapgen::endless
