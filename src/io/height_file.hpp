#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "mapgen/core/image.hpp"
#include "mapgen/preset/file_source.hpp"
#include "world/images/height_raster.hpp"
#include "world/images/settings.hpp"

namespace mapgen {

/// A heightmap as its file holds it, before its values become metres.
struct HeightFile {
  world::HeightRaster raster;
  Image colours;             ///< empty unless the file is a picture
  int white = 65535;         ///< the value of white, or 0 if the values are no shades of grey
  bool mayBeMetres = false;  ///< the format holds metres too
  bool isSurvey = false;     ///< it is georeferenced or has a no-data value
  double pixelAspect = 1;    ///< a pixel's width over its height, on the ground
  std::optional<Interval> latitudes;
};

/// Whether a file's name says that it holds bare 16-bit values.
bool hasRawName(const std::string& location);

/// The brightness of each pixel, from 0 to 65535, of a file that decodeImage() has accepted, in its order.
std::vector<std::uint16_t> decodeGreys(std::string_view bytes, std::string_view source);

/// From 0 to 65535, with no data where the picture is transparent.
world::HeightRaster brightnessOf(const Image& image);

/// Reads a picture, a TIFF or raw 16-bit values. The scale file that our export writes beside a heightmap
/// fills in the `settings` that the user left out, so that a recipe needs the heightmap alone. Throws
/// InputError.
HeightFile readHeightFile(const InputFile& file, FileSource& files, world::PictureSettings& settings);

/// Turns the file's raster into metres, and replaces an automatic `settings.encoding` by the one that it
/// chose. Returns how the values were read, for the summary. Throws InputError where they would give a wrong
/// map.
std::string convertToMetres(HeightFile& file, world::PictureSettings& settings, std::string_view source);

// TIFF and GeoTIFF, through libtiff. Both readers throw InputError, also in a build without that library.

bool isTiff(std::string_view bytes);

Image decodeTiffImage(std::string_view bytes, std::string_view source);

/// The first band of a TIFF of numbers, or the colours of any other, and what its tags say about the ground.
HeightFile decodeTiffHeights(std::string_view bytes, std::string_view source);

}  // namespace mapgen
