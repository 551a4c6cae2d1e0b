#include <algorithm>
#include <set>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "core/format.hpp"

#include "core/ranges.hpp"
#include "geometry/paths.hpp"
#include "map/yields.hpp"
#include "places/finders.hpp"

namespace mapgen::places {
namespace {

/// Each whole islet joins the province whose shore is nearest to it.
void attachIslets(const Landforms& forms, Areas& areas) {
  const Grid& grid = forms.grid;
  const auto islets =
      findComponents(grid, [&](TileId tile) { return forms.isLand(tile) && areas[tile] < 0; });
  std::vector<int> owners(islets.count(), -1);
  Areas nearest = areas;
  for (const TileId tile : spreadAreas(grid, nearest, heldTiles(areas), kAnywhere)) {
    const int islet = islets.of[tile];
    if (islet >= 0 && owners[islet] < 0) owners[islet] = nearest[tile];
  }
  for (const TileId tile : grid.tiles()) {
    if (islets.of[tile] >= 0) areas[tile] = owners[islets.of[tile]];
  }
}

/// A player's start if there is one, or else the passable tile with the best land around it, near the middle.
std::vector<TileId> chooseCapitals(const Landforms& forms, const Areas& mainlands,
                                   const std::vector<TileId>& middles) {
  constexpr double kLossPerStep = 0.12;
  const Grid& grid = forms.grid;
  const Layer* weight = forms.map.findLayer("weight");
  const Layer* passable = forms.map.findLayer("passable");
  const std::vector<TileId> starts = forms.map.startTiles();
  using Merit = std::tuple<bool, bool, double>;
  std::vector<Merit> best(middles.size(), {false, false, -1});
  std::vector<TileId> capitals(middles.size());
  for (const TileId tile : heldTiles(mainlands)) {
    const int province = mainlands[tile];
    double worth = 1;
    for (const TileId next : grid.neighbours(tile)) {
      if (weight != nullptr && (mainlands[next] == province || !forms.isLand(next)))
        worth += std::max(weight->number(next), 0.0);
    }
    const bool open = (passable == nullptr || passable->values[tile] != 0) && !forms.isWonder(tile);
    const Merit merit{contains(starts, tile), open,
                      worth / (1 + kLossPerStep * grid.distance(tile, middles[province]))};
    if (merit > best[province]) std::tie(best[province], capitals[province]) = std::pair{merit, tile};
  }
  return capitals;
}

/// Water belongs to the nearest shore, and provinces whose waters meet are neighbours by sea.
void listNeighbours(const Grid& grid, Areas areas, std::span<Place> provinces) {
  const int count = static_cast<int>(provinces.size());
  const std::vector<std::set<int>> byLand = touchingAreas(grid, areas, count);
  spreadAreas(grid, areas, heldTiles(areas), kAnywhere);
  const std::vector<std::set<int>> byEither = touchingAreas(grid, areas, count);
  for (int province = 0; province < count; ++province) {
    Json land = Json::list();
    Json sea = Json::list();
    for (const int other : byEither[province])
      (byLand[province].contains(other) ? land : sea).push(provinces[other].id);
    provinces[province].details.set("neighbours", Json::object({{"land", land}, {"sea", sea}}));
  }
}

}  // namespace

void findProvinces(const Landforms& forms, const ProvinceSettings& settings, Places& places) {
  if (settings.count == 0) return;
  const Grid& grid = forms.grid;
  if (forms.landTiles < settings.count) {
    refuse("provinces.count: {} provinces cannot share {} tiles of land; ask for fewer, or for a larger map",
           settings.count, forms.landTiles);
  }
  const Stream stream(settings.seed.value_or(forms.map.recipe.seed).value());
  Areas areas = growProvinces(forms, settings, stream.named("provinces"));
  const std::vector<TileId> middles = innermostTiles(grid, areas, settings.count);
  const std::vector<TileId> capitals = chooseCapitals(forms, areas, middles);
  attachIslets(forms, areas);

  const int first = static_cast<int>(places.list.size());
  for (int province = 0; province < settings.count; ++province) {
    places.add(PlaceKind::province, middles[province]);
    places.list.back().capital = capitals[province];
  }
  listNeighbours(grid, areas, std::span(places.list).subspan(first));
  for (std::int32_t& area : areas) area += area >= 0 ? first : 0;
  places[PlaceLayer::province] = std::move(areas);
  sumYields(forms.map, places);
}

void sumYields(const Map& map, Places& places) {
  const PerTile<std::int32_t>& provinces = places[PlaceLayer::province];
  if (provinces.empty()) return;
  std::vector<Json> yields(places.list.size(), Json::object());
  for (const YieldType& yield : yieldsOf(map)) {
    const Layer& layer = map.layer(yield.id);
    std::vector<double> sums(places.list.size());
    for (const TileId tile : map.grid.tiles()) {
      if (provinces[tile] >= 0) sums[provinces[tile]] += layer.number(tile);
    }
    for (std::size_t index = 0; index < sums.size(); ++index) yields[index].set(yield.id, sums[index]);
  }
  for (std::size_t index = 0; index < yields.size(); ++index) {
    if (places.list[index].kind == PlaceKind::province)
      places.list[index].details.set("yields", std::move(yields[index]));
  }
}

}  // namespace mapgen::places
