#include "places/areas.hpp"

#include <algorithm>
#include <numeric>

#include "geometry/paths.hpp"
#include "geometry/routes.hpp"

namespace mapgen::places {

std::vector<int> keepLargestPieces(const Grid& grid, Areas& areas, int count) {
  const auto pieces = findComponents(
      grid, [&](TileId tile) { return areas[tile] >= 0; },
      [&](TileId one, TileId other) { return areas[one] == areas[other]; });
  std::vector<int> largest(count, -1);
  std::vector<int> sizes(count);
  for (const TileId tile : grid.tiles()) {
    if (areas[tile] < 0 || pieces.sizeAt(tile) <= sizes[areas[tile]]) continue;
    sizes[areas[tile]] = pieces.sizeAt(tile);
    largest[areas[tile]] = pieces.of[tile];
  }
  for (const TileId tile : grid.tiles()) {
    if (areas[tile] >= 0 && pieces.of[tile] != largest[areas[tile]]) areas[tile] = -1;
  }
  return sizes;
}

std::vector<TileId> heldTiles(const Areas& areas) {
  return idsWhere(areas.ids(), [&](TileId tile) { return areas[tile] >= 0; });
}

std::vector<int> largestFirst(const std::vector<int>& sizes) {
  std::vector<int> order(sizes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](int one, int other) { return sizes[one] > sizes[other]; });
  return order;
}

std::vector<std::set<int>> touchingAreas(const Grid& grid, const Areas& areas, int count) {
  std::vector<std::set<int>> touching(count);
  for (const TileId tile : grid.tiles()) {
    for (const TileId next : grid.neighbours(tile)) {
      if (areas[tile] >= 0 && areas[next] >= 0 && areas[next] != areas[tile])
        touching[areas[tile]].insert(areas[next]);
    }
  }
  return touching;
}

PerTile<int> stepsFromBorder(const Grid& grid, const Areas& areas) {
  const std::vector<TileId> border = idsWhere(grid.tiles(), [&](TileId tile) {
    const auto isAlike = [&](TileId next) { return areas[next] == areas[tile]; };
    return areas[tile] >= 0 && countAround(grid, tile, isAlike) < grid.neighbourCount();
  });
  return stepsFrom(grid, border, [&](TileId tile) { return areas[tile] >= 0; });
}

std::vector<TileId> innermostTiles(const Grid& grid, const Areas& areas, int count) {
  const PerTile<int> depth = stepsFromBorder(grid, areas);
  std::vector<int> deepest(count, -1);
  std::vector<int> ties(count);
  for (const TileId tile : grid.tiles()) {
    const int area = areas[tile];
    if (area < 0 || depth[tile] < deepest[area]) continue;
    ties[area] = depth[tile] > deepest[area] ? 1 : ties[area] + 1;
    deepest[area] = depth[tile];
  }
  // Of equally deep tiles the middle one is taken, which puts a narrow area's label halfway along it.
  for (int& left : ties) left /= 2;
  std::vector<TileId> innermost(count);
  for (const TileId tile : grid.tiles()) {
    const int area = areas[tile];
    if (area >= 0 && depth[tile] == deepest[area] && ties[area]-- == 0) innermost[area] = tile;
  }
  return innermost;
}

}  // namespace mapgen::places
