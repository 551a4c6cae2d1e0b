#include "endless/base/rivers.hpp"

#include "endless/base/search.hpp"

namespace mapgen::endless {
namespace {

/// The network's nodes are this many tiles apart, each moved by up to kNodeJitter.
constexpr int kRiverPitch = 8;
constexpr int kNodeJitter = 2;
constexpr int kSpringTrials = 6;
constexpr int kSamplesPerNode = 24;
/// Meanders: how far the noise moves a river, and their length, in tiles.
constexpr double kSwayTiles = 4.5;
constexpr double kSwayWavelength = 15;
constexpr int kValleyTiles = 7;
/// No valley is cut lower, so that none becomes a bay.
constexpr double kLowestValley = 0.05;
/// A river that would have to cut deeper than this through a ridge does not rise.
constexpr double kDeepestGorge = 0.2;
/// The sea itself is water below this.
constexpr double kOpenSea = -0.045;
/// A river has its full width this many tiles from its source.
constexpr double kFullWidthTiles = 150;
/// The costs of a step: a fixed part, one for each unit of height, and one for each unit climbed.
constexpr double kStepCost = 40, kHeightCost = 700, kClimbCost = 6000;

}  // namespace

void River::markCorners(Patch<std::uint8_t>& corners) const {
  if (!bounds.touches(corners.area)) return;
  for (const CoursePoint& point : course) {
    const Area near = Area::around(point.corner, static_cast<int>(point.halfWidth) + 1);
    if (point.halfWidth == 0 || !near.touches(corners.area.grown(1))) continue;
    near.forEach([&](Point corner) {
      if (corner != point.corner && length(offsetOf(corner, point.corner) - point.middle) > point.halfWidth)
        return;
      for (int which = 0; which < kSides; ++which) {
        const Point tile = corner - kCornerPlaces[which];
        if (corners.area.contains(tile)) corners[tile] |= 1U << which;
      }
    });
  }
}

void River::carveValley(const BasePatch& land, BasePatch& base) const {
  if (!bounds.touches(base.area)) return;
  for (std::size_t index = 0; index < course.size(); index += 2) {
    const CoursePoint& point = course[index];
    Area::around(point.corner, kValleyTiles).within(base.area).forEach([&](Point at) {
      const double height = 1.0 * land[at].height / kBaseScale;
      if (height <= point.level) return;
      const double away = length(offsetOf(at, point.corner) + Vec2{0.5, 0.5});
      const double carved = mix(point.level, height, smoothStep(1, kValleyTiles - 0.5, away));
      base[at].height = std::min(base[at].height, toThousandths(carved));
    });
  }
}

RiverPlanner::RiverPlanner(const RiverSettings& settings, const Landform& land, Stream stream)
    : settings_(settings),
      land_(land),
      springs_(stream.named("springs")),
      network_(stream.named("network")),
      swayX_(stream.named("sway").at(0), {kSwayWavelength, 1}),
      swayY_(stream.named("sway").at(1), {kSwayWavelength, 1}) {}

int RiverPlanner::reach() const {
  if (settings_.chance == 0) return 0;
  return static_cast<int>(settings_.reach + 2 * kSwayTiles) + kRiverPitch + kNodeJitter + kValleyTiles;
}

Point RiverPlanner::placeOf(Point node) const {
  Random random(network_.at(node.x, node.y));
  const int across = random.between(-kNodeJitter, kNodeJitter);
  return {node.x * kRiverPitch + across, node.y * kRiverPitch + random.between(-kNodeJitter, kNodeJitter)};
}

/// A river rises at the highest of a few random nodes in its square.
std::optional<Point> RiverPlanner::spring(Point square) const {
  Random random(springs_.at(square.x, square.y));
  if (!random.chance(settings_.chance)) return std::nullopt;
  std::optional<Point> best;
  double highest = -2;
  for (int trial = 0; trial < kSpringTrials; ++trial) {
    const auto along = [&](std::int64_t index) {
      return floorDiv<std::int64_t>(index * settings_.spacing + random.below(settings_.spacing), kRiverPitch);
    };
    const std::int64_t across = along(square.x);
    const Point node{across, along(square.y)};
    const double height = land_.height(placeOf(node));
    if (!settings_.source.contains(height) || height <= highest) continue;
    highest = height;
    best = node;
  }
  return best;
}

std::vector<Point> RiverPlanner::nodesToSea(Point from) const {
  constexpr double kUnknown = 9;
  Patch<double> heights(Area::around(from, settings_.reach / kRiverPitch), kUnknown);
  const auto heightAt = [&](Point node) {
    if (heights[node] == kUnknown) heights[node] = land_.height(placeOf(node));
    return heights[node];
  };
  const auto offerSteps = [&](Point node, auto offer) {
    Area::around(node, 1).within(heights.area).forEach([&](Point next) {
      const bool diagonal = next.x != node.x && next.y != node.y;
      // Each square of the network has one diagonal, so that no two steps cross.
      const bool falling = network_.at(std::min(node.x, next.x), std::min(node.y, next.y)).unit() < 0.5;
      if (next == node || (diagonal && falling != (next.x - node.x == next.y - node.y))) return;
      if (land_.isNearStamp(placeOf(next), kRiverPitch + kValleyTiles)) return;
      const double lying = kStepCost + kHeightCost * std::max(0.0, heightAt(next));
      offer(next, roundToInt((diagonal ? 1.4 : 1) * lying +
                             kClimbCost * std::max(0.0, heightAt(next) - heightAt(node))));
    });
  };
  if (land_.isNearStamp(placeOf(from), kRiverPitch + kValleyTiles)) return {};
  return cheapestWay(heights.area, from, offerSteps,
                     [&](Point node) { return heightAt(node) <= settings_.mouth; });
}

/// A bend depends on three nodes alone, so rivers that share nodes share their bends.
std::vector<Vec2> RiverPlanner::curveThrough(const std::vector<Point>& nodes, Point origin) const {
  const int last = static_cast<int>(nodes.size()) - 1;
  const auto placeAt = [&](int index) {
    return offsetOf(placeOf(nodes[std::clamp(index, 0, last)]), origin);
  };
  std::vector<Vec2> curve;
  for (int index = 0; index <= last; ++index) {
    const Vec2 node = placeAt(index);
    const Vec2 before = (placeAt(index - 1) - node) * 0.5;
    const Vec2 after = (placeAt(index + 1) - node) * 0.5;
    for (int sample = 0; sample < kSamplesPerNode; ++sample) {
      const double share = 1.0 * sample / kSamplesPerNode;
      const Vec2 at = node + before * square(1 - share) + after * square(share);
      const double x = static_cast<double>(origin.x) + at.x;
      const double y = static_cast<double>(origin.y) + at.y;
      // The last bend settles on its node, which is known to lie in the sea.
      const double sway = kSwayTiles * (index == last ? 1 - share : 1);
      curve.push_back(at + Vec2{swayX_.at(x, y), swayY_.at(x, y)} * sway);
    }
  }
  return curve;
}

River RiverPlanner::plan(Point square) const {
  const std::optional<Point> source = spring(square);
  const std::vector<Point> nodes = source ? nodesToSea(*source) : std::vector<Point>();
  if (std::ssize(nodes) * kRiverPitch < settings_.shortest) return {};
  const Point origin = placeOf(nodes.front());
  River river;
  double level = 1;
  bool wet = false;
  for (const Vec2 sample : curveThrough(nodes, origin)) {
    const Point nearest = origin + Point{roundToInt(sample.x), roundToInt(sample.y)};
    while (river.course.empty() || river.course.back().corner != nearest) {
      const Point last = river.course.empty() ? nearest : river.course.back().corner;
      const Point corner = stepTowards(last, nearest);
      const double height = land_.height(corner);
      level = std::min(level, std::max(height, kLowestValley));
      if (height - level > kDeepestGorge) return {};
      const double width = mix(settings_.width.low, settings_.width.high,
                               clamp01(static_cast<double>(river.course.size()) / kFullWidthTiles));
      // It goes one corner into the sea, so that no bar of sand can close its mouth.
      const bool wasWet = std::exchange(wet, height > kOpenSea);
      river.course.push_back(
          {corner, sample - offsetOf(corner, origin), wet || wasWet ? width / 2 : 0, level});
      river.bounds = river.bounds.joinedWith(Area::around(corner, kValleyTiles));
    }
  }
  return river;
}

}  // namespace mapgen::endless
