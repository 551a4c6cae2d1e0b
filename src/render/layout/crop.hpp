#pragma once

#include <string_view>

#include "mapgen/map/map.hpp"
#include "mapgen/render/picture_options.hpp"
#include "render/canvas/painter.hpp"

// Drawing a part of a map.
namespace mapgen {

/// Reads "X,Y,WxH". Throws InputError for anything else.
Crop parseCrop(std::string_view text);

/// Throws InputError unless the crop lies on a grid whose top left tile is called `origin`.
void checkCrop(const Crop& crop, const Grid& grid, Coord origin = {});

/// The box around the tiles that the options ask for, in map positions. It may run on beyond a wrap.
Rect shownBounds(const Grid& grid, const PictureOptions& options);

/// A crop and its surroundings as a small map of its own, for the styles that draw tile by tile.
struct CutOut {
  /// It does not wrap, and its origin is its top left tile. It has every start, so that they keep their
  /// numbers, but some may lie off its grid.
  Map map;
  /// The map has a margin of tiles around the crop, which these options crop away.
  PictureOptions options;
};
CutOut cutOut(const Map& map, const Crop& crop, PictureOptions options);

/// The columns and rows of the map that a cut-out came from, or of any other map itself.
Coord wholeSizeOf(const Map& map);
/// What a tile of a world, or of a cut-out of one, is called in the whole.
Coord coordinatesInWhole(const Map& world, Coord at);

}  // namespace mapgen
