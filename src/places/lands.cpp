#include <algorithm>
#include <utility>

#include "geometry/paths.hpp"
#include "geometry/routes.hpp"
#include "places/finders.hpp"

namespace mapgen::places {
namespace {

// A continent has at least these shares of the map and of all land.
constexpr double kContinentShareOfMap = 0.025;
constexpr double kContinentShareOfLand = 0.08;

// The fewest tiles on a standard map. They grow with the map's side, so a large map names more of each.
constexpr double kLeastRange = 3;
constexpr double kLeastDesert = 8;
constexpr double kLeastForest = 14;
constexpr double kLeastLandWithCapes = 60;
constexpr double kStepsBetweenCapes = 7;

/// Makes a place of each group for which `kindOf(size)` gives a kind, the largest first.
template <class KindOf>
void addGroups(const Components<TileId>& groups, PlaceLayer layer, Places& places, KindOf kindOf) {
  std::vector<int> indexes(groups.count(), -1);
  for (const int group : largestFirst(groups.sizes)) {
    const std::optional<PlaceKind> kind = kindOf(groups.sizes[group]);
    if (!kind) continue;
    indexes[group] = places.add(*kind);
    places.list.back().tiles = groups.sizes[group];
  }
  for (const TileId tile : groups.of.ids()) {
    if (groups.of[tile] >= 0) places[layer][tile] = indexes[groups.of[tile]];
  }
}

/// The highest mountain of each range.
void addPeaks(const Landforms& forms, Places& places) {
  const Layer* elevation = forms.map.findLayer("elevation");
  if (elevation == nullptr) return;
  const PerTile<std::int32_t>& metres = elevation->values;
  std::vector<TileId> highest(places.list.size());
  for (const TileId tile : forms.grid.tiles()) {
    const int range = places[PlaceLayer::landscape][tile];
    if (range < 0 || !forms.isPeak(tile)) continue;
    if (!highest[range].valid() || metres[tile] > metres[highest[range]]) highest[range] = tile;
  }
  for (const TileId tile : highest) {
    if (!tile.valid() || forms.isWonder(tile)) continue;
    places.add(PlaceKind::peak, tile);
    places.list.back().details.set("elevation", metres[tile]);
  }
}

/// The tips of large lands that reach furthest into the sea.
void addCapes(const Landforms& forms, Places& places) {
  constexpr double kMostLandAround = 0.3;
  const Grid& grid = forms.grid;
  const PerTile<std::int32_t>& bodies = places[PlaceLayer::body];
  const int leastLand = forms.steps(kLeastLandWithCapes);
  const int radius = std::clamp(forms.steps(2), 2, 5);
  std::vector<std::pair<int, TileId>> tips;
  for (const TileId tile : grid.tiles()) {
    if (!forms.isLand(tile) || forms.isWonder(tile) || places.list[bodies[tile]].tiles < leastLand) continue;
    if (2 * countAround(grid, tile, [&](TileId next) { return forms.isSea(next); }) <= grid.neighbourCount())
      continue;
    const std::vector<TileId> around = grid.within(tile, radius);
    const auto land = std::ranges::count_if(around, [&](TileId other) { return !forms.isSea(other); });
    if (static_cast<double>(land) <= kMostLandAround * static_cast<double>(around.size()))
      tips.emplace_back(static_cast<int>(land), tile);
  }
  std::ranges::sort(tips);
  PerTile<Flag> crowded(grid.tileCount());
  for (const auto& tip : tips) {
    if (crowded[tip.second] != 0) continue;
    places.add(PlaceKind::cape, tip.second);
    for (const TileId other : grid.within(tip.second, forms.steps(kStepsBetweenCapes))) crowded[other] = 1;
  }
}

}  // namespace

void findLandsAndLakes(const Landforms& forms, Places& places) {
  const int tiles = forms.grid.tileCount();
  const Areas rows = landsOfLayout(forms);
  const auto lands = findComponents(
      forms.grid, [&](TileId tile) { return forms.isLand(tile); },
      [&](TileId one, TileId other) { return rows[one] == rows[other]; });
  const double leastContinent =
      std::max(kContinentShareOfMap * tiles, kContinentShareOfLand * forms.landTiles);
  addGroups(lands, PlaceLayer::body, places,
            [&](int size) { return size >= leastContinent ? PlaceKind::continent : PlaceKind::island; });
  addGroups(findComponents(forms.grid, [&](TileId tile) { return forms.of[tile] == Landform::lake; }),
            PlaceLayer::body, places, [](int /*size*/) { return PlaceKind::lake; });
}

void findLandscapes(const Landforms& forms, Places& places) {
  const Grid& grid = forms.grid;
  const auto add = [&](PlaceKind kind, double least, auto member) {
    const auto free = [&](TileId tile) { return member(tile) && places[PlaceLayer::landscape][tile] < 0; };
    addGroups(findComponents(grid, free), PlaceLayer::landscape, places,
              [&](int size) { return size >= forms.steps(least) ? std::optional(kind) : std::nullopt; });
  };
  // A range goes on across its passes.
  add(PlaceKind::range, kLeastRange, [&](TileId tile) {
    return forms.isPeak(tile) ||
           (forms.hills[tile] != 0 && forms.isLand(tile) &&
            countAround(grid, tile, [&](TileId next) { return forms.isPeak(next); }) >= 2);
  });
  add(PlaceKind::desert, kLeastDesert, [&](TileId tile) { return forms.of[tile] == Landform::desert; });
  add(PlaceKind::forest, kLeastForest, [&](TileId tile) { return forms.of[tile] == Landform::forest; });
}

void findLandmarks(const Landforms& forms, Places& places) {
  for (const TileId tile : forms.grid.tiles()) {
    if (!forms.isWonder(tile)) continue;
    places.add(PlaceKind::wonder, tile);
    places.list.back().details.set("feature", forms.map.layer("feature").entry(tile)->id);
  }
  addPeaks(forms, places);
  addCapes(forms, places);
}

}  // namespace mapgen::places
