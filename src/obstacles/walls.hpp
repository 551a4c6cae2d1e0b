#pragma once

#include <span>

#include "core/random.hpp"
#include "obstacles/placement_area.hpp"

namespace mapgen::obstacles {

struct WallSettings {
  double thickness = 0.3;  ///< the chance that both sides of a border are walled
  double passes = 0.7;     ///< the chance of a pass between two neighbours that other passes already join
};

/// Marks walls along the borders between enclosures (labels as splitAreas gives them), and leaves passes.
/// Any two walkable tiles that a path joined before are still joined, unless one became a wall.
/// The enclosures labelled in `homes` get three passes if possible, and more only where the land would
/// otherwise be cut in two.
void planWalls(PlacementArea& area, const PerTile<int>& enclosures, const WallSettings& settings,
               Stream stream, std::span<const int> homes = {});

}  // namespace mapgen::obstacles
