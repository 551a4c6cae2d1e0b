#include <algorithm>
#include <array>
#include <vector>

#include "core/math.hpp"
#include "geometry/field.hpp"
#include "growth/spine.hpp"
#include "world/6_tiles/drainage.hpp"

namespace mapgen::world {
namespace {

/// A delta's length in tiles of a standard map. One of fewer than kShortestDelta tiles has no room to branch.
constexpr double kDeltaLength = 1.7;
constexpr int kShortestDelta = 3;
/// A river needs this share of the largest river's flow to build a delta, and a mouth that is not frozen.
constexpr double kLeastDeltaFlow = 0.2;
constexpr int kColdestDeltaTenths = -50;
/// A branch has this fraction of the flow of the river that it leaves.
constexpr int kBranchFlowDivisor = 3;

/// Where a pair of branches leaves the main stem, as a share of the delta's length from the sea, and by how
/// many turns they bend away from it.
struct DeltaFork {
  double fromSea;
  double turns;
};
constexpr auto kDeltaForks = std::to_array<DeltaFork>({{1, 0.11}, {0.7, 0.08}, {0.4, 0.1}});

class DeltaBuilder {
 public:
  DeltaBuilder(const TileScene& scene, Stream stream, PerTile<Tile>& tiles)
      : scene_(scene), grid_(scene.grid()), stream_(stream), tiles_(tiles) {}

  void build(TileId mouth, int length) {
    const std::vector<TileId> stem = stemAbove(mouth, length);
    for (const DeltaFork& fork : kDeltaForks) {
      const int steps = roundToInt(fork.fromSea * static_cast<double>(stem.size() - 1));
      if (steps < 2) continue;
      const Vec2 seaward = scene_.frame.space.offset(grid_.centre(stem[steps]), grid_.centre(mouth));
      for (const double side : {1, -1}) {
        for (const double spread : {1.0, 0.6, 1.5, 0.3}) {
          const Vec2 heading = growth::turned(seaward, side * spread * fork.turns);
          if (layBranch(stem[steps], findBranch(stem[steps], heading, steps + length / 2 + 1))) break;
        }
      }
    }
  }

 private:
  bool isRiver(TileId tile) const { return tiles_[tile].river != kNoRiver; }

  /// The mouth, and up to `length` tiles of the navigable river above it.
  std::vector<TileId> stemAbove(TileId mouth, int length) const {
    std::vector<TileId> stem{mouth};
    while (std::ssize(stem) <= length) {
      TileId largest;
      for (const TileId next : grid_.sides(stem.back())) {
        if (!tiles_[next].navigable || grid_.step(next, tiles_[next].river) != stem.back()) continue;
        if (!largest.valid() || tiles_[next].flow > tiles_[largest].flow) largest = next;
      }
      if (!largest.valid()) break;
      stem.push_back(largest);
    }
    return stem;
  }

  /// The tiles from beside the fork to the first one of sea, keeping clear of other rivers. Empty if the sea
  /// is more than `mostTiles` away along the heading.
  std::vector<TileId> findBranch(TileId fork, Vec2 heading, int mostTiles) const {
    constexpr double kWander = 0.35;
    std::vector<TileId> course;
    for (TileId tile = fork; std::ssize(course) <= mostTiles;) {
      Scored<TileId> best{0, TileId()};
      for (const TileId next : grid_.sides(tile)) {
        const Vec2 step = scene_.frame.space.offset(grid_.centre(tile), grid_.centre(next));
        const double ahead = dot(step, heading) / length(heading);
        const double score = ahead + kWander * stream_.at(next.index()).unit() + (scene_.isSea(next) ? 1 : 0);
        if (ahead > -0.2 && score > best.score && canTake(course, next))
          best = {static_cast<float>(score), next};
      }
      if (!best.id.valid()) break;
      tile = course.emplace_back(best.id);
      if (scene_.isSea(tile)) return course;
    }
    return {};
  }

  bool canTake(const std::vector<TileId>& course, TileId tile) const {
    if (scene_.isSea(tile)) return course.size() >= 2;
    const Symmetry& symmetry = scene_.symmetry();
    const auto isImage = [&](TileId other) { return symmetry.leader(other) == symmetry.leader(tile); };
    if (scene_.tables().isWater(tiles_[tile]) || tiles_[tile].relief != Relief::flat || isRiver(tile) ||
        symmetry.fixed(tile) || symmetry.inside(tile) != symmetry.inside(course.empty() ? tile : course[0]) ||
        std::ranges::any_of(course, isImage))
      return false;
    return course.empty() ||
           std::ranges::none_of(grid_.sides(tile), [&](TileId next) { return isRiver(next); });
  }

  /// Cuts the bed down where it has to, so that it falls all the way. Refuses to cut a gorge.
  bool layBranch(TileId fork, const std::vector<TileId>& course) {
    constexpr int kDeepestCutMetres = 200;
    const int length = std::max(static_cast<int>(course.size()) - 1, 0);
    const int top = tiles_[fork].elevationMetres;
    const auto bedAt = [&](int step) { return std::max(top, length + 1) * (length - step) / (length + 1); };
    for (int step = 0; step < length; ++step) {
      if (tiles_[course[step]].elevationMetres > bedAt(step) + kDeepestCutMetres) return false;
    }
    const Symmetry& symmetry = scene_.symmetry();
    for (int step = 0; step < length; ++step) {
      for (int copy = 0; copy < symmetry.order(); ++copy) {
        const TileId image = symmetry.image(course[step], copy);
        const TileId next = symmetry.image(course[step + 1], copy);
        if (!image.valid() || !next.valid()) continue;
        tiles_[image].river = static_cast<std::int8_t>(grid_.directionTo(image, next));
        tiles_[image].flow = tiles_[fork].flow / kBranchFlowDivisor;
        tiles_[image].elevationMetres = bedAt(step);
      }
    }
    return length > 0;
  }

  const TileScene& scene_;
  const Grid& grid_;
  Stream stream_;
  PerTile<Tile>& tiles_;
};

}  // namespace

void branchDeltas(const TileScene& scene, Stream stream, PerTile<Tile>& tiles) {
  const int length = floorToInt(kDeltaLength * scene.frame.scale);
  if (length < kShortestDelta) return;
  std::vector<Scored<TileId>> mouths;
  for (const TileId tile : tiles.ids()) {
    const Tile& here = tiles[tile];
    if (here.navigable && here.temperatureTenths > kColdestDeltaTenths && scene.symmetry().leads(tile) &&
        scene.isSea(scene.grid().step(tile, here.river)))
      mouths.push_back({static_cast<float>(here.flow), tile});
  }
  sortBestFirst(mouths);
  DeltaBuilder builder(scene, stream, tiles);
  for (const Scored<TileId>& mouth : mouths) {
    if (mouth.score >= kLeastDeltaFlow * mouths.front().score) builder.build(mouth.id, length);
  }
}

}  // namespace mapgen::world
