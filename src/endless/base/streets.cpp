#include <cmath>
#include <cstdlib>

#include "endless/base/towns.hpp"
#include "mapgen/core/id.hpp"

namespace mapgen::endless {
namespace {

/// The settlement at the last houses, where the fields begin, and on a village green.
constexpr double kOutskirts = 0.62, kFirstFields = 0.5, kCommons = 0.05;
/// One tile beside the centre is settled this much more than all others, for a town's one landmark.
constexpr double kLandmarkLead = 0.02;
constexpr Point kLandmarkPlace{1, -1};
/// The share of side streets that are left out where roads.streets is 0.
constexpr double kMostDropped = 0.5;
/// The middle of a village green, from the centre, in nodes.
constexpr Point kGreenNode{0, -1};

/// A tree that grows from the centre and likes to run straight, with a few loops.
std::vector<RoadStep> growLanes(const Town& town, double share, const Buildable& buildable, Random& random) {
  const double reach = town.radius / town.pitch;
  Patch<Flag> reached(Area::around(town.node, static_cast<int>(reach) + 1));
  std::vector<Point> nodes{town.node};
  std::vector<RoadStep> lanes;
  reached[town.node] = 1;
  const int attempts = roundToInt(share * 4 * reach * reach);
  for (int attempt = 0; attempt < attempts; ++attempt) {
    Point node = random.pick(nodes);
    const int side = random.below(kSides);
    for (int left = random.between(2, 4); left > 0; --left) {
      const Point next = node + kSteps[side];
      const Vec2 offset = offsetOf(next, town.node);
      if (dot(offset, offset) > square(reach) || !buildable({node, side})) break;
      if (reached[next] != 0 && !random.chance(0.12)) break;
      lanes.push_back({node, side});
      if (reached[next] == 0) nodes.push_back(next);
      reached[next] = 1;
      node = next;
    }
  }
  return lanes;
}

enum class Street : std::uint8_t { none, side, main };

/// Which nodes of a regular plan have a street, in the town's own frame. Neighbours that have one are joined.
class StreetPlan {
 public:
  explicit StreetPlan(const Town& town)
      : plan_(town.plan()),
        walled_(town.walled()),
        reach_(town.radius / town.pitch),
        walls_(town.oriented({town.walls.width / 2 / town.pitch, town.walls.height / 2 / town.pitch})) {}

  int nodesReached() const { return static_cast<int>(1.5 * reach_) + 2; }

  Street at(Point node) const {
    const Point far{std::abs(node.x), std::abs(node.y)};
    if (walled_ && (far.x >= walls_.x || far.y >= walls_.y)) {
      const bool gateway = (far.y == 0 && far.x <= walls_.x + 1) || (far.x == 0 && far.y <= walls_.y + 1);
      return gateway ? Street::main : Street::none;
    }
    const double away = length(offsetOf(node, {}));
    const bool onAxis = far.x == 0 || far.y == 0;
    if (walled_ && onAxis) return Street::main;
    switch (plan_) {
      case TownPlan::street:
        return mainIf(far.y == 0 && away <= 1.3 * reach_ + 0.5);
      case TownPlan::cross:
        return mainIf(onAxis && away <= reach_ + 0.7);
      case TownPlan::green: {
        const std::int64_t ring = std::max(far.x, std::abs(node.y - kGreenNode.y));
        if (ring == 1) return Street::main;
        return sideIf(ring > 1 && onAxis && away <= reach_ + 1);
      }
      case TownPlan::ring: {
        if (onAxis) return mainIf(away <= reach_ + 0.7);
        const int outer = std::max(2, static_cast<int>(reach_) - (walled_ ? 1 : 0));
        return sideIf(isOnRing(far, outer) || (outer > 2 && isOnRing(far, 1)));
      }
      default: {
        const bool inside = walled_ || (static_cast<double>(far.x) <= reach_ + 0.3 &&
                                        static_cast<double>(far.y) <= 0.75 * reach_ + 0.3);
        if (!inside) return Street::none;
        return onAxis ? Street::main : sideIf(far.x % 2 == 0 || far.y % 2 == 0);
      }
    }
  }

 private:
  static Street mainIf(bool wanted) { return wanted ? Street::main : Street::none; }
  static Street sideIf(bool wanted) { return wanted ? Street::side : Street::none; }

  /// A square, with its corners turned in if it is large.
  static bool isOnRing(Point far, int size) {
    if (size > 2 && far.x == far.y) return far.x == size - 1;
    return std::max(far.x, far.y) == size;
  }

  TownPlan plan_;
  bool walled_;
  double reach_;
  Point walls_;  ///< the last nodes inside them
};

std::vector<RoadStep> followPlan(const Town& town, double share, const Buildable& buildable, Random& random) {
  const StreetPlan plan(town);
  enum class Seen : std::uint8_t { no, reached, left };
  Patch<Seen> seen(Area::around({}, plan.nodesReached() + 1), Seen::no);
  std::vector<Point> queue{Point{}};
  std::vector<RoadStep> streets;
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const Point own = queue[head];
    seen[own] = Seen::left;
    for (const Point step : kSteps) {
      const Point next = own + step;
      const Street street = plan.at(next);
      if (street == Street::none || !seen.area.contains(next) || seen[next] == Seen::left) continue;
      if (street == Street::side && random.chance(kMostDropped * square(1 - share))) continue;
      const Point from = town.node + town.oriented(own);
      const Point to = town.node + town.oriented(next);
      if (!buildable({from, sideTowards(from, to)})) continue;
      streets.push_back({from, sideTowards(from, to)});
      if (seen[next] == Seen::no) queue.push_back(next);
      seen[next] = Seen::reached;
    }
  }
  return streets;
}

/// How many tiles outside the built-up area a place lies; 0 or less within it. `at` is in the town's frame.
double beyondHouses(const Town& town, Vec2 at) {
  const auto fromBox = [&](double halfLength, double halfWidth) {
    return length({std::max(0.0, std::abs(at.x) - halfLength), std::max(0.0, std::abs(at.y) - halfWidth)});
  };
  const double radius = town.radius;
  if (town.walled()) {
    const Point half = town.oriented({town.walls.width / 2, town.walls.height / 2});
    return fromBox(static_cast<double>(half.x), static_cast<double>(half.y));
  }
  switch (town.plan()) {
    case TownPlan::street:
      return fromBox(1.3 * radius, 0) - 1.5;
    case TownPlan::cross:
      return std::min(fromBox(radius, 0), fromBox(0, radius)) - 1.5;
    case TownPlan::grid:
      return fromBox(radius, 0.75 * radius) - 1;
    default:
      return length(at) - radius - 1;
  }
}

}  // namespace

std::vector<RoadStep> layStreets(const Town& town, double share, const Buildable& buildable, Random random) {
  // Lanes would take no notice of gates.
  if (town.plan() == TownPlan::lanes && !town.walled()) return growLanes(town, share, buildable, random);
  return followPlan(town, share, buildable, random);
}

int settlementReach(double radius) { return static_cast<int>(3 * radius) + 2; }

void addSettlement(BasePatch& patch, const Town& town) {
  const Point centre = town.centre();
  const Noise lobes(Stream().at(centre.x, centre.y), {2 * town.radius, 1});
  const auto settlementAt = [&](Point at) {
    const double lobe = 0.5 * std::clamp(3 * noiseAt(lobes, at), -1.0, 1.0);
    const double distance = length(offsetOf(at, centre));
    if (town.kind == nullptr) return 1 - distance / (town.radius * (2 + lobe));
    const Point own = town.oriented(at - centre);
    if (const double beyond = beyondHouses(town, offsetOf(own, {})); beyond > 0)
      return kFirstFields * (1 - beyond / (town.radius * (1 + lobe)));
    if (town.plan() == TownPlan::green &&
        Area::around(tileOfNode(kGreenNode, town.pitch), town.pitch - 1).contains(own))
      return kCommons;
    const Point landmark = town.plan() == TownPlan::green ? Point{1, 1} : kLandmarkPlace;
    if (own == landmark) return town.kind->density;
    return mix(town.kind->density - kLandmarkLead, std::min(kOutskirts, town.kind->density - kLandmarkLead),
               clamp01(square(distance / (1.3 * town.radius))));
  };
  Area::around(centre, settlementReach(town.radius)).within(patch.area).forEach([&](Point at) {
    patch[at].settlement = std::max(patch[at].settlement, toThousandths(settlementAt(at)));
  });
}

}  // namespace mapgen::endless
