#include "endless/base/towns.hpp"

#include <functional>
#include <limits>
#include <queue>

#include "mapgen/core/id.hpp"
#include "mapgen/geometry/vec2.hpp"

namespace mapgen::endless {
namespace {

constexpr int kSiteTrials = 8;
/// How many nodes a road may stray beyond the squares of its two towns.
constexpr int kDetour = 4;
/// A country road winds: it pays a little for a turn, and more for running straight too long.
constexpr double kTurnToll = 0.15;
constexpr double kMonotonyToll = 1.6;
constexpr int kLongestRun = 3;
constexpr double kUnreached = std::numeric_limits<double>::infinity();

struct RoadNode {
  double cost = kUnreached;
  double toll = 0;  ///< for entering it; 0 until it is first looked at
  int arrival = -1;
  int run = 0;  ///< the nodes since the last turn
  bool settled = false;
};

}  // namespace

TownPlanner::TownPlanner(const BaseSettings& settings, Stream stream)
    : towns_(settings.towns),
      roads_(settings.roads),
      land_(settings, stream),
      stream_(stream.named("towns")),
      roughGoing_(stream.named("going"), {6, 1}),
      nodesPerSquare_(settings.towns.spacing / kRoadPitch) {}

Area TownPlanner::squaresReaching(const Area& area) const {
  const int side = nodesPerSquare_ * kRoadPitch;
  const int reach = std::max((kDetour + 1) * kRoadPitch, static_cast<int>(towns_.radius.high * 2.5));
  const Area squares = area.grown(reach).squares(side);
  return {squares.x - 1, squares.y - 1, squares.width + 1, squares.height + 1};
}

std::optional<Town> TownPlanner::site(Point square) const {
  Random random(stream_.at(square.x, square.y));
  if (!random.chance(towns_.chance)) return std::nullopt;
  // Many villages and few towns.
  const double size = random.unit();
  const double radius = mix(towns_.radius.low, towns_.radius.high, size * size);
  const int inset = nodesPerSquare_ / 6;
  std::optional<Town> best;
  double lowest = kUnreached;
  for (int trial = 0; trial < kSiteTrials; ++trial) {
    const int across = random.between(inset, nodesPerSquare_ - 1 - inset);
    const int down = random.between(inset, nodesPerSquare_ - 1 - inset);
    const Point node{square.x * nodesPerSquare_ + across, square.y * nodesPerSquare_ + down};
    const double height = heightAtNode(node);
    // The lowest site is the nearest to water, which makes harbours.
    if (!towns_.height.contains(height) || height >= lowest) continue;
    lowest = height;
    best = Town{node, radius};
  }
  return best;
}

/// A tree that grows from the centre and likes to run straight, with a few loops.
void TownPlanner::addStreets(const Town& town, std::vector<Stretch>& roads) const {
  Random random(stream_.named("streets").at(town.node.x, town.node.y));
  const double reach = town.radius / kRoadPitch;
  Patch<Flag> reached(Area{town.node.x, town.node.y, 1, 1}.grown(static_cast<int>(reach) + 1));
  std::vector<Point> nodes{town.node};
  reached[town.node] = 1;
  const int attempts = roundToInt(roads_.streets * 4 * reach * reach);
  for (int attempt = 0; attempt < attempts; ++attempt) {
    Point node = random.pick(nodes);
    const int side = random.below(kSides);
    for (int left = random.between(2, 4); left > 0; --left) {
      const Point next = node + kSteps[side];
      const double distance = square(static_cast<double>(next.x - town.node.x)) +
                              square(static_cast<double>(next.y - town.node.y));
      if (distance > square(reach)) break;
      const double height = heightAtNode(next);
      if (!roads_.height.contains(height) || height > towns_.height.high) break;
      if (reached[next] != 0 && !random.chance(0.12)) break;
      roads.push_back({node, side});
      if (reached[next] == 0) nodes.push_back(next);
      reached[next] = 1;
      node = next;
    }
  }
}

/// A* over the lattice. Rough going belongs to the land, so roads with a common direction tend to merge.
void TownPlanner::addRoad(const Town& from, const Town& to, const Area& nodes,
                          std::vector<Stretch>& roads) const {
  const auto offsetOf = [&](Point node) {
    return Vec2{static_cast<double>(node.x - from.node.x), static_cast<double>(node.y - from.node.y)};
  };
  const Vec2 course = offsetOf(to.node);
  const auto tollAt = [&](Point node) {
    const double height = heightAtNode(node);
    if (!roads_.height.contains(height)) return kUnreached;
    const double climb = std::max(0.0, height - towns_.height.high);
    const double rough = roughGoing_.at(static_cast<double>(node.x), static_cast<double>(node.y));
    // Without this, every staircase between two towns would cost the same, and roads would make one right
    // angle.
    const double astray = std::abs(cross(offsetOf(node), course)) / length(course);
    return 1 + 14 * climb + 0.2 * astray + 2.5 * std::max(0.0, rough + 0.3);
  };
  const auto ahead = [&](Point node) {
    return static_cast<double>(std::abs(node.x - to.node.x) + std::abs(node.y - to.node.y));
  };
  Patch<RoadNode> state(nodes);
  using Entry = std::pair<double, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  state[from.node].cost = 0;
  open.emplace(0, nodes.indexOf(from.node));
  while (!open.empty() && !state[to.node].settled) {
    const Point node = nodes.pointAt(open.top().second);
    open.pop();
    if (std::exchange(state[node].settled, true)) continue;
    for (int side = 0; side < kSides; ++side) {
      const Point next = node + kSteps[side];
      if (!nodes.contains(next) || state[next].settled) continue;
      RoadNode& entry = state[next];
      if (entry.toll == 0) entry.toll = tollAt(next);
      const int run = side == state[node].arrival ? state[node].run + 1 : 0;
      const double cost = state[node].cost + entry.toll +
                          (run == 0            ? kTurnToll
                           : run < kLongestRun ? 0
                                               : kMonotonyToll);
      if (cost >= entry.cost) continue;
      entry.cost = cost;
      entry.arrival = side;
      entry.run = run;
      open.emplace(cost + 1.5 * ahead(next), nodes.indexOf(next));
    }
  }
  if (!state[to.node].settled) return;
  for (Point node = to.node; node != from.node;) {
    const int back = oppositeSide(state[node].arrival);
    roads.push_back({node, back});
    node = node + kSteps[back];
  }
}

District TownPlanner::plan(Point square) const {
  District district{site(square), {}};
  if (!district.town) return district;
  addStreets(*district.town, district.roads);
  for (const int side : {kEast, kSouth}) {
    const std::optional<Town> other = site(square + kSteps[side]);
    if (!other || stream_.named("roads").at(square.x, square.y).at(side).unit() >= roads_.chance) continue;
    const Area both{square.x * nodesPerSquare_, square.y * nodesPerSquare_,
                    nodesPerSquare_ * (side == kEast ? 2 : 1), nodesPerSquare_ * (side == kEast ? 1 : 2)};
    addRoad(*district.town, *other, both.grown(kDetour), district.roads);
  }
  return district;
}

}  // namespace mapgen::endless
