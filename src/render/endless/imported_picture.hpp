#pragma once

#include "mapgen/render/picture_options.hpp"
#include "render/endless/tile_art.hpp"
#include "render/layout/frame.hpp"

namespace mapgen::endless {

/// A map whose art does not keep to squares, laid out as Tiled would: isometric, oblong or overhanging.
Image drawInOwnLayout(const Map& map, const TileArt& art, const Caption& caption,
                      const PictureOptions& options);

}  // namespace mapgen::endless
