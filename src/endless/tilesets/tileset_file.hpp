#pragma once

#include "endless/tilesets/tileset.hpp"
#include "mapgen/preset/file_source.hpp"

namespace mapgen {
class XmlFile;
}

namespace mapgen::endless {

inline constexpr std::string_view kTilesetRole = "tileset";
inline constexpr std::string_view kSampleRole = "sample";

/// What to take from a file.
struct TilesetChoice {
  std::string subset;                ///< a subset, a Wang set, or a sample's layers
  std::vector<std::string> colours;  ///< of a Wang set; none for all
  bool learn = false;                ///< the file is a sample
};

/// Whether a JSON document looks like a tileset, ours or Tiled's, and not like a preset, map or biome file.
bool isTilesetJson(const Json& document);

/// Reads a tileset in any format that we know, which is told from its content. Throws InputError.
Tileset readTilesetFile(const InputFile& file, const TilesetChoice& choice, FileSource& files);

/// The tileset or sample that a recipe records, or null.
const FileRecord* tilesetRecord(const Recipe& recipe);

/// Reads the simple-tiled XML of mxgmn/WaveFunctionCollapse; all its tiles if `subset` is empty.
Tileset readSimpleTiled(const XmlFile& file, const std::string& subset);

}  // namespace mapgen::endless
