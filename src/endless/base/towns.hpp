#pragma once

#include <optional>
#include <vector>

#include "endless/base/landform.hpp"

namespace mapgen::endless {

/// Roads run on a lattice this many tiles wide, so two of them either meet or leave room for houses.
inline constexpr int kRoadPitch = 3;

/// One step of a road, between neighbouring nodes of the lattice.
struct Stretch {
  Point node;
  int side = kEast;
};

struct Town {
  Point node;
  double radius = 0;  ///< tiles
  Point centre() const { return {node.x * kRoadPitch, node.y * kRoadPitch}; }
};

/// What one square of the town lattice adds to the map.
struct District {
  std::optional<Town> town;
  std::vector<Stretch> roads;  ///< its streets, and the roads to the towns east and south of it
};

/// Lays out towns and the roads between them. A district depends on the seed and its square alone.
class TownPlanner {
 public:
  TownPlanner(const BaseSettings& settings, Stream stream);

  const Landform& land() const { return land_; }
  /// The squares whose districts can reach an area.
  Area squaresReaching(const Area& area) const;
  District plan(Point square) const;

 private:
  std::optional<Town> site(Point square) const;
  void addStreets(const Town& town, std::vector<Stretch>& roads) const;
  void addRoad(const Town& from, const Town& to, const Area& nodes, std::vector<Stretch>& roads) const;
  double heightAtNode(Point node) const { return land_.height({node.x * kRoadPitch, node.y * kRoadPitch}); }

  TownSettings towns_;
  RoadSettings roads_;
  Landform land_;
  Stream stream_;
  Noise roughGoing_;
  int nodesPerSquare_;
};

}  // namespace mapgen::endless
