#include <algorithm>
#include <map>

#include "geometry/routes.hpp"
#include "world/7_fairness/sites.hpp"

namespace mapgen::world {
namespace {

struct RoadLink {
  int steps;
  TileId from;
  TileId to;
  auto operator<=>(const RoadLink&) const = default;
};

/// The pairs of starts whose territories touch, unless a third start lies nearer to both.
std::vector<RoadLink> linksBetweenStarts(const Ground& ground, std::span<const TileId> starts,
                                         const Holdings& holdings) {
  std::map<std::pair<int, int>, int> walks;
  for (const TileId tile : holdings.tiles()) {
    for (const TileId next : ground.grid.neighbours(tile)) {
      if (!ground.passable[tile] || !ground.passable[next]) continue;
      for (const int one : holdings.holders(tile)) {
        for (const int other : holdings.holders(next)) {
          int& walk = walks.try_emplace({one, other}, kUnreached).first->second;
          walk = std::min(walk, holdings.steps(tile) + 1 + holdings.steps(next));
        }
      }
    }
  }
  const auto walkOf = [&](int one, int other) {
    const auto found = walks.find({one, other});
    return found == walks.end() ? kUnreached : found->second;
  };
  std::vector<RoadLink> links;
  for (const auto& [pair, walk] : walks) {
    bool direct = pair.first < pair.second;
    for (int third = 0; third < std::ssize(starts) && direct; ++third)
      direct = std::max(walkOf(pair.first, third), walkOf(third, pair.second)) >= walk;
    if (direct) links.push_back({walk, starts[pair.first], starts[pair.second]});
  }
  std::sort(links.begin(), links.end());
  return links;
}

}  // namespace

void layRoads(const StartContext& context, std::span<const Start> starts, std::span<const Site> sites,
              PerTile<Tile>& tiles) {
  const SiteSettings& settings = context.settings.sites;
  if (!settings.hasRoads()) return;
  const Grid& grid = context.grid();
  ContentTable table(context.settings.figures, context.tables);
  const Ground ground = groundOf(context, contentsOf(context, tiles, {}, table), table);
  std::vector<TileId> places;
  for (const Start& start : starts) places.push_back(grid.at(start.at));
  const Holdings holdings(ground, places);
  // The trunk roads come first, so that the lanes to the sites branch off them.
  std::vector<RoadLink> links =
      settings.roads.joinStarts ? linksBetweenStarts(ground, places, holdings) : std::vector<RoadLink>();
  const auto trunks = std::ssize(links);
  for (const Site& site : sites) {
    const SiteTypeId type = settings.find(site.type);
    const TileId tile = grid.at(site.at);
    if (!type.valid() || !settings.types[type].road) continue;
    for (const int seat : holdings.holders(tile)) links.push_back({holdings.steps(tile), tile, places[seat]});
  }
  std::sort(links.begin() + trunks, links.end());

  for (Tile& tile : tiles) tile.road = false;
  const auto costOf = [&](TileId id) {
    const Tile& tile = tiles[id];
    const RoadSettings& costs = settings.roads;
    if (!ground.passable[id]) return kUnreached;
    if (tile.road) return 1;
    return costs.open + (tile.relief != Relief::flat ? costs.hills : 0) +
           (tile.feature.valid() || tile.resource.valid() ? costs.feature : 0) +
           (tile.onRiver() || context.tables.isWater(tile) ? costs.river : 0);
  };
  Router<Grid, TileId> router(grid, tiles.size());
  for (const RoadLink& link : links) {
    for (const TileId tile : router.find({link.from}, costOf, [&](TileId at) { return at == link.to; })) {
      for (const TileId image : context.frame.symmetry.orbit(tile))
        tiles[image].road = ground.passable[image] != 0;
    }
  }
}

}  // namespace mapgen::world
