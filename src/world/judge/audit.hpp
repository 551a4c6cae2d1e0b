#pragma once

#include <array>
#include <vector>

#include "geometry/paths.hpp"
#include "world/content/tables.hpp"

namespace mapgen::world {

using ByClass = std::array<double, kResourceClassNames.size()>;

/// All that is measured of one start. docs/fairness.md defines the terms.
struct StartAudit {
  TileId tile;
  int team = 0;
  double value = 0;
  double room = 0;
  double worth = 0;
  int land = 0;                    ///< the tiles that it can reach on foot
  int distance = kUnreached;       ///< straight, to the nearest other start
  int rivalDistance = kUnreached;  ///< straight, to the nearest of another team
  int rivalWalk = kUnreached;
  int neighbours = 0;  ///< the other starts on its land
  bool sharesZone = false;
  bool nearWonder = false;
  bool biasMet = true;
  ByYield floorYields;  ///< within yield_steps
  ByYield bestBeside;
  std::vector<double> tallies;
  std::vector<double> resourcesHeld;
  ByClass classHeld{};
  ByClass classInReach{};
  std::vector<Flag> keysInReach;
  std::vector<double> sitesHeld;  ///< by type
  std::vector<double> siteWalks;  ///< the mean, by type
  std::vector<ResourceId> exclusiveResources;
  std::vector<ResourceId> contestedResources;
};

struct Audit {
  std::vector<StartAudit> starts;
  int sealedResources = 0;  ///< that no start can walk or sail to
};

}  // namespace mapgen::world
