#pragma once

#include <span>
#include <vector>

#include "obstacles/choice.hpp"
#include "obstacles/lot.hpp"

namespace mapgen::obstacles {

/// Places the large objects, and then the small ones in the gaps, from the palette of each zone. Where they
/// block, none cuts a path between walkable tiles. With a symmetry, each obstacle has its images, whose
/// footprints are turned with the map.
std::vector<Obstacle> placeObstacles(Lot lot, const Catalogue& catalogue, std::span<const Palette> palettes,
                                     Stream stream);

}  // namespace mapgen::obstacles
