#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

namespace mapgen {

/// A tile of an endless map. A road may end a little beyond the last 32-bit coordinate.
struct WorldPoint {
  std::int64_t x = 0;
  std::int64_t y = 0;
  auto operator<=>(const WorldPoint&) const = default;
};

constexpr WorldPoint operator+(WorldPoint a, WorldPoint b) { return {a.x + b.x, a.y + b.y}; }
constexpr WorldPoint operator-(WorldPoint a, WorldPoint b) { return {a.x - b.x, a.y - b.y}; }

/// A town, checkpoint, objective or spawn point. It stands on passable ground.
struct WorldSite {
  std::string id;    ///< "type:x,y", and so the same in every window
  std::string type;  ///< its row in the preset's sites
  WorldPoint at;
  std::string kind;  ///< of a town: its row in base.towns.kinds
  std::string plan;  ///< of a town: how its streets run
  int radius = 0;    ///< of a town, in tiles
  bool walled = false;
  bool operator==(const WorldSite&) const = default;
};

/// A way between two sites that can be walked in either direction.
struct WorldRoute {
  std::string from;
  std::string to;
  bool trail = false;              ///< across country, and not along a road
  int length = 0;                  ///< steps
  std::vector<WorldPoint> course;  ///< both ends and every turn; straight between them
  bool operator==(const WorldRoute&) const = default;
};

struct WorldRiver {
  std::string id;  ///< "river:x,y" of its source
  WorldPoint source;
  WorldPoint mouth;  ///< out in the sea; rivers that meet share it
  bool operator==(const WorldRiver&) const = default;
};

/// The sites in a rectangle, and the routes and rivers that touch it.
struct RoadMap {
  std::vector<WorldSite> sites;
  std::vector<WorldRoute> routes;
  std::vector<WorldRiver> rivers;
  bool operator==(const RoadMap&) const = default;
};

}  // namespace mapgen
