#pragma once

#include "core/json_view.hpp"
#include "world/content/tables.hpp"
#include "world/world.hpp"

namespace mapgen {

/// What the stages up to `last` decided, each under its name. It borrows from the world.
Json worldStagesToJson(const world::World& world, world::Stage last, const world::Tables& tables);

/// Fills in those stages of a world that has its frame. Throws InputError for damage.
void readWorldStages(const JsonView& data, world::Stage last, const world::Tables& tables,
                     world::World& world);

}  // namespace mapgen
