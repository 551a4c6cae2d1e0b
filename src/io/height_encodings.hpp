#pragma once

#include <string>
#include <string_view>

#include "io/height_file.hpp"

namespace mapgen {

/// Turns the file's raster into metres, and replaces an automatic `settings.encoding` by the one that it
/// chose. Returns how the values were read, for the summary. Throws InputError where they would give a wrong
/// map.
std::string convertToMetres(HeightFile& file, world::PictureSettings& settings, std::string_view source);

}  // namespace mapgen
