#pragma once

#include <optional>
#include <string>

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

/// From 0 to 65535, with no data where the picture is transparent.
world::HeightRaster brightnessOf(const Image& image);

/// Reads a picture, a TIFF or raw 16-bit values. The scale file that our export writes beside a heightmap
/// fills in the `settings` that the user left out, so that a recipe needs the heightmap alone. Throws
/// InputError.
HeightFile readHeightFile(const InputFile& file, FileSource& files, world::PictureSettings& settings);

}  // namespace mapgen
