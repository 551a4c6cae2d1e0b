#include "formats/common/game_rivers.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "geometry/paths.hpp"
#include "map/queries.hpp"

namespace mapgen::games {
namespace {

/// One side of a tile, walked clockwise: from its corner `side` to the next.
struct Walk {
  TileId tile;
  int side = 0;
  auto operator<=>(const Walk&) const = default;
};

/// The sides that begin at the same corner, in order. The first one identifies the corner.
std::vector<Walk> walksFromCornerOf(const Grid& grid, Walk first) {
  const int sides = grid.directionCount();
  std::set<Walk> found{first};
  for (Walk walk = first;;) {
    walk = {grid.step(walk.tile, walk.side), (grid.opposite(walk.side) + 1) % sides};
    if (!walk.tile.valid() || !found.insert(walk).second) break;
  }
  for (Walk walk = first;;) {
    const int before = (walk.side + sides - 1) % sides;
    walk = {grid.step(walk.tile, before), grid.opposite(before)};
    if (!walk.tile.valid() || !found.insert(walk).second) break;
  }
  return {found.begin(), found.end()};
}

std::vector<Walk> walksAfter(const Grid& grid, Walk walk) {
  return walksFromCornerOf(grid, {walk.tile, (walk.side + 1) % grid.directionCount()});
}

bool anyValue(const Layer* layer, std::int32_t least) {
  return layer != nullptr &&
         std::ranges::any_of(layer->values, [least](auto value) { return value >= least; });
}

/// It takes two edges to get from a hex's first corner to the first corner of any neighbour.
void runBeside(const Grid& grid, TileId from, TileId to, const PerTile<Flag>& water,
               PerTile<std::int32_t>& edges) {
  const Walk goal = walksFromCornerOf(grid, {to, 0}).front();
  for (const Walk first : walksFromCornerOf(grid, {from, 0})) {
    for (const Walk second : walksAfter(grid, first)) {
      if (walksAfter(grid, second).front() != goal) continue;
      for (const Walk walk : {first, second}) {
        const TileId across = grid.step(walk.tile, walk.side);
        if (across.valid() && water[walk.tile] == 0 && water[across] == 0)
          addRiverEdge(grid, walk.tile, walk.side, edges);
      }
      return;
    }
  }
}

}  // namespace

bool addRiverEdge(const Grid& grid, TileId tile, int side, PerTile<std::int32_t>& edges) {
  const TileId across = grid.step(tile, side);
  if (!across.valid()) return false;
  edges[tile] |= 1 << side;
  edges[across] |= 1 << grid.opposite(side);
  return true;
}

PerTile<std::int32_t> drainEdges(const Grid& grid, const PerTile<std::int32_t>& edges,
                                 const PerTile<Flag>& water) {
  std::map<Walk, std::vector<Walk>> riversAt;
  std::vector<Walk> queue;
  for (const TileId tile : grid.tiles()) {
    for (int side = 0; side < grid.directionCount(); ++side) {
      if (!hasSide(edges[tile], side) || !grid.step(tile, side).valid()) continue;
      const std::vector<Walk> around = walksFromCornerOf(grid, {tile, side});
      riversAt[around.front()].push_back({tile, side});
      if (std::ranges::any_of(around, [&](Walk walk) { return water[walk.tile] != 0; }))
        queue.push_back(around.front());
    }
  }
  PerTile<std::int32_t> clockwise(grid.tileCount());
  const auto climb = [&] {
    for (std::size_t head = 0; head < queue.size(); ++head) {
      for (const Walk up : riversAt[queue[head]]) {
        const Walk down{grid.step(up.tile, up.side), grid.opposite(up.side)};
        if (hasSide(clockwise[up.tile], up.side) || hasSide(clockwise[down.tile], down.side)) continue;
        clockwise[down.tile] |= 1 << down.side;
        queue.push_back(walksAfter(grid, up).front());
      }
    }
    queue.clear();
  };
  climb();
  // A river that reaches no water drains to one of its ends. A closed loop drains to any of its corners.
  for (const bool endsOnly : {true, false}) {
    for (const auto& [corner, rivers] : riversAt) {
      if (endsOnly && rivers.size() > 1) continue;
      queue.push_back(corner);
      climb();
    }
  }
  return clockwise;
}

TileRivers drainTiles(const Grid& grid, const PerTile<Flag>& river, const PerTile<Flag>& water,
                      const PerTile<std::int32_t>& known) {
  TileRivers result{PerTile<std::int32_t>(grid.tileCount(), -1)};
  std::vector<TileId>& order = result.fromMouths;
  const auto drain = [&](TileId tile, int side) {
    if (river[tile] == 0 || result.downstream[tile] >= 0) return;
    if (!known.empty() && known[tile] >= 0 && known[tile] != side) return;
    result.downstream[tile] = side;
    order.push_back(tile);
  };
  std::size_t head = 0;
  const auto climb = [&] {
    for (; head < order.size(); ++head) {
      for (int side = 0; side < grid.directionCount(); ++side) {
        if (const TileId up = grid.step(order[head], side); up.valid()) drain(up, grid.opposite(side));
      }
    }
  };
  // A river drains into water if it can. Otherwise it drains off the map, into dry land, or along its own
  // loop.
  enum class Outlet : std::uint8_t { toWater, toEdge, toLand, toRiver };
  for (const Outlet wanted : {Outlet::toWater, Outlet::toEdge, Outlet::toLand, Outlet::toRiver}) {
    for (const TileId tile : grid.tiles()) {
      for (int side = 0; river[tile] != 0 && side < grid.directionCount(); ++side) {
        const TileId next = grid.step(tile, side);
        const Outlet outlet = !next.valid()      ? Outlet::toEdge
                              : water[next] != 0 ? Outlet::toWater
                              : river[next] == 0 ? Outlet::toLand
                                                 : Outlet::toRiver;
        if (outlet == wanted) drain(tile, side);
      }
      if (wanted != Outlet::toWater) climb();
    }
    climb();
  }
  return result;
}

EdgeRivers riversAlongEdges(const Map& map, Losses& losses) {
  const Grid& grid = map.grid;
  const Layer* edges = map.findLayer("river_edges");
  const Layer* clockwise = map.findLayer("river_clockwise");
  if (anyValue(map.findLayer("river"), 0)) {
    losses.add(
        "rivers moved from their tiles to edges beside them; --rivers edges makes them as the game has them");
  } else if (edges != nullptr && clockwise != nullptr) {
    return {edges->values, clockwise->values};
  }
  const PerTile<Flag> water = waterOf(map);
  const Layer& river = map.layer("river");
  EdgeRivers result{edges != nullptr ? edges->values : PerTile<std::int32_t>(grid.tileCount())};
  for (const TileId tile : grid.tiles()) {
    const TileId next = river.values[tile] < 0 ? TileId() : grid.step(tile, river.values[tile]);
    if (next.valid()) runBeside(grid, tile, next, water, result.edges);
  }
  result.clockwise = drainEdges(grid, result.edges, water);
  return result;
}

TileRivers riversThroughTiles(const Map& map, Losses& losses) {
  const PerTile<Flag> water = waterOf(map);
  const PerTile<std::int32_t>& known = map.layer("river").values;
  const Layer* edges = map.findLayer("river_edges");
  if (anyValue(edges, 1))
    losses.add(
        "rivers moved from their edges to their right banks; --rivers tiles makes them as the game has them");
  const Layer* stored = map.findLayer("river_clockwise");
  const PerTile<std::int32_t> rightBanks = edges == nullptr    ? PerTile<std::int32_t>(map.grid.tileCount())
                                           : stored != nullptr ? stored->values
                                                               : drainEdges(map.grid, edges->values, water);
  const PerTile<Flag> river = tabulate(map.grid.tiles(), [&](TileId tile) {
    return known[tile] >= 0 || (rightBanks[tile] != 0 && water[tile] == 0);
  });
  return drainTiles(map.grid, river, water, known);
}

}  // namespace mapgen::games
