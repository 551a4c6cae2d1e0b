#pragma once

#include <string>

#include "mapgen/core/image.hpp"
#include "render/view.hpp"
#include "render/world/facts.hpp"

namespace mapgen {

/// The game's view: hexes with symbols, rivers, starts and a legend. A width of 0 gives one at which the
/// symbols can be read.
Image drawTiles(const WorldFacts& facts, const std::string& title, int width);
std::string drawTilesSvg(const WorldFacts& facts, const std::string& title, int width);
/// Where the map lies in that picture.
View tilesView(const WorldFacts& facts, const std::string& title, int width);

}  // namespace mapgen
