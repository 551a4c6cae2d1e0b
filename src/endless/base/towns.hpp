#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "endless/base/cell.hpp"
#include "endless/base/roads.hpp"

namespace mapgen::endless {

struct Town {
  Point node;
  int pitch = 0;                   ///< of the road lattice
  double radius = 0;               ///< tiles
  const TownKind* kind = nullptr;  ///< null where the preset lists none
  bool turned = false;             ///< its long axis runs north and south
  Area walls;                      ///< the outline of its wall; empty if it has none

  Point centre() const { return tileOfNode(node, pitch); }
  bool walled() const { return walls.count() > 0; }
  TownPlan plan() const { return kind != nullptr ? kind->plan : TownPlan::lanes; }
  /// Turns an offset from the town's own frame, whose long axis is x, into one on the map.
  Point oriented(Point offset) const { return turned ? Point{offset.y, offset.x} : offset; }
};

/// What one square of the town lattice adds to the map.
struct District {
  std::optional<Town> town;
  std::vector<RoadStep> streets;
  std::vector<Course> roads;  ///< to the towns east of it, and in the next row
};

/// Lays out towns and the roads between them. A district depends on the seed and its square alone.
class TownPlanner {
 public:
  using RiversOver = std::function<RiverPatch(const Area&)>;
  TownPlanner(const BaseSettings& settings, const Landform& land, RiversOver rivers, Stream stream);

  const RoadFinder& roadFinder() const { return roadFinder_; }
  /// The rivers that a search among some nodes must know.
  RiverPatch riversAmong(const Area& nodes) const { return rivers_(roadFinder_.tilesRead(nodes)); }
  /// The side of the squares, and how far from its square a district can reach, in tiles.
  int side() const { return nodesPerSquare_ * roadFinder_.pitch(); }
  int reach() const;
  /// The tiles whose rivers a district depends on.
  Area tilesRead(Point square) const;
  District plan(Point square) const;

 private:
  /// A town that is a site must stand on a road.
  bool needsStreet() const { return !settings_.sites.empty(); }
  Area nodesOf(Point square) const;
  std::optional<Town> site(Point square, const RiverPatch& rivers) const;
  bool isDry(const RoadStep& street, const RiverPatch& rivers) const;
  Area wallsFor(const Town& town, Point square, const RiverPatch& rivers) const;

  const BaseSettings& settings_;
  const Landform& land_;
  RiversOver rivers_;
  RoadFinder roadFinder_;
  Stream stream_;
  int nodesPerSquare_;
};

/// Adds a district's settlement, roads and walls. It also says where the ground must be passable.
void addDistrict(BasePatch& patch, const District& district, const BaseSettings& settings);

// The shapes of towns.

using Buildable = std::function<bool(const RoadStep& street)>;

/// The streets of a town's plan, all joined to its centre. `share` is the setting roads.streets.
std::vector<RoadStep> layStreets(const Town& town, double share, const Buildable& buildable, Random random);

/// Raises the settlement: above a half where houses stand, and falling to 0 through the fields around them.
void addSettlement(BasePatch& patch, const Town& town);
/// How far from its centre that reaches, in tiles.
int settlementReach(double radius);

}  // namespace mapgen::endless
