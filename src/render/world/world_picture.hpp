#pragma once

#include <string>

#include "mapgen/core/image.hpp"
#include "mapgen/map/map.hpp"
#include "mapgen/render/picture_options.hpp"

namespace mapgen {

/// Throws InputError for options that do not apply to worlds.
void checkWorldPicture(const PictureOptions& options);

/// Throws InputError if the picture of a world on this grid would be too large. The default width always
/// fits.
void checkWorldPictureSize(const Grid& grid, const PictureOptions& options);

/// Whether drawMap draws this map in the style "atlas".
bool isAtlasPicture(const Map& map, const PictureOptions& options);

/// In the style "atlas" (the default), "poster", "political" or "tiles", or one layer. It needs nothing but
/// the map.
Image drawWorld(const Map& map, const PictureOptions& options);
/// In the style "tiles" (the default here), or one layer. An atlas has no vector form.
std::string drawWorldSvg(const Map& map, const PictureOptions& options);

}  // namespace mapgen
