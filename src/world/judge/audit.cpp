#include <algorithm>

#include "core/math.hpp"
#include "fairness/holdings.hpp"
#include "world/judge/judge.hpp"

namespace mapgen::world {
namespace {

constexpr int kAuditDecimals = 6;

void auditSurroundings(const StartContext& context, const PerTile<Tile>& tiles, const Ground& ground,
                       std::span<const Share> shares, StartAudit& start) {
  const Tables& tables = context.tables;
  start.value = roundTo(valueOf(shares), kAuditDecimals);
  for (int yield = 0; yield < tables.yieldCount(); ++yield) {
    start.floorYields.push_back(yieldNear(context, tiles, start.tile, yield));
    start.bestBeside.push_back(bestYieldBeside(context, tiles, start.tile, yield));
  }
  for (const Tally& tally : context.settings.tallies)
    start.tallies.push_back(tally.sumAround(context.grid(), tables, tiles, start.tile));
  for (const Share& share : shares) {
    const ResourceId resource = tiles[share.tile].resource;
    if (!resource.valid()) continue;
    (share.rivals.empty() ? start.exclusiveResources : start.contestedResources).push_back(resource);
    ++start.classInReach[static_cast<int>(tables[resource].resourceClass)];
  }
  for (const TileId tile : context.grid().within(start.tile, kNearSteps))
    start.nearWonder = start.nearWonder || tables.isWonder(tiles[tile]);
  const std::vector<TileId> reach = keyReach(context, ground, start.tile);
  for (const ResourceId key : context.settings.rules.keyResources) {
    start.keysInReach.push_back(static_cast<Flag>(
        std::any_of(reach.begin(), reach.end(), [&](TileId tile) { return tiles[tile].resource == key; })));
  }
}

void auditHoldings(const StartContext& context, const PerTile<Tile>& tiles, const Ground& ground,
                   std::span<const TileId> places, std::span<const Site> sites,
                   std::vector<StartAudit>& starts) {
  const Holdings holdings(ground, places);
  const Territories territories = territoriesOf(ground, holdings, static_cast<int>(places.size()));
  for (std::size_t seat = 0; seat < starts.size(); ++seat) {
    starts[seat].room = roundTo(territories.room[seat], kAuditDecimals);
    starts[seat].worth = roundTo(territories.roomWeight[seat], kAuditDecimals);
    starts[seat].resourcesHeld.resize(context.tables.resources.size());
    starts[seat].sitesHeld.resize(context.settings.places.sites.size());
    starts[seat].siteWalks.resize(context.settings.places.sites.size());
  }
  const auto shareOf = [&](TileId tile) { return 1 / static_cast<double>(holdings.holders(tile).size()); };
  for (const TileId tile : holdings.tiles()) {
    const ResourceId resource = tiles[tile].resource;
    for (const int seat : resource.valid() ? holdings.holders(tile) : std::span<const int>()) {
      starts[seat].resourcesHeld[resource.index()] += shareOf(tile);
      starts[seat].classHeld[static_cast<int>(context.tables[resource].resourceClass)] += shareOf(tile);
    }
  }
  for (const Site& site : sites) {
    const TileId tile = context.grid().at(site.at);
    const int type = context.settings.places.indexOf(site.type);
    for (const int seat : type >= 0 ? holdings.holders(tile) : std::span<const int>()) {
      starts[seat].sitesHeld[type] += shareOf(tile);
      starts[seat].siteWalks[type] += shareOf(tile) * holdings.steps(tile);
    }
  }
  for (StartAudit& start : starts) {
    for (std::size_t type = 0; type < start.sitesHeld.size(); ++type) {
      if (start.sitesHeld[type] > 0) start.siteWalks[type] /= start.sitesHeld[type];
    }
  }
}

void auditNeighbours(const StartContext& context, const Ground& ground, std::span<const TileId> places,
                     std::vector<StartAudit>& starts) {
  const auto lands = findComponents<TileId>(ground.grid, ground.grid.tileCount(),
                                            [&](TileId tile) { return ground.passable[tile]; });
  std::vector<int> teams;
  teams.reserve(starts.size());
  for (const StartAudit& start : starts) teams.push_back(start.team);
  const std::vector<int> walks = walksToRivals(ground, places, teams);
  for (std::size_t seat = 0; seat < starts.size(); ++seat) {
    StartAudit& start = starts[seat];
    start.land = lands.sizeAt(start.tile);
    start.rivalWalk = walks[seat];
    for (const StartAudit& other : starts) {
      if (&other == &start) continue;
      const int distance = ground.grid.distance(start.tile, other.tile);
      start.distance = std::min(start.distance, distance);
      if (other.team != start.team) start.rivalDistance = std::min(start.rivalDistance, distance);
      if (start.land > 0 && lands.of[other.tile] == lands.of[start.tile]) ++start.neighbours;
      if (context.zoneOf(start.tile) >= 0 && context.zoneOf(start.tile) == context.zoneOf(other.tile))
        start.sharesZone = true;
    }
  }
}

}  // namespace

Audit auditStarts(const StartContext& context, const PerTile<Tile>& tiles, std::span<const Start> starts,
                  std::span<const Site> sites) {
  Audit audit;
  if (starts.empty()) return audit;
  std::vector<TileId> places;
  for (const Start& start : starts) {
    places.push_back(context.grid().at(start.at));
    audit.starts.push_back({places.back(), start.team});
  }
  const Ground ground = groundOf(context, tiles);
  const std::vector<std::vector<Share>> shares = measureShares(ground, places);
  const BiasTest biases(context, tiles);
  for (int seat = 0; seat < static_cast<int>(starts.size()); ++seat) {
    auditSurroundings(context, tiles, ground, shares[seat], audit.starts[seat]);
    audit.starts[seat].biasMet = biases.meets(places[seat], context.settings.biasOf(seat));
  }
  auditHoldings(context, tiles, ground, places, sites, audit.starts);
  auditNeighbours(context, ground, places, audit.starts);
  audit.sealedResources = static_cast<int>(sealedResources(context, tiles, ground, places).size());
  return audit;
}

}  // namespace mapgen::world
