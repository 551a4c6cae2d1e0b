#pragma once

#include <string>

#include "mapgen/core/image.hpp"
#include "render/world/facts.hpp"
#include "world/settings.hpp"
#include "world/world.hpp"

namespace mapgen {

/// What one stage decided, about 1600 pixels wide, with a title and a legend. That stage must have run.
/// `recipe` names the world and gives the reach of its starts.
Image drawWorldPreview(const world::World& world, world::Stage stage, const world::WorldSettings& settings,
                       const Recipe& recipe);

/// Each start's territory, the tiles within its reach, and how far its value is from the mean.
Image drawFairness(const WorldFacts& facts, const std::string& title);

}  // namespace mapgen
