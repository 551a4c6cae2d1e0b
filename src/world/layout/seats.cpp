#include "world/layout/seats.hpp"

#include <vector>

namespace mapgen::world {

SeatPlan seatPlanOf(const Layout& layout, const Landmasses& landmasses, const Hexes& hexes) {
  const auto& continents = landmasses.land.continents;
  SeatPlan plan{std::vector<int>(continents.size()), PerTile<int>(hexes.hexes.size(), -1)};
  plan.binding = layout.isBinding();
  plan.teamOfLand.assign(continents.size(), -1);
  const auto landOf = [&](ContinentId id) { return (plan.binding ? id : continents[id].landmass).index(); };
  for (const ContinentId id : continents.ids()) plan.byLandmass[landOf(id)] += continents[id].players;
  for (const ContinentId id : layout.lands.ids())
    plan.teamOfLand[id.index()] = layout.lands[id].row.team.value_or(0) - 1;
  for (const TileId tile : hexes.hexes.ids()) {
    const ContinentId id = hexes.hexes[tile].continent;
    if (id.valid() && id.index() < continents.size()) plan.landmassOf[tile] = landOf(id);
  }
  return plan;
}

}  // namespace mapgen::world
