#pragma once

#include "endless/base/lattice.hpp"
#include "endless/base/towns.hpp"
#include "mapgen/endless/road_map.hpp"

namespace mapgen::endless {

/// Puts the preset's sites into towns, along roads and at the ends of trails, and joins them by routes.
class SitePlanner {
 public:
  SitePlanner(const BaseSettings& settings, const TownPlanner& towns, const Lattice<District>& districts,
              const Landform& land, Stream stream);

  /// How far from its square a trail can run, in tiles.
  int reach() const { return reach_; }
  /// A district's town and the sites on its roads. Those roads make its routes.
  RoadMap alongRoads(const District& district) const;
  /// The sites in the wild of one square of the town lattice, each with its trail; and those at which roads
  /// leave stamps there, each with its road.
  RoadMap inTheWild(Point square) const;
  /// The spawn point lies within this area.
  Area home() const;
  /// The spawn point and its one step to a town's centre; empty if there is none.
  RoadMap spawn() const;

 private:
  struct Surroundings;
  Surroundings surroundingsOf(const Area& area) const;
  bool placeInTheWild(const SiteSettings& row, Point node, const Surroundings& around, RoadMap& found) const;
  void joinStamp(const SiteSettings& row, const StampArea::Exit& exit, const Surroundings& around,
                 RoadMap& found) const;
  const SiteSettings* rowFor(SitePlace place) const;
  Point tileOf(Point node) const { return tileOfNode(node, pitch_); }

  const BaseSettings& settings_;
  const TownPlanner& towns_;
  const Lattice<District>& districts_;
  const Landform& land_;
  Stream stream_;
  int pitch_;
  int reach_ = 0;
};

/// Visits the tiles of a route that lie in an area.
void forEachTileOn(const WorldRoute& route, const Area& area, const std::function<void(Point)>& visit);
/// Marks the routes that inTheWild() gives as kept, and as roads where they are.
void addRoutes(BasePatch& patch, const RoadMap& wild);
/// Adds the sites of `part` that lie in an area, and the routes that touch it.
void addWithin(RoadMap& whole, const RoadMap& part, const Area& area);

std::string idAt(std::string_view type, Point at);

}  // namespace mapgen::endless
