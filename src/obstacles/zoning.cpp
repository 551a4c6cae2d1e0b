#include "obstacles/zoning.hpp"

#include <algorithm>

#include "geometry/paths.hpp"

namespace mapgen::obstacles {
namespace {

/// The largest radius, in steps, that encloses at most `tiles` tiles.
int radiusHolding(const Grid& grid, int tiles) {
  const int growth = grid.neighbourCount() / 2;
  int radius = 0;
  while (1 + growth * (radius + 1) * (radius + 2) <= tiles) ++radius;
  return radius;
}

/// Scatters seeds more than a radius apart, and gives each tile to the nearest on foot. A part stays
/// connected, since a later seed that takes a tile also takes all that were reached through it.
class AreaSplitter {
 public:
  AreaSplitter(const Grid& grid, const Symmetry& symmetry, const PerTile<int>& kinds)
      : grid_(grid),
        symmetry_(symmetry),
        kinds_(kinds),
        labels_(grid.tileCount(), -1),
        steps_(grid.tileCount(), kUnreached) {}

  PerTile<int> split(int mostTiles, Random random) && {
    const int radius = radiusHolding(grid_, mostTiles);
    std::vector<TileId> area;
    for (const TileId first : grid_.tiles()) {
      if (kinds_[first] < 0 || labels_[first] >= 0) continue;
      flood(first, kUnreached);
      if (static_cast<int>(reached_.size()) *
              (symmetry_.active() && joinsItsImages() ? symmetry_.order() : 1) <=
          mostTiles)
        continue;
      area.swap(reached_);
      for (const TileId tile : area) claim(tile, -1, kUnreached);
      for (std::size_t dart = 0; dart < area.size() / 2; ++dart) seedIfFree(random.pick(area), radius);
      for (const TileId tile : area) seedIfFree(tile, radius);
    }
    return std::move(labels_);
  }

 private:
  void claim(TileId tile, int label, int steps) {
    labels_[tile] = label;
    steps_[tile] = steps;
    if (!symmetry_.active()) return;
    for (const TileId image : symmetry_.orbit(tile)) {
      labels_[image] = label;
      steps_[image] = steps;
    }
  }

  /// A flood visits one tile of each orbit, so an area that is its own image is larger than what it reached.
  bool joinsItsImages() const {
    std::vector<TileId> own = reached_;
    std::ranges::sort(own);
    for (const TileId tile : own) {
      for (const TileId next : grid_.neighbours(tile)) {
        if (kinds_[next] == kinds_[tile] && !std::ranges::binary_search(own, next)) return true;
      }
    }
    return false;
  }

  void seedIfFree(TileId tile, int radius) {
    if (labels_[tile] < 0) flood(tile, radius);
  }

  void flood(TileId seed, int radius) {
    const int kind = kinds_[seed];
    claim(seed, seed.index(), 0);
    reached_.assign(1, seed);
    for (std::size_t head = 0; head < reached_.size() && steps_[reached_[head]] < radius; ++head) {
      const int steps = steps_[reached_[head]] + 1;
      for (const TileId next : grid_.neighbours(reached_[head])) {
        // One branch for both tests is mispredicted less often than two.
        if (static_cast<int>(steps_[next] <= steps) + static_cast<int>(kinds_[next] != kind) > 0) continue;
        claim(next, seed.index(), steps);
        reached_.push_back(next);
      }
    }
  }

  const Grid& grid_;
  const Symmetry& symmetry_;
  const PerTile<int>& kinds_;
  PerTile<int> labels_;
  PerTile<int> steps_;
  std::vector<TileId> reached_;
};

}  // namespace

PerTile<int> splitAreas(const Grid& grid, const Symmetry& symmetry, const PerTile<int>& kinds, int mostTiles,
                        Stream stream) {
  return AreaSplitter(grid, symmetry, kinds).split(mostTiles, Random(stream));
}

PerTile<int> numberParts(const Grid& grid, const Symmetry& symmetry, const PerTile<int>& labels) {
  if (symmetry.active()) {
    return findComponents(
               grid, [&](TileId tile) { return labels[tile] >= 0; },
               [&](TileId a, TileId b) { return labels[a] == labels[b]; })
        .of;
  }
  PerTile<int> numbers(grid.tileCount(), -1);
  int count = 0;
  for (const TileId tile : grid.tiles()) {
    if (labels[tile] < 0) continue;
    int& ofSeed = numbers[TileId(labels[tile])];
    if (ofSeed < 0) ofSeed = count++;
    numbers[tile] = ofSeed;
  }
  return numbers;
}

}  // namespace mapgen::obstacles
