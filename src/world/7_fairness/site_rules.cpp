#include <algorithm>

#include "geometry/paths.hpp"
#include "world/7_fairness/sites.hpp"

namespace mapgen::world {

SiteRules::SiteRules(const StartContext& context, const PerTile<Tile>& tiles, const PerTile<Flag>& passable,
                     std::vector<TileId> starts)
    : context_(context),
      tiles_(tiles),
      starts_(std::move(starts)),
      holdings_({context.grid(), {}, passable}, starts_) {
  for (const TileId start : starts_) homeZones_.insert(context.zoneOf(start));
}

bool SiteRules::suits(const SiteType& type, TileId tile) const {
  const Tables& tables = context_.tables;
  const Grid& grid = context_.grid();
  const Tile& here = tiles_[tile];
  const Habitat& habitat = type.habitat;
  const Symmetry& symmetry = context_.frame.symmetry;
  const std::span<const int> holders = holdings_.holders(tile);
  if (!type.distance.contains(holdings_.steps(tile)) || (type.contested && holders.size() < 2)) return false;
  const bool liesInItsZone =
      type.zone == SiteZone::own
          ? context_.inSameZone(tile, starts_[holders.front()]) || context_.zones.empty()
          : type.zone == SiteZone::any || !isHome(tile);
  const bool footing = tables.isWater(here) ? !habitat.terrains.names.empty()
                                            : tables.isPassable(here) || !habitat.reliefs.names.empty();
  if (!liesInItsZone || !footing || here.blocked || tables.isWonder(here) || !habitat.suits(here) ||
      !symmetry.inside(tile))
    return false;
  if (here.resource.valid() && holdings_.steps(tile) > 0) return false;
  if (type.clearance > 0 &&
      std::ranges::any_of(starts_, [&](TileId start) { return grid.distance(tile, start) < type.clearance; }))
    return false;
  const Orbit<TileId> orbit = symmetry.orbit(tile);
  return std::all_of(orbit.begin() + 1, orbit.end(),
                     [&](TileId image) { return grid.distance(tile, image) >= type.spacing; });
}

bool SiteRules::closesPass(const SiteType& type, TileId tile) const {
  // The way round may lead this far from the site.
  constexpr int kDetour = 4;
  if (!type.keepsPassesOpen) return false;
  const Grid& grid = context_.grid();
  // First the tile alone is closed, and then its neighbours too. Land that lies wholly within the detour is a
  // dead end, which is no loss once the neighbours are closed.
  for (const int closed : {0, 1}) {
    std::vector<TileId> open = grid.within(tile, kDetour);
    std::erase_if(open, [&](TileId other) {
      return !context_.tables.isPassable(tiles_[other]) || grid.distance(tile, other) <= closed;
    });
    int sides = 0;
    while (!open.empty()) {
      const TileId first = open.back();
      open.pop_back();
      const std::vector<TileId> side = floodFrom(
          grid, std::vector{first}, [&](TileId, TileId next) { return std::erase(open, next) > 0; });
      const auto reaches = [&](int steps) {
        return std::ranges::any_of(side, [&](TileId other) { return grid.distance(tile, other) == steps; });
      };
      if (reaches(closed + 1) && (closed == 0 || reaches(kDetour)) && ++sides > 1) return true;
    }
  }
  return false;
}

int SiteRules::unmetNeeds(const SiteType& type, TileId tile) const {
  return static_cast<int>(std::ranges::count_if(
      type.needs, [&](const Tally& need) { return !meetsNeed(context_, tiles_, tile, need); }));
}

bool SiteRules::canMove(std::span<const Site> sites, TileId from, TileId to) const {
  const Grid& grid = context_.grid();
  const std::string& id = std::ranges::find(sites, grid.coord(from), &Site::at)->type;
  const SiteType& type = context_.settings.sites.types[context_.settings.sites.find(id)];
  const auto isTooNear = [&](const Site& other) {
    return grid.at(other.at) != from &&
           grid.distance(grid.at(other.at), to) < std::max(other.type == id ? type.spacing : 0, 2);
  };
  const auto hasImage = [&](TileId image) {
    return std::ranges::count(sites, grid.coord(image), &Site::at) > 0;
  };
  return type.zone != SiteZone::pass && std::ranges::none_of(sites, isTooNear) &&
         std::ranges::all_of(context_.frame.symmetry.orbit(from), hasImage) && unmetNeeds(type, to) == 0 &&
         !closesPass(type, to);
}

}  // namespace mapgen::world
