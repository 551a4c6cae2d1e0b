#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "geometry/corners.hpp"
#include "places/areas.hpp"
#include "places/finders.hpp"
#include "places/river_network.hpp"

namespace mapgen::places {
namespace {

// In steps on a standard map.
constexpr double kShortestRiver = 2.5;
constexpr double kShortestTributary = 4;

/// One step of a river: through a tile, or along the side between two banks.
struct Reach {
  std::array<TileId, 2> banks;
  TileId beyond;  ///< the tile that it flows into or towards
  double flow = 1;
  int next = -1;
  int feeder = -1;  ///< the largest that flows into it
};

void addReachesThroughTiles(const Landforms& forms, std::vector<Reach>& reaches) {
  const Grid& grid = forms.grid;
  const Layer* river = forms.map.findLayer("river");
  const Layer* flow = forms.map.findLayer("flow");
  if (river == nullptr) return;
  PerTile<int> reachAt(grid.tileCount(), -1);
  for (const TileId tile : grid.tiles()) {
    const int direction = river->values[tile];
    if (direction < 0 || direction >= grid.directionCount() || !forms.isLand(tile)) continue;
    reachAt[tile] = static_cast<int>(reaches.size());
    reaches.push_back({{tile, tile}, grid.step(tile, direction), flow != nullptr ? flow->number(tile) : 1});
  }
  for (Reach& reach : reaches) reach.next = reach.beyond.valid() ? reachAt[reach.beyond] : -1;
}

void addReachesAlongSides(const Landforms& forms, std::vector<Reach>& reaches) {
  const Grid& grid = forms.grid;
  const Layer* clockwise = forms.map.findLayer("river_clockwise");
  if (clockwise == nullptr) return;
  const Corners corners(grid);
  const int first = static_cast<int>(reaches.size());
  PerCorner<int> leaving(corners.count(), -1);
  std::vector<CornerId> ends;
  for (const TileId tile : grid.tiles()) {
    for (int side = 0; (clockwise->values[tile] >> side) > 0 && side < grid.directionCount(); ++side) {
      const TileId across = grid.step(tile, side);
      if ((clockwise->values[tile] >> side & 1) == 0 || !across.valid()) continue;
      if (const CornerId from = corners.of(tile, side); from.valid())
        leaving[from] = static_cast<int>(reaches.size());
      Reach& reach = reaches.emplace_back(Reach{{tile, across}});
      ends.push_back(corners.of(tile, side + 1));
      if (!ends.back().valid()) continue;
      for (const Corners::Side& meeting : corners.sidesFrom(ends.back())) {
        if (!forms.isLand(meeting.tile)) reach.beyond = meeting.tile;
      }
    }
  }
  for (std::size_t index = 0; index < ends.size(); ++index)
    reaches[first + index].next = ends[index].valid() ? leaving[ends[index]] : -1;
  sumLengthsAbove(reaches, first);
}

/// Whether a source is really where a branch of a delta leaves its river: it has no feeder, yet a good part
/// of the flow of a navigable river beside it.
bool leavesRiver(const Landforms& forms, const Reach& source) {
  const Layer* navigable = forms.map.findLayer("navigable");
  const Layer* flow = forms.map.findLayer("flow");
  if (navigable == nullptr || flow == nullptr || source.banks[0] != source.banks[1]) return false;
  const std::span<const TileId> around = forms.grid.neighbours(source.banks[0]);
  return std::ranges::any_of(around, [&](TileId next) {
    return navigable->values[next] > 0 && next != source.beyond && 4 * source.flow > flow->number(next);
  });
}

/// Each runs from a source for as long as it is the larger branch. The longest come first.
std::vector<std::vector<int>> mainStems(const Landforms& forms, std::vector<Reach>& reaches) {
  findFeeders(reaches);
  std::vector<std::vector<int>> stems;
  for (int source = 0; source < std::ssize(reaches); ++source) {
    if (reaches[source].feeder >= 0 || leavesRiver(forms, reaches[source])) continue;
    std::vector<int> stem{source};
    while (reaches[stem.back()].next >= 0 && reaches[reaches[stem.back()].next].feeder == stem.back())
      stem.push_back(reaches[stem.back()].next);
    const bool tributary = reaches[stem.back()].next >= 0;
    if (std::ssize(stem) >= forms.steps(tributary ? kShortestTributary : kShortestRiver))
      stems.push_back(std::move(stem));
  }
  std::ranges::stable_sort(stems,
                           [](const auto& one, const auto& other) { return one.size() > other.size(); });
  return stems;
}

}  // namespace

void findRivers(const Landforms& forms, Places& places) {
  const Grid& grid = forms.grid;
  std::vector<Reach> reaches;
  addReachesThroughTiles(forms, reaches);
  addReachesAlongSides(forms, reaches);
  const std::vector<std::vector<int>> stems = mainStems(forms, reaches);
  const int count = static_cast<int>(stems.size());

  // Rivers along sides may share a bank. The longer one gets it, which can cut the other's tiles in two.
  Areas areas(grid.tileCount(), -1);
  for (int stem = count - 1; stem >= 0; --stem) {
    for (const int reach : stems[stem]) {
      for (const TileId bank : reaches[reach].banks) areas[bank] = forms.isLand(bank) ? stem : -1;
    }
  }
  const std::vector<int> sizes = keepLargestPieces(grid, areas, count);
  std::vector<int> placeOfReach(reaches.size(), -1);
  for (int stem = 0; stem < count; ++stem) {
    if (sizes[stem] == 0) continue;
    const int index = places.add(PlaceKind::river);
    std::vector<TileId> course;
    for (const int reach : stems[stem]) {
      placeOfReach[reach] = index;
      for (const TileId bank : reaches[reach].banks) {
        if (areas[bank] != stem) continue;
        places[PlaceLayer::river][bank] = index;
        course.push_back(bank);
      }
    }
    Place& river = places.list[index];
    river.label = course[course.size() / 2];
    river.details.set("source", coordToJson(grid, course.front()));
    river.details.set("mouth", coordToJson(grid, course.back()));
  }
  for (const std::vector<int>& stem : stems) {
    const Reach& last = reaches[stem.back()];
    const bool endsInWater = last.beyond.valid() && !forms.isLand(last.beyond);
    const int into = last.next >= 0 ? placeOfReach[last.next]
                     : endsInWater  ? places[PlaceLayer::body][last.beyond]
                                    : -1;
    const int river = placeOfReach[stem.back()];
    if (river >= 0 && into >= 0) places.list[river].details.set("into", places.list[into].id);
  }
}

}  // namespace mapgen::places
