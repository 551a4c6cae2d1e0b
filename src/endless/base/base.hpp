#pragma once

#include <functional>

#include "endless/base/lots.hpp"
#include "endless/base/rivers.hpp"
#include "endless/base/sites.hpp"
#include "endless/base/ways.hpp"

namespace mapgen::endless {

/// Stage 1: the base properties of any area, from the seed alone. Five lattices of plans build on each other:
/// rivers, towns and roads, sites in the wild, the lots of buildings, and the ways that join open ground. It
/// remembers the plans that it has made, and its const members are safe on any thread.
class BaseField {
 public:
  /// The settings must outlive it.
  BaseField(const BaseSettings& settings, Stream stream);

  BasePatch read(const Area& area) const;
  RoadMap roadMap(const Area& area) const;
  std::optional<WorldSite> spawn() const;

  using Task = std::function<void()>;
  /// A task that makes the next plan that read() and roadMap() of an area need; empty if they need no more.
  /// This lets a live world spread the work over its steps.
  Task nextPlan(const Area& area) const;
  /// Forgets the plans that an area does not depend on.
  void keepOnly(const Area& area);

 private:
  Task nextRiver(const Area& area) const;
  Task nextDistrict(const Area& area) const;
  Task nextInTheWild(const Area& area) const;
  Task nextLots(const Area& area) const;

  /// The rivers as roads and towns see them: with their banks.
  RiverPatch riversOver(const Area& area) const;
  /// All but what the lots and the ways change.
  BasePatch readGround(const Area& area) const;

  const BaseSettings& settings_;
  Landform land_;
  RiverPlanner riverPlanner_;
  Lattice<River> rivers_;
  TownPlanner townPlanner_;
  Lattice<District> districts_;
  SitePlanner sitePlanner_;
  Lattice<RoadMap> wilds_;
  Lattice<Lots> lots_;
  Lattice<Ways> ways_;
};

}  // namespace mapgen::endless
