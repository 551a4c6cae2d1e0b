#pragma once

#include <span>
#include <vector>

#include "obstacles/choice.hpp"
#include "obstacles/placement_area.hpp"

namespace mapgen::obstacles {

/// Places the large objects, and then the small ones in the gaps, from the sets that each zone has chosen.
/// Where they block, none cuts a path between walkable tiles. With a symmetry, each obstacle has its copies,
/// whose footprints are turned with the map.
std::vector<Obstacle> placeObstacles(PlacementArea area, const Catalogue& catalogue,
                                     std::span<const ZoneChoice> zoneChoices, Stream stream);

}  // namespace mapgen::obstacles
