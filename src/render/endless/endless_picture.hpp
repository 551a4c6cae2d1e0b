#pragma once

#include "endless/window.hpp"
#include "mapgen/render/picture_options.hpp"
#include "render/endless/tile_art.hpp"
#include "render/layout/frame.hpp"

namespace mapgen::endless {

/// Throws InputError for options that an endless map cannot honour.
void checkEndlessPicture(const PictureOptions& options);

/// The styles are "art", which is the default, and "flat": each tile in its legend colour.
Image drawEndless(const Map& map, const PictureOptions& options, FileSource& files);

/// The art alone, seen from above, with a square for each tile.
Image drawWindowArt(const Map& map, int pixelsPerTile, const PictureOptions& options, FileSource& files);

/// What one stage made. `subtitle` says which map it is.
Image drawStage(Stage stage, const Window& window, const Tileset& tileset, const TileArt& art,
                const std::string& subtitle);

/// A map whose art does not keep to squares, laid out as Tiled would: isometric, oblong or overhanging.
Image drawInOwnLayout(const Map& map, const TileArt& art, const Caption& caption,
                      const PictureOptions& options);

}  // namespace mapgen::endless
