#pragma once

#include <string>
#include <vector>

#include "mapgen/render/picture_options.hpp"
#include "render/layout/frame.hpp"
#include "render/world/facts.hpp"

namespace mapgen {

/// The game's view: tiles with symbols, rivers, roads, sites, starts and a legend. A width of 0 fits the
/// picture to the map's shape.
FramedPicture tilesPicture(const WorldFacts& facts, const std::string& title,
                           const PictureOptions& options = {});

/// The width asked for, or in place of 0 a larger one where the symbols could not otherwise be read.
int tilesPictureWidth(const Grid& grid, int width);

/// The key of the picture with symbols. It refers to the facts, which must outlive it.
std::vector<LegendItem> tilesLegend(const WorldFacts& facts);

/// The map alone, with no starts. All outside its tiles is left as it is.
void paintTiles(Painter& painter, const View& view, const WorldFacts& facts);

/// Numbers the columns above and below a framed map, and the rows on both sides of it.
void drawRulers(Painter& painter, const PictureFrame& frame, const Map& map);

}  // namespace mapgen
