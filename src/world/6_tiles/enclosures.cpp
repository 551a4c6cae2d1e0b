#include "world/6_tiles/enclosures.hpp"

#include <algorithm>
#include <queue>

#include "core/math.hpp"
#include "core/ranges.hpp"
#include "fairness/districts.hpp"
#include "geometry/field.hpp"
#include "geometry/paths.hpp"
#include "obstacles/zoning.hpp"

namespace mapgen::world {
namespace {

/// Homes keep this many steps apart, so that a neutral zone and its walls fit between them.
constexpr int kStepsBetweenHomes = 3;
/// Land that a home cuts off joins it, if it has fewer tiles than this.
constexpr int kSmallestNeutralZone = 30;

/// The homes take a tile each in turn, the nearest first; noise bends their outlines.
void growHomes(const Frame& frame, const Ground& ground, std::span<const TileId> middles, int tilesEach,
               Stream stream, PerTile<int>& labels) {
  constexpr double kOutlineWavelength = 7;
  constexpr double kOutlineBend = 0.45;
  const Noise noise = noiseOver(frame.space, stream, kOutlineWavelength, kOutlineWavelength / 2);
  using Entry = std::pair<float, TileId>;
  std::vector<std::priority_queue<Entry, std::vector<Entry>, std::greater<>>> fronts(middles.size());
  for (std::size_t home = 0; home < middles.size(); ++home) fronts[home].emplace(0, middles[home]);
  const auto isFree = [&](TileId tile, TileId middle) {
    const auto inOtherHome = [&](TileId other) {
      return labels[other] >= 0 && labels[other] != middle.index();
    };
    return labels[tile] < 0 && frame.symmetry.inside(tile) &&
           std::ranges::none_of(frame.grid.within(tile, kStepsBetweenHomes), inOtherHome);
  };
  for (int turn = 0; turn < tilesEach; ++turn) {
    for (std::size_t home = 0; home < middles.size(); ++home) {
      auto& front = fronts[home];
      while (!front.empty() && !isFree(front.top().second, middles[home])) front.pop();
      if (front.empty()) continue;
      const TileId tile = front.top().second;
      for (const TileId image : frame.symmetry.orbit(tile)) labels[image] = middles[home].index();
      for (const TileId next : frame.grid.neighbours(tile)) {
        const double distance =
            frame.space.distance(frame.grid.centre(next), frame.grid.centre(middles[home]));
        if (ground.passable[next] && labels[next] < 0)
          front.emplace(static_cast<float>(
                            distance * (1 + kOutlineBend * noiseAt(noise, frame.grid, frame.symmetry, next))),
                        next);
      }
    }
  }
}

void absorbScraps(const Frame& frame, const PerTile<int>& land, PerTile<int>& labels) {
  const Grid& grid = frame.grid;
  const auto scraps = findComponents(grid, [&](TileId tile) { return land[tile] >= 0 && labels[tile] < 0; });
  const std::vector<TileId> cutOff = idsWhere(grid.tiles(), [&](TileId tile) {
    return scraps.of[tile] >= 0 && scraps.sizeAt(tile) < kSmallestNeutralZone;
  });
  for (int ring = 0; ring < kSmallestNeutralZone; ++ring) {
    for (const TileId tile : cutOff) {
      if (labels[tile] >= 0) continue;
      int label = -1;
      for (const TileId next : grid.neighbours(tile)) label = std::max(label, labels[next]);
      for (const TileId image : frame.symmetry.orbit(tile)) labels[image] = label;
    }
  }
}

Enclosures planHomes(const Frame& frame, const Tables& tables, const PerTile<Tile>& tiles, double share,
                     Stream stream) {
  Enclosures result{PerTile<int>(tiles.size(), -1), {}};
  const int count = frame.players / frame.symmetry.order();
  if (count == 0 || share == 0) return result;
  const auto isWalkable = [&](TileId tile) {
    return tables.isPassable(tiles[tile]) && !tables.isWater(tiles[tile]);
  };
  const Ground ground{frame.grid, {}, tabulate(tiles.ids(), isWalkable)};
  const auto lands = findComponents(frame.grid, [&](TileId tile) { return ground.passable[tile]; });
  const auto largest = std::max_element(lands.sizes.begin(), lands.sizes.end());
  if (largest == lands.sizes.end() || *largest < frame.players * frame.symmetry.order()) return result;
  const TileId first(indexIn(lands.of, largest - lands.sizes.begin()));
  const std::vector<TileId> middles = Districts(ground, frame.symmetry, stream).middles(first, count);
  growHomes(frame, ground, middles, roundToInt(share * *largest / frame.players), stream, result.labels);
  for (const TileId middle : middles) result.homes.push_back(middle.index());
  return result;
}

}  // namespace

bool Enclosures::isHome(TileId tile) const { return !homes.empty() && contains(homes, labels[tile]); }

Enclosures divideLand(const Frame& frame, const Tables& tables, const PerTile<Tile>& tiles, int mostTiles,
                      double homeShare, Stream stream) {
  Enclosures result = planHomes(frame, tables, tiles, homeShare, stream.named("homes"));
  PerTile<int> land =
      tabulate(tiles.ids(), [&](TileId tile) { return tables.isWater(tiles[tile]) ? -1 : 0; });
  if (!result.homes.empty()) absorbScraps(frame, land, result.labels);
  for (const TileId tile : tiles.ids()) land[tile] = result.labels[tile] >= 0 ? -1 : land[tile];
  const PerTile<int> others = obstacles::splitAreas(frame.grid, frame.symmetry, land, mostTiles, stream);
  for (const TileId tile : tiles.ids()) result.labels[tile] = std::max(result.labels[tile], others[tile]);
  return result;
}

void removeRichesFromHomes(const Enclosures& enclosures, const Tables& tables, PerTile<Tile>& tiles) {
  for (const TileId tile : enclosures.labels.ids()) {
    ResourceId& resource = tiles[tile].resource;
    if (resource.valid() && tables[resource].resourceClass != ResourceClass::bonus && enclosures.isHome(tile))
      resource = ResourceId();
  }
}

}  // namespace mapgen::world
