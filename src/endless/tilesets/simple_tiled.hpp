#pragma once

#include "core/xml_file.hpp"
#include "endless/tilesets/tileset.hpp"

namespace mapgen::endless {

/// Reads the simple-tiled XML of mxgmn/WaveFunctionCollapse; all its tiles if `subset` is empty.
Tileset readSimpleTiled(const XmlFile& file, const std::string& subset);

}  // namespace mapgen::endless
