#pragma once

#include "world/7_fairness/editor.hpp"
#include "world/7_fairness/gauges.hpp"

// Dealing by territory: each of these does nothing unless the preset has its goal.
namespace mapgen::world {

/// Takes away the resources that no start can walk or sail to.
void clearSealedResources(WorldEditor& editor, const Ground& ground);

/// Gives the starts equal numbers of each class of resource, and each strategic kind to all or to none.
void dealResources(WorldEditor& editor, Stream stream);

/// Evens out the territories' worth with bonus resources, and then with the edges of woods, away from the
/// starts.
void dealWorth(WorldEditor& editor, const Ground& ground, std::span<const Gauge> gauges, Stream stream);

}  // namespace mapgen::world
