#pragma once

#include "mapgen/map/map.hpp"
#include "mapgen/render/picture_options.hpp"
#include "render/layout/frame.hpp"

namespace mapgen {

struct LayerColours {
  PerTile<Colour> tiles;
  Caption caption;
};

/// A colour for each tile, and the legend or scale that explains them.
LayerColours colourLayer(const Map& map, const Layer& layer);

/// Throws InputError for a bad width, and for a layer together with a style or night.
void checkLayerPicture(const PictureOptions& options);
/// Throws InputError for a style that is not among those of a kind of `maps`, such as "worlds".
void checkStyle(const PictureOptions& options, std::string_view maps,
                const std::vector<std::string_view>& styles);

/// The layer `options.layer` of any kind of map, with its legend or a colour scale. Throws InputError if the
/// map has no such layer.
FramedPicture layerPicture(const Map& map, const PictureOptions& options);

/// Throws InputError if a map has too many tiles for an SVG that a viewer could open.
void checkSvgSize(const Grid& grid);

}  // namespace mapgen
