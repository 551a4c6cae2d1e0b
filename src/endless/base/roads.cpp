#include "endless/base/roads.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <queue>
#include <utility>

namespace mapgen::endless {
namespace {

/// A country road winds: it pays a little for a turn, and more for running straight too long.
constexpr double kTurnCost = 0.15;
constexpr double kLongRunCost = 1.6;
constexpr int kLongestRun = 3;
/// The cost of each tile of a bridge, so that roads cross rivers squarely and seldom.
constexpr double kBridgeCost = 3;
/// How far along each axis the width of a river is measured, in tiles.
constexpr int kSpanSeen = 6;
constexpr double kNoWay = std::numeric_limits<double>::infinity();

struct RoadNode {
  double cost = kNoWay;
  double entryCost = 0;  ///< 0 until the node is first looked at
  int arrival = -1;
  int run = 0;  ///< the nodes since the last turn
  bool settled = false;
};

int wetRun(const RiverPatch& rivers, Point at, int side) {
  int run = 0;
  for (at = at + kSteps[side]; run < kSpanSeen && rivers[at] != 0; at = at + kSteps[side]) ++run;
  return run;
}

/// All roads pass a node in a river along its shorter axis, so that no bridge turns or forks.
bool mayLeave(const RiverPatch& rivers, Point at, int side) {
  if (rivers[at] == 0) return true;
  const bool eastWest = wetRun(rivers, at, kEast) + wetRun(rivers, at, kWest) <=
                        wetRun(rivers, at, kSouth) + wetRun(rivers, at, kNorth);
  return eastWest == (side == kEast || side == kWest);
}

}  // namespace

int RoadFinder::wetTilesOf(const RiverPatch& rivers, const RoadStep& stretch) const {
  int count = 0;
  Point at = tileOf(stretch.node);
  for (int step = 0; step < pitch(); ++step) {
    at = at + kSteps[stretch.side];
    count += rivers[at] != 0 ? 1 : 0;
  }
  return count;
}

RoadFinder::RoadFinder(const BaseSettings& settings, const Landform& land, Stream stream)
    : settings_(settings), land_(land), roughGround_(stream.named("going"), {6, 1}) {}

Area RoadFinder::tilesRead(const Area& nodes) const {
  return nodes.tilesOfSquares(pitch()).grown(kSpanSeen + 1);
}

bool RoadFinder::allowsRoad(Point node, double height) const {
  return settings_.roads.height.contains(height) && !land_.isNearStamp(tileOf(node), pitch());
}

/// A* over the lattice. Rough ground costs the same for every road, so roads with a common direction tend to
/// merge.
template <class ExtraCost>
Course RoadFinder::search(Point from, Point to, const Area& nodes, ExtraCost extraCost) const {
  const Vec2 line = offsetOf(to, from);
  const auto entryCostAt = [&](Point node) {
    const double height = heightAt(node);
    if (!allowsRoad(node, height)) return kNoWay;
    const double climb = std::max(0.0, height - settings_.towns.height.high);
    const double rough = noiseAt(roughGround_, node);
    // Without this, every staircase between two towns would cost the same, and roads would make one right
    // angle.
    const double astray = std::abs(cross(offsetOf(node, from), line)) / length(line);
    return 1 + 14 * climb + 0.2 * astray + 2.5 * std::max(0.0, rough + 0.3);
  };
  Patch<RoadNode> state(nodes);
  using Entry = std::pair<double, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  state[from].cost = 0;
  open.emplace(0, nodes.indexOf(from));
  while (!open.empty() && !state[to].settled) {
    const Point node = nodes.pointAt(open.top().second);
    open.pop();
    if (std::exchange(state[node].settled, true)) continue;
    for (int side = 0; side < kSides; ++side) {
      const Point next = node + kSteps[side];
      if (!nodes.contains(next) || state[next].settled) continue;
      RoadNode& entry = state[next];
      if (entry.entryCost == 0) entry.entryCost = entryCostAt(next);
      const int run = side == state[node].arrival ? state[node].run + 1 : 0;
      const double winding = run == 0 ? kTurnCost : run < kLongestRun ? 0 : kLongRunCost;
      const double cost = state[node].cost + entry.entryCost + winding + extraCost(RoadStep{node, side});
      if (cost >= entry.cost) continue;
      entry.cost = cost;
      entry.arrival = side;
      entry.run = run;
      open.emplace(cost + 1.5 * static_cast<double>(stepsBetween(next, to)), nodes.indexOf(next));
    }
  }
  if (!state[to].settled) return {};
  Course course{to};
  while (course.back() != from)
    course.push_back(course.back() + kSteps[oppositeSide(state[course.back()].arrival)]);
  return {course.rbegin(), course.rend()};
}

Course RoadFinder::road(Point from, Point to, const Area& nodes, const RiverPatch& rivers) const {
  return search(from, to, nodes, [&](const RoadStep& stretch) {
    const int wet = wetTilesOf(rivers, stretch);
    if (wet > 0 && !settings_.roads.bridges) return kNoWay;
    const bool straight = mayLeave(rivers, tileOf(stretch.node), stretch.side) &&
                          mayLeave(rivers, tileOf(stretch.end()), stretch.side);
    return straight ? kBridgeCost * wet : kNoWay;
  });
}

Course RoadFinder::trail(Point from, Point to, const Area& nodes, const RiverPatch& rivers,
                         const std::vector<Area>& barred) const {
  return search(from, to, nodes, [&](const RoadStep& stretch) {
    const auto bars = [&](const Area& area) {
      return area.contains(tileOf(stretch.node)) || area.contains(tileOf(stretch.end()));
    };
    return wetTilesOf(rivers, stretch) > 0 || std::ranges::any_of(barred, bars) ? kNoWay : 0;
  });
}

}  // namespace mapgen::endless
