#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/random.hpp"
#include "mapgen/core/image.hpp"
#include "world/content/tables.hpp"
#include "world/images/drawing.hpp"
#include "world/images/height_raster.hpp"
#include "world/images/settings.hpp"
#include "world/world.hpp"

namespace mapgen::world {

/// A painting, with each pixel read as one of a few strokes.
struct Sketch {
  int width = 0;
  int height = 0;
  std::vector<Stroke> strokes;
  std::vector<std::uint16_t> pixels;  ///< indexes `strokes`; one past the last for outlines and writing
};

/// A user's picture, read once for any number of seeds.
struct UserPicture {
  Drawing drawing;  ///< of a mask or a heightmap
  Sketch sketch;
  std::vector<std::string> notes;  ///< how it was read
  std::vector<std::string> warnings;
};

/// A tile is land where most of its pixels are: opaque and of the shade, or just opaque if all that shows is
/// dark.
UserPicture readMask(const Grid& grid, const Image& image, LandShade shade);
/// `metres` has no data where there is sea of unknown depth. `reading` says how its values were read.
UserPicture readHeightmap(const Grid& grid, const HeightRaster& metres, std::string_view reading,
                          const PictureSettings& settings);
/// Throws InputError, naming `source`, if no colour means anything.
UserPicture readSketch(const Image& image, const Tables& tables, std::string_view source);

/// A sketch on the tiles, with its edges made natural.
Drawing traceSketch(const Frame& frame, const Sketch& sketch, double wobbleTiles, Stream stream);
/// Makes mountains of the most rugged and the highest land of a heightmap: at most this share of it.
void findMountains(double share, Drawing& drawing);

/// Warns of a picture in colour, which `role` reads by its brightness alone.
void warnOfColour(const Image& image, std::string_view role, UserPicture& picture);

}  // namespace mapgen::world
