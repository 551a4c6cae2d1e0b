#include "world/7_fairness/scenery_update.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "geometry/paths.hpp"

namespace mapgen::world {
namespace {

void clearSceneryUnder(const Grid& grid, const Solution& solution, Tiles& tiles) {
  std::set<TileId> cleared(solution.starts.begin(), solution.starts.end());
  for (const Site& site : solution.sites) cleared.insert(grid.at(site.at));
  for (const auto& [tile, change] : solution.changes) cleared.insert(tile);
  std::erase_if(tiles.scenery.obstacles, [&](const Obstacle& obstacle) {
    return !obstacle.blocks &&
           std::any_of(obstacle.footprint.begin(), obstacle.footprint.end(), [&](Coord at) {
             return cleared.contains(grid.at(at)) || tiles.tiles[grid.at(at)].road;
           });
  });
}

/// A tile with a new terrain joins the zone of a neighbour that has it, and its images do likewise. Returns
/// the tiles that have no such neighbour.
std::vector<TileId> joinZones(const Frame& frame, std::vector<TileId> changed, Tiles& tiles) {
  const Symmetry& symmetry = frame.symmetry;
  for (const TileId tile : changed) tiles.zone[tile] = -1;
  const auto joins = [&](TileId tile) {
    for (const TileId next : frame.grid.neighbours(tile)) {
      if (tiles.zone[tile] >= 0 || tiles.tiles[next].terrain != tiles.tiles[tile].terrain ||
          !symmetry.inside(next))
        continue;
      for (int copy = 0; copy < symmetry.order(); ++copy)
        tiles.zone[symmetry.image(tile, copy)] = tiles.zone[symmetry.image(next, copy)];
    }
    return tiles.zone[tile] >= 0;
  };
  for (std::size_t joined = 1; joined > 0;) joined = std::erase_if(changed, joins);
  return changed;
}

void updateZones(const Frame& frame, const Tables& tables, const Solution& solution, Tiles& tiles) {
  std::vector<TileId> changed;
  for (const auto& [tile, change] : solution.changes) {
    if (change.before.terrain != change.after.terrain) changed.push_back(tile);
  }
  if (changed.empty() || tiles.zone.empty()) return;
  std::vector<Zone> old = std::move(tiles.scenery.zones);
  // A pond becomes a zone of its own, like one of the same terrain or else like any other water.
  for (const TileId tile : joinZones(frame, std::move(changed), tiles)) {
    const Tile& here = tiles.tiles[tile];
    const auto unlikeness = [&](TileId other) {
      const Tile& there = tiles.tiles[other];
      return tiles.zone[other] < 0                           ? 3
             : there.terrain == here.terrain                 ? 0
             : tables.isWater(there) == tables.isWater(here) ? 1
                                                             : 2;
    };
    TileId model = tile;
    for (const TileId other : tiles.zone.ids()) {
      if (unlikeness(other) < unlikeness(model)) model = other;
    }
    old.push_back(tiles.zone[model] >= 0 ? Zone(old[tiles.zone[model]]) : Zone());
    tiles.zone[tile] = static_cast<std::int32_t>(old.size()) - 1;
  }
  const Components<TileId> parts = findComponents(
      frame.grid, [&](TileId tile) { return tiles.zone[tile] >= 0; },
      [&](TileId one, TileId other) { return tiles.zone[one] == tiles.zone[other]; });
  tiles.scenery.zones.clear();
  for (const TileId tile : tiles.zone.ids()) {
    if (parts.of[tile] == std::ssize(tiles.scenery.zones))
      tiles.scenery.zones.push_back(old[tiles.zone[tile]]);
    tiles.zone[tile] = parts.of[tile];
  }
  for (Obstacle& obstacle : tiles.scenery.obstacles) obstacle.zone = tiles.zone[frame.grid.at(obstacle.at)];
}

}  // namespace

void updateScenery(const Frame& frame, const Tables& tables, const Solution& solution, Tiles& tiles) {
  clearSceneryUnder(frame.grid, solution, tiles);
  updateZones(frame, tables, solution, tiles);
}

}  // namespace mapgen::world
