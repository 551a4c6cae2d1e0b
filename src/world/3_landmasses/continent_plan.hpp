#pragma once

#include "world/3_landmasses/landmasses.hpp"

// How a preset without lands of its own draws a layout at random.
namespace mapgen::world {

struct PlannedContinent {
  Continent continent;
  ContinentId beside;  ///< the earlier continent that it is linked to; none for a region's first
  Link link = Link::sea;
  ContinentId family;  ///< the lowest continent that it shares borders with, directly or not
};

using ContinentPlan = IdVector<ContinentId, PlannedContinent>;

/// Divides the players and the land between the regions and their continents.
ContinentPlan planContinents(const Frame& frame, const LandmassSettings& settings, Random& random);

struct Anchor {
  Vec2 centre;
  Vec2 axis;
};

/// Finds each continent a place, by treating it as a disc that pushes the others away. The settled landmasses
/// are drawn toward like distances from the equator, until they are within `toleranceDegrees`.
IdVector<ContinentId, Anchor> arrangeContinents(const Frame& frame, const ContinentPlan& plan,
                                                Arrangement arrangement, double toleranceDegrees,
                                                Random& random);

/// How much further from the equator each landmass lies than all the settled land, in degrees, given each
/// continent's own mean. It is 0 for a landmass that nobody settles.
IdVector<ContinentId, double> latitudeExcess(const IdVector<ContinentId, Continent>& continents,
                                             const IdVector<ContinentId, double>& degrees);

/// The plan as a layout, whose lands only start to grow at their anchors.
LayoutRows rowsOfPlan(const Frame& frame, const LandmassSettings& settings, const ContinentPlan& plan,
                      const IdVector<ContinentId, Anchor>& anchors);

}  // namespace mapgen::world
