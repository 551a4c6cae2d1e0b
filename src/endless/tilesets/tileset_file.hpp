#pragma once

#include "endless/tilesets/tileset.hpp"
#include "mapgen/preset/file_source.hpp"

namespace mapgen::endless {

inline constexpr std::string_view kTilesetRole = "tileset";

/// Whether a JSON document looks like a tileset, ours or Tiled's, and not like a preset, map or biome file.
bool isTilesetJson(const Json& document);

/// Reads a tileset in any format that we know, which is told from its content. Throws InputError.
Tileset readTilesetFile(const InputFile& file, const std::string& subset);

}  // namespace mapgen::endless
