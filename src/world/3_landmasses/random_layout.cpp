#include "core/format.hpp"
#include "growth/spine.hpp"
#include "world/3_landmasses/continent_plan.hpp"
#include "world/layout/draw.hpp"

namespace mapgen::world {
namespace {

/// A landmass that touched its images under a symmetry would merge with them. That is wrong if the preset
/// keeps continents apart, or if its one player is meant to be alone.
bool mayMeetImages(const Frame& frame, const LandmassSettings& settings, const ContinentPlan& plan,
                   ContinentId landmass) {
  const int copies = frame.symmetry.order();
  int players = 0;
  for (const PlannedContinent& planned : plan)
    players += planned.continent.landmass == landmass ? planned.continent.players : 0;
  const bool lone = players == copies && frame.players > copies;
  return copies > 1 && !lone && settings.joinsContinents();
}

/// In whole degrees clockwise from north.
int headingOf(Vec2 axis) {
  int best = 0;
  double nearest = -1;
  for (int degrees = 0; degrees < 360; degrees += 3) {
    const double alignment = dot(axis, growth::turned({0, -1}, degrees / 360.0));
    if (alignment <= nearest) continue;
    nearest = alignment;
    best = degrees;
  }
  return best;
}

}  // namespace

LayoutRows rowsOfPlan(const Frame& frame, const LandmassSettings& settings, const ContinentPlan& plan,
                      const IdVector<ContinentId, Anchor>& anchors) {
  const int copies = frame.symmetry.order();
  const auto idOf = [](ContinentId id) { return formatted("continent-{}", id.index() + 1); };
  LayoutRows rows;
  for (const ContinentId id : plan.ids()) {
    const Continent& continent = plan[id].continent;
    LayoutRow& row = rows.emplace_back();
    row.id = idOf(id);
    row.path = {spotAt(LayoutBox(frame).toShares(anchors[id].centre))};
    row.share = exactly(std::max(1e-6, continent.area / copies / frame.areaInPlay()), 6);
    row.heading = exactly(headingOf(anchors[id].axis), 0);
    row.looseness = exactly(1, 0);
    row.players = exactly(static_cast<double>(continent.players) / copies, 0);
    row.region = kRegionNames[static_cast<int>(continent.region)];
    if (copies > 1) row.images = copies;
    if (plan[id].beside.valid()) row.joins.emplace_back(idOf(plan[id].beside), plan[id].link);
    if (mayMeetImages(frame, settings, plan, continent.landmass))
      row.joins.emplace_back(row.id, Link::border);
  }
  return rows;
}

}  // namespace mapgen::world
