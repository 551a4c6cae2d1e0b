#pragma once

#include <span>
#include <vector>

#include "obstacles/choice.hpp"
#include "obstacles/site.hpp"

namespace mapgen::obstacles {

/// Places the large objects, and then the small ones in the gaps, from the palette of each zone. Where they
/// block, none cuts a path between walkable tiles. With a symmetry, each obstacle has its images, whose
/// footprints are turned with the map.
std::vector<Obstacle> placeObstacles(Site site, const Catalogue& catalogue, std::span<const Palette> palettes,
                                     Stream stream);

}  // namespace mapgen::obstacles
