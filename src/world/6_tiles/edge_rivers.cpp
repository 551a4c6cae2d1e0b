#include <algorithm>
#include <limits>
#include <queue>
#include <tuple>

#include "geometry/corners.hpp"
#include "geometry/paths.hpp"
#include "world/6_tiles/drainage.hpp"
#include "world/6_tiles/river_tracer.hpp"

namespace mapgen::world {
namespace {

/// The drainage over the tiles' corners. A corner lies as low as the lowest tile that meets there. The tiles
/// have no hollows left, so every corner has a way down that never rises.
class CornerNet {
 public:
  CornerNet(const TileScene& scene, PerTile<Tile>& tiles, Stream stream)
      : scene_(scene), corners_(scene.grid()), tiles_(tiles), nodes_(corners_.count()) {
    flood(stream);
    gatherWater();
  }

  int count() const { return corners_.count(); }
  const std::vector<CornerId>& order() const { return order_; }
  CornerId downstream(CornerId corner) const { return nodes_[corner].downstream; }
  std::int32_t basin(CornerId corner) const {
    return static_cast<std::int32_t>(nodes_[corner].basin / sidesOfTile());
  }
  bool isRiver(CornerId corner) const { return nodes_[corner].river; }
  double stepLength() const { return length(scene_.grid().corner(1) - scene_.grid().corner(0)); }

  bool carries(CornerId corner) const {
    if (!downstream(corner).valid()) return false;
    const auto [left, right] = banksOf(corner);
    return !scene_.tables().isWater(tiles_[left]) && !scene_.tables().isWater(tiles_[right]);
  }

  CornerId leader(CornerId corner) const {
    CornerId lowest = corner;
    for (int copy = 1; copy < scene_.symmetry().order(); ++copy)
      lowest = std::min(lowest, corners_.image(corner, scene_.symmetry(), copy));
    return lowest;
  }

  bool inPeaks(CornerId corner) const {
    const auto [left, right] = banksOf(corner);
    return isPeak(tiles_[left].relief) && isPeak(tiles_[right].relief);
  }

  bool besideRiver(CornerId corner) const {
    const auto [left, right] = banksOf(corner);
    return tiles_[left].onRiver() || tiles_[right].onRiver();
  }

  int lay(CornerId corner) {
    const Grid& grid = scene_.grid();
    for (int copy = 0; copy < scene_.symmetry().order(); ++copy) {
      const CornerId image = corners_.image(corner, scene_.symmetry(), copy);
      const Corners::Side side = outflowOf(image);
      nodes_[image].river = true;
      tiles_[side.tile].riverClockwise |= 1U << side.direction;
      for (const auto& [bank, direction] :
           {std::pair(side.tile, side.direction),
            {grid.step(side.tile, side.direction), grid.opposite(side.direction)}}) {
        Tile& tile = tiles_[bank];
        const auto flow = static_cast<std::int32_t>(std::min(nodes_[image].flow / sidesOfTile(), kMostFlow));
        tile.flow = std::max(tile.onRiver() ? tile.flow : 0, flow);
        tile.riverEdges |= 1U << direction;
      }
    }
    return scene_.symmetry().order();
  }

 private:
  struct Node {
    std::int32_t level = 0;
    CornerId downstream;
    bool wet = false;
    bool settled = false;  ///< its way down is final
    bool river = false;
    // Each tile gives its whole share to every one of its corners.
    std::int64_t basin = 0;
    std::int64_t flow = 0;
  };

  int sidesOfTile() const { return scene_.grid().directionCount(); }

  Corners::Side outflowOf(CornerId corner) const {
    const std::span<const Corners::Side> sides = corners_.sidesFrom(corner);
    return *std::find_if(sides.begin(), sides.end(),
                         [&](Corners::Side side) { return corners_.endOf(side) == downstream(corner); });
  }

  std::pair<TileId, TileId> banksOf(CornerId corner) const {
    const Corners::Side side = outflowOf(corner);
    return {scene_.grid().step(side.tile, side.direction), side.tile};
  }

  /// A corner on a mirror line or at the centre of a symmetry cannot drain symmetrically.
  bool hasWholeOrbit(CornerId corner) const {
    for (int copy = 1; copy < scene_.symmetry().order(); ++copy) {
      const CornerId image = corners_.image(corner, scene_.symmetry(), copy);
      if (!image.valid() || image == corner) return false;
    }
    return true;
  }

  /// Between squares a stream can run dead straight. Such a stream turns wherever another side also leads
  /// downhill.
  void settle(CornerId corner) {
    const auto runsStraight = [&](Corners::Side side) {
      const CornerId next = corners_.endOf(side);
      return downstream(next).valid() && outflowOf(next).direction == side.direction;
    };
    CornerId way = downstream(corner);
    if (way.valid() && runsStraight(outflowOf(corner))) {
      for (const Corners::Side side : corners_.sidesFrom(corner)) {
        const CornerId next = corners_.endOf(side);
        if (next.valid() && nodes_[next].settled && !runsStraight(side)) way = next;
      }
    }
    for (int copy = 0; copy < scene_.symmetry().order(); ++copy) {
      const CornerId image = corners_.image(corner, scene_.symmetry(), copy);
      nodes_[image].settled = true;
      if (!way.valid()) continue;
      nodes_[image].downstream = corners_.image(way, scene_.symmetry(), copy);
      order_.push_back(image);
    }
  }

  /// A priority flood from the sea. Among corners of one height, those in the deeper valley come first.
  void flood(Stream stream) {
    using Entry = std::tuple<std::int32_t, std::int32_t, std::uint32_t, CornerId>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    const auto enqueue = [&](CornerId corner) {
      std::int32_t heights = 0;
      for (const Corners::Side side : corners_.sidesFrom(corner))
        heights += std::max(tiles_[side.tile].elevationMetres, 0);
      queue.emplace(nodes_[corner].level, heights,
                    static_cast<std::uint32_t>(stream.at(corner.index()).bits()), corner);
    };
    const bool anySea = !idsWhere(tiles_.ids(), [&](TileId tile) { return scene_.isSea(tile); }).empty();
    for (const CornerId corner : corners_.ids()) {
      Node& node = nodes_[corner];
      bool shore = false;
      node.level = std::numeric_limits<std::int32_t>::max();
      for (const Corners::Side side : corners_.sidesFrom(corner)) {
        const bool sink = anySea ? scene_.isSea(side.tile) : scene_.tables().isWater(tiles_[side.tile]);
        node.wet = node.wet || sink;
        shore = shore || !sink;
        node.level = std::min(
            node.level, sink ? std::numeric_limits<std::int32_t>::min() : tiles_[side.tile].elevationMetres);
      }
      if (node.wet && shore && hasWholeOrbit(corner)) enqueue(corner);
    }
    while (!queue.empty()) {
      const CornerId here = std::get<CornerId>(queue.top());
      queue.pop();
      settle(here);
      for (const Corners::Side side : corners_.sidesFrom(here)) {
        const CornerId next = corners_.endOf(side);
        if (!next.valid() || nodes_[next].wet || nodes_[next].level < nodes_[here].level ||
            !hasWholeOrbit(next))
          continue;
        for (int copy = 0; copy < scene_.symmetry().order(); ++copy) {
          const CornerId image = corners_.image(next, scene_.symmetry(), copy);
          nodes_[image].wet = true;
          nodes_[image].downstream = corners_.image(here, scene_.symmetry(), copy);
        }
        enqueue(next);
      }
    }
  }

  void gatherWater() {
    for (auto corner = order_.rbegin(); corner != order_.rend(); ++corner) {
      Node& node = nodes_[*corner];
      for (const Corners::Side side : corners_.sidesFrom(*corner)) {
        node.basin += basinShareOf(tiles_[side.tile]);
        node.flow += runoffOf(tiles_[side.tile]);
      }
      nodes_[node.downstream].basin += node.basin;
      nodes_[node.downstream].flow += node.flow;
    }
  }

  const TileScene& scene_;
  Corners corners_;
  PerTile<Tile>& tiles_;
  PerCorner<Node> nodes_;
  std::vector<CornerId> order_;  ///< each corner after the one that it drains to
};

}  // namespace

void traceEdgeRivers(const TileScene& scene, double length, Stream stream, PerTile<Tile>& tiles) {
  CornerNet net(scene, tiles, stream);
  RiverTracer<CornerId, CornerNet>(net, net.count(), scene.frame.scale).trace(length);
}

}  // namespace mapgen::world
