#pragma once

#include <string>

#include "mapgen/core/image.hpp"
#include "world/settings.hpp"
#include "world/world.hpp"

namespace mapgen {

/// What one stage decided, about 1600 pixels wide, with a title and a legend. That stage must have run.
/// `recipe` names the world and gives the reach of its starts.
Image drawWorldPreview(const world::World& world, world::Stage stage, const world::WorldSettings& settings,
                       const Recipe& recipe);

}  // namespace mapgen
