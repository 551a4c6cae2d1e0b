#include "render/world/river_courses.hpp"

#include <algorithm>
#include <map>

#include "core/math.hpp"
#include "places/river_network.hpp"
#include "render/overlays/curves.hpp"

namespace mapgen {
namespace {

constexpr int kNoStretch = -1;
/// How large a brook is drawn, against the map's largest river.
constexpr double kLeastRiverSize = 0.14;
/// How far above its first tile's centre a river rises, in steps.
constexpr double kSpringLead = 0.3;
constexpr float kMostFlowOverBranch = 4;

/// One step of a river: from a tile's centre to the next, or along a side.
struct RiverStretch {
  Vec2 from;
  Vec2 step;
  double flow = 1;
  bool navigable = false;
  Vec2 spring;             ///< from `from` to where a river that begins here is first drawn
  bool risesFull = false;  ///< it drains a lake, or branches off a river in a delta
  Vec2 mouth;              ///< from its end to the middle of the water there
  int next = kNoStretch;
  int feeder = kNoStretch;  ///< the largest that flows into it
};

/// The same for all copies of a centre or corner across the wrap. Those lie on sixths of rows and columns.
std::pair<int, int> placeKey(const Grid& grid, Vec2 at) {
  constexpr int kParts = 6;
  const int x = roundToInt(at.x / grid.columnWidth() * kParts);
  const int y = roundToInt(at.y / grid.rowHeight() * kParts);
  return {grid.wrapsX() ? floorMod(x, kParts * grid.width()) : x,
          grid.wrapsY() ? floorMod(y, kParts * grid.height()) : y};
}

void joinStretches(const Grid& grid, std::vector<RiverStretch>& stretches) {
  std::map<std::pair<int, int>, int> leaving;
  for (int index = 0; index < std::ssize(stretches); ++index)
    leaving.try_emplace(placeKey(grid, stretches[index].from), index);
  for (RiverStretch& stretch : stretches) {
    const auto next = leaving.find(placeKey(grid, stretch.from + stretch.step));
    if (next != leaving.end()) stretch.next = next->second;
  }
}

std::vector<RiverStretch> stretchesThroughTiles(const WorldFacts& facts) {
  const Grid& grid = facts.grid();
  const auto isLake = [&](TileId tile) {
    return tile.valid() && facts.cover(tile) == WorldFacts::Cover::lake;
  };
  float leastFlow = 1e12F;
  for (const TileId tile : grid.tiles()) {
    if (facts.river(tile) >= 0) leastFlow = std::min(leastFlow, facts.flow(tile));
  }
  std::vector<RiverStretch> stretches;
  for (const TileId tile : grid.tiles()) {
    if (facts.river(tile) < 0) continue;
    const Vec2 step = sideStep(grid, facts.river(tile));
    RiverStretch stretch{grid.centre(tile), step, facts.flow(tile), facts.navigable(tile),
                         step * -kSpringLead};
    // A river that is already large at its source drains a lake, or branches off a larger river.
    const bool strong = facts.flow(tile) >= 2 * leastFlow && !isLake(grid.step(tile, facts.river(tile)));
    double bestAlignment = 0.6;
    for (int side = 0; side < grid.directionCount() && strong; ++side) {
      const TileId beside = grid.step(tile, side);
      const double alignment = dot(sideStep(grid, side), step);
      const bool forks = beside.valid() && facts.navigable(beside) && facts.flow(beside) > facts.flow(tile) &&
                         facts.flow(beside) < kMostFlowOverBranch * facts.flow(tile);
      const bool feeds = forks || (isLake(beside) && alignment <= 0);
      if (alignment >= bestAlignment || !feeds) continue;
      bestAlignment = alignment;
      stretch.spring = sideStep(grid, side);
      stretch.risesFull = true;
    }
    stretches.push_back(stretch);
  }
  joinStretches(grid, stretches);
  return stretches;
}

/// From a corner to the centre of a tile of water that touches it; nothing if there is none.
Vec2 towardsWater(const WorldFacts& facts, Vec2 corner) {
  const Grid& grid = facts.grid();
  for (int index = 0; index < grid.directionCount(); ++index) {
    const Vec2 offset = grid.corner(index);
    const TileId tile = grid.tileAt(corner + offset);
    if (tile.valid() && !facts.isLand(tile) &&
        placeKey(grid, grid.centre(tile)) == placeKey(grid, corner + offset))
      return offset;
  }
  return {};
}

std::vector<RiverStretch> stretchesAlongSides(const WorldFacts& facts) {
  const Grid& grid = facts.grid();
  std::vector<RiverStretch> stretches;
  for (const TileId tile : grid.tiles()) {
    for (int side = 0; side < grid.directionCount(); ++side) {
      if (!facts.riverAlong(tile, side)) continue;
      const TileId across = grid.step(tile, side);
      const bool clockwise = facts.flowsClockwise(tile, side);
      // Each side is taken once: from the bank that it flows clockwise round, if that is known.
      const bool shared = across.valid() && facts.riverAlong(across, grid.opposite(side));
      if (shared &&
          (clockwise == facts.flowsClockwise(across, grid.opposite(side)) ? across < tile : !clockwise))
        continue;
      const Vec2 from = grid.centre(tile) + grid.corner(clockwise ? side : side + 1);
      const Vec2 to = grid.centre(tile) + grid.corner(clockwise ? side + 1 : side);
      RiverStretch& stretch = stretches.emplace_back(RiverStretch{from, to - from});
      stretch.navigable = facts.navigable(tile) && (!across.valid() || facts.navigable(across));
      stretch.mouth = towardsWater(facts, to);
    }
  }
  joinStretches(grid, stretches);
  places::sumLengthsAbove(stretches);
  return stretches;
}

class RiverTracer {
 public:
  RiverTracer(std::vector<RiverStretch> stretches, RiverStyle style, bool angular)
      : stretches_(std::move(stretches)), style_(style), angular_(angular), traced_(stretches_.size()) {
    places::findFeeders(stretches_);
    for (const RiverStretch& stretch : stretches_) {
      leastFlow_ = std::min(leastFlow_, stretch.flow);
      mostFlow_ = std::max(mostFlow_, stretch.flow);
    }
  }

  void addCourses(std::vector<RiverCourse>& courses) {
    // What the first round leaves runs in a ring, as in an imported map it may.
    for (const bool fromSprings : {true, false}) {
      for (int index = 0; index < std::ssize(stretches_); ++index) {
        if (traced_[index] == 0 && (stretches_[index].feeder == kNoStretch) == fromSprings)
          courses.push_back(smoothed(follow(index)));
      }
    }
  }

 private:
  Vec2 wanderAt(int index) const {
    return index == kNoStretch ? Vec2{} : wanderOf(index, style_.wander * length(stretches_[index].step));
  }
  double sizeOf(const RiverStretch& stretch) const {
    // A map with only brooks on it shows none of them as a great river.
    const double least = std::sqrt(leastFlow_);
    const double most = std::max(std::sqrt(mostFlow_), 3 * least);
    return mix(kLeastRiverSize, 1, (std::sqrt(stretch.flow) - least) / (most - least));
  }

  /// The knots of a course, down from a source for as long as this is the larger branch.
  RiverCourse follow(int index) {
    RiverCourse knots;
    const auto add = [&](Vec2 at, const RiverStretch* stretch, bool navigable) {
      knots.points.push_back(at);
      knots.sizes.push_back(stretch != nullptr ? sizeOf(*stretch) : 0);
      knots.rootFlows.push_back(stretch != nullptr ? std::sqrt(stretch->flow) : 0);
      if (!navigable) knots.navigableFrom = knots.points.size();
    };
    const RiverStretch& source = stretches_[index];
    Vec2 at = source.from;
    if (source.risesFull) add(at + source.spring, &source, false);
    if (!source.risesFull && source.spring != Vec2{})
      add(at + source.spring + wanderAt(index), nullptr, false);
    while (true) {
      const RiverStretch& stretch = stretches_[index];
      traced_[index] = 1;
      add(at + wanderAt(index), &stretch, stretch.navigable);
      at = at + stretch.step;
      const bool ends = stretch.next == kNoStretch;
      if (ends || stretches_[stretch.next].feeder != index || traced_[stretch.next] != 0) {
        add(ends || angular_ ? at : at + passage(stretch.next), &stretch, stretch.navigable);
        if (ends && !angular_ && stretch.mouth != Vec2{})
          add(at + stretch.mouth, &stretch, stretch.navigable);
        return knots;
      }
      index = stretch.next;
    }
  }

  /// Where the main river's curve passes the beginning of one of its stretches.
  Vec2 passage(int index) const {
    const RiverStretch& stretch = stretches_[index];
    const Vec2 before = wanderAt(stretch.feeder) - stretches_[stretch.feeder].step;
    const Vec2 after = wanderAt(stretch.next) + stretch.step;
    return wanderAt(index) * 0.75 + (before + after) * 0.125;
  }

  RiverCourse smoothed(RiverCourse knots) const {
    if (angular_) return knots;
    const int steps = style_.stepsPerTile;
    RiverCourse course{splineOf(knots.points, steps), splineOf(knots.sizes, steps),
                       splineOf(knots.rootFlows, steps)};
    if (knots.navigableFrom == knots.points.size()) {
      course.navigableFrom = course.points.size();
    } else if (knots.navigableFrom > 0) {
      course.navigableFrom = 1 + (knots.navigableFrom - 1) * steps;
    }
    return course;
  }

  std::vector<RiverStretch> stretches_;
  RiverStyle style_;
  bool angular_;
  std::vector<Flag> traced_;
  double leastFlow_ = 1e12;
  double mostFlow_ = 1;
};

}  // namespace

std::vector<RiverCourse> traceRivers(const WorldFacts& facts, RiverStyle style) {
  std::vector<RiverCourse> courses;
  RiverTracer(stretchesThroughTiles(facts), style, false).addCourses(courses);
  if (facts.hasRiverEdges())
    RiverTracer(stretchesAlongSides(facts), style, style.keepsToSides).addCourses(courses);
  return courses;
}

void stopAtShore(const WorldFacts& facts, std::vector<Vec2>& points, double kept) {
  const TileId mouth = facts.grid().tileAt(points.back());
  if (mouth.valid() && !facts.isLand(mouth))
    points.back() = points.back() * kept + points[points.size() - 2] * (1 - kept);
}

}  // namespace mapgen
