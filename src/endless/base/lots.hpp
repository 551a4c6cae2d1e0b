#pragma once

#include <vector>

#include "endless/base/towns.hpp"

// Where the user's buildings stand in a town.
namespace mapgen::endless {

struct Lot {
  Point corner;
  const Building* building = nullptr;
};

using Lots = std::vector<Lot>;

/// The tiles on which a town's buildings can stand.
Area landForLots(const Town& town, const BaseSettings& settings);

/// Lines a town's streets with buildings, from the centre outward, each with a door to the street. They stay
/// within `ground`, and leave a tile free all round each, so that none cuts off land.
Lots planLots(const Town& town, const BasePatch& ground, const BaseSettings& settings, const Landform& land,
              Stream stream);

/// Marks the buildings' tiles, and keeps the way round each of them passable.
void addLots(BasePatch& patch, const Lots& lots);

}  // namespace mapgen::endless
