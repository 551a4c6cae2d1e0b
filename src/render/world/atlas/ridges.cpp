#include "render/world/atlas/capsules.hpp"

#include <numeric>
#include <tuple>

#include "core/math.hpp"
#include "render/layout/view.hpp"
#include "render/world/atlas/cells.hpp"

namespace mapgen::atlas {
namespace {

using world::Relief;

/// An interval to draw random numbers from, or to interpolate in. Lengths are in cells, and angles in turns.
struct Interval {
  double low;
  double high;

  double drawn(Random& random) const { return random.uniform(low, high); }
  double at(double share) const { return mix(low, high, share); }
  double shareOf(double value) const { return clamp01((value - low) / (high - low)); }
};

constexpr double kQuarterTurn = 0.25;
constexpr int kSpursInARound = 3;
constexpr Interval kSpurAskew{-0.05, 0.05};

/// Lengths are in cells.
struct Summit {
  Relief relief = Relief::flat;
  bool valley = false;  ///< water or a river, which spurs keep out of
  double metres = 0;
  Vec2 offset;         ///< from the cell's centre
  double reach = 0;    ///< the width of its flanks, and so its height
  unsigned links = 0;  ///< a bit for each of the ways in which a crest leaves it
};

class RidgeBuilder {
 public:
  RidgeBuilder(Capsules& capsules, const WorldFacts& facts, const Canvas& canvas)
      : capsules_(capsules),
        cells_(facts.grid(), canvas, canvas.grain),
        grid_(cells_.grid()),
        stream_(canvas.stream.named("ridges")),
        ways_(grid_.neighbourCount()),
        summits_(grid_.tileCount()) {
    findSummits(facts);
    linkSummits(facts);
  }

  void build() {
    for (const TileId cell : grid_.tiles()) {
      if (summits_[cell].relief == Relief::flat) continue;
      Random random(stream_.at(cell.index(), 1));
      if (summits_[cell].relief == Relief::volcano) {
        addCone(cell, random);
      } else {
        addCrests(cell, random);
        addSpurs(cell, random);
      }
    }
  }

 private:
  struct Point {
    Vec2 at;
    double reach;
  };

  /// The ways to a cell's neighbours run clockwise. On squares every other one is diagonal.
  Vec2 stepOf(int way) const {
    if (ways_ == grid_.directionCount()) return sideStep(grid_, way);
    return way % 2 == 0 ? sideStep(grid_, way / 2) : grid_.corner(way / 2 + 1) * 2;
  }
  TileId neighbour(TileId cell, int way) const { return grid_.tileAt(grid_.centre(cell) + stepOf(way)); }
  double turnsOf(int way) const {
    constexpr double kFirstOnFlatTops = 1.0 / 12;
    constexpr double kFirstOnIso = 1.0 / 8;
    return 1.0 * way / ways_ + (grid_.shape() == Shape::hexFlat ? kFirstOnFlatTops
                                : grid_.shape() == Shape::iso   ? kFirstOnIso
                                                                : 0);
  }

  /// Whether a river along a side parts a cell from its neighbour.
  bool riverParts(const WorldFacts& facts, TileId cell, int way) const {
    if (!cells_.areTiles()) return false;
    if (ways_ == grid_.directionCount()) return facts.riverAlong(cell, way);
    return facts.riverAlong(cell, way / 2) || facts.riverAlong(cell, (way + 1) / 2);
  }

  void findSummits(const WorldFacts& facts) {
    // Where a cell holds several tiles, this many of them decide its relief.
    constexpr int kPercentForHills = 40;
    constexpr int kPercentForMountain = 25;
    constexpr Interval kOffCentre{0.08, 0.3};
    constexpr Interval kHillMetres{400, 1600};
    constexpr Interval kHillReach{0.5, 0.72};
    constexpr Interval kPeakMetres{1600, 5200};
    constexpr Interval kPeakReach{0.72, 1.12};
    constexpr Interval kReachVariety{0.92, 1.08};
    struct Census {
      int tiles = 0, peaks = 0, hills = 0;
    };
    PerTile<Census> counts(grid_.tileCount());
    for (const TileId tile : facts.grid().tiles()) {
      const TileId cell = cells_.cellOf(tile);
      const bool rocks = facts.hasWalls() && facts.wall(tile) == WorldFacts::Wall::rock;
      const Relief relief = rocks ? std::max(facts.relief(tile), Relief::mountain) : facts.relief(tile);
      ++counts[cell].tiles;
      counts[cell].peaks += world::isPeak(relief) ? 1 : 0;
      counts[cell].hills += relief != Relief::flat ? 1 : 0;
      summits_[cell].metres = std::max<double>(summits_[cell].metres, facts.metres(tile));
      if (!cells_.areTiles()) continue;
      summits_[cell].relief = relief;
      summits_[cell].valley = !facts.isLand(tile) || facts.river(tile) >= 0;
    }
    for (const TileId cell : grid_.tiles()) {
      Summit& summit = summits_[cell];
      const Census& count = counts[cell];
      if (!cells_.areTiles() && count.hills * 100 > count.tiles * kPercentForHills)
        summit.relief = Relief::hills;
      if (!cells_.areTiles() && count.peaks * 100 > count.tiles * kPercentForMountain)
        summit.relief = Relief::mountain;
      if (summit.relief == Relief::flat) continue;
      Random random(stream_.at(cell.index()));
      const Vec2 aside = unitVector(random.unit());
      summit.offset = aside * (summit.relief == Relief::volcano ? 0 : kOffCentre.drawn(random));
      summit.reach = summit.relief == Relief::hills ? kHillReach.at(kHillMetres.shareOf(summit.metres))
                                                    : kPeakReach.at(kPeakMetres.shareOf(summit.metres));
      summit.reach *= kReachVariety.drawn(random) * prominenceOf(cell);
    }
  }

  /// Above 1 on a crest and below in a trough, so that ridges follow the folds of a broad range.
  double prominenceOf(TileId cell) const {
    constexpr double kDoublingMetres = 2200;
    constexpr double kOnLevel = 0.95;
    constexpr double kLeast = 0.72;
    constexpr double kMost = 1.1;
    double rise = 0;
    for (const TileId next : grid_.neighbours(cell)) rise += summits_[cell].metres - summits_[next].metres;
    return std::clamp(kOnLevel + rise / ways_ / kDoublingMetres, kLeast, kMost);
  }

  /// The highest links that make no loop (Kruskal), as in a real range: water must find a way out.
  void linkSummits(const WorldFacts& facts) {
    const auto linkable = [&](TileId cell) {
      return cell.valid() && (summits_[cell].relief == Relief::mountain ||
                              (summits_[cell].relief == Relief::hills && !summits_[cell].valley));
    };
    std::vector<std::tuple<double, TileId, int>> links;
    for (const TileId cell : grid_.tiles()) {
      for (int way = 0; way < ways_ / 2 && linkable(cell); ++way) {
        const TileId next = neighbour(cell, way);
        if (linkable(next) && !riverParts(facts, cell, way))
          links.emplace_back(-summits_[cell].reach - summits_[next].reach, cell, way);
      }
    }
    std::sort(links.begin(), links.end());
    std::vector<int> parents(grid_.tileCount());
    std::iota(parents.begin(), parents.end(), 0);
    const auto root = [&](TileId cell) {
      int index = cell.index();
      while (parents[index] != index) index = parents[index] = parents[parents[index]];
      return index;
    };
    for (const auto& [depth, cell, way] : links) {
      const TileId next = neighbour(cell, way);
      if (root(cell) == root(next)) continue;
      parents[root(cell)] = root(next);
      summits_[cell].links |= 1U << way;
      summits_[next].links |= 1U << (way + ways_ / 2);
    }
  }

  Point peakOf(TileId cell) const {
    return {grid_.centre(cell) + summits_[cell].offset, summits_[cell].reach};
  }

  void addCapsule(Point from, Point to, Relief relief) {
    constexpr double kHillSteepness = 0.6;
    constexpr double kHillRounding = 0.06;
    const double size = cells_.size().x;
    const bool gentle = relief == Relief::hills;
    capsules_.add({cells_.toPixel(from.at), cells_.toPixel(to.at), from.reach * size, to.reach * size,
                   gentle ? kHillSteepness : 1, gentle ? kHillRounding * size : 0});
  }

  void addCrests(TileId cell, Random& random) {
    constexpr Interval kSaddleAside{-0.16, 0.16};
    // These are shares of the height of the summits that a crest joins.
    constexpr Interval kSaddleHeight{0.74, 0.92};
    constexpr double kHeightAtFoot = 0.65;
    constexpr double kSpurHeight = 0.95;
    const Summit& summit = summits_[cell];
    for (int way = 0; way < ways_ / 2; ++way) {
      if ((summit.links >> way & 1) == 0) continue;
      const Summit& next = summits_[neighbour(cell, way)];
      const Point from = peakOf(cell);
      const Point to{grid_.centre(cell) + stepOf(way) + next.offset, next.reach};
      const Vec2 aside = unitVector(turnsOf(way) + kQuarterTurn) * kSaddleAside.drawn(random);
      Point saddle{(from.at + to.at) * 0.5 + aside,
                   (from.reach + to.reach) / 2 * kSaddleHeight.drawn(random)};
      const bool foot = summit.relief != next.relief;
      if (foot) saddle.reach *= kHeightAtFoot;
      addCapsule(from, saddle, summit.relief);
      addCapsule(to, saddle, next.relief);
      if (foot || summit.relief == Relief::hills) continue;
      for (const double side : {-kQuarterTurn, kQuarterTurn}) {
        const double turns = turnsOf(way) + side + kSpurAskew.drawn(random);
        addSpur({saddle.at, saddle.reach * kSpurHeight}, turns, Relief::mountain, 1, random);
      }
    }
  }

  /// Spurs fan out into the gaps between the crests that leave a summit.
  void addSpurs(TileId cell, Random& random) {
    const Summit& summit = summits_[cell];
    const int forks = summit.relief == Relief::hills ? 1 : 2;
    const auto fan = [&](double first, double gap, int count) {
      for (int index = 1; index <= count; ++index) {
        const double turns = first + gap * index / (count + 1) + kSpurAskew.drawn(random);
        addSpur(peakOf(cell), turns, summit.relief, forks, random);
      }
    };
    if (summit.links == 0) return fan(random.unit(), (kSpursInARound + 1.0) / kSpursInARound, kSpursInARound);
    for (int way = 0; way < ways_; ++way) {
      if ((summit.links >> way & 1) == 0) continue;
      int gap = 1;
      while ((summit.links >> (way + gap) % ways_ & 1) == 0) ++gap;
      fan(turnsOf(way), 1.0 * gap / ways_, kSpursInARound * gap / ways_);
    }
  }

  /// A spur falls more gently than its flanks, so it stands out of them; lesser ones fork from its joints.
  void addSpur(Point from, double turns, Relief relief, int forks, Random& random) {
    constexpr Interval kLengthInReaches{1.15, 1.65};
    constexpr double kLookAhead = 0.7;
    constexpr double kLengthBeforeValley = 0.72;
    constexpr double kHeightLost = 0.8;
    constexpr Interval kBendAtJoint{-0.06, 0.06};
    constexpr Interval kForkAngle{0.13, 0.19};
    const int joints = forks + 1;
    double span = from.reach * kLengthInReaches.drawn(random);
    const TileId ahead = grid_.tileAt(from.at + unitVector(turns) * (span * kLookAhead));
    if (ahead.valid() && summits_[ahead].valley) span *= kLengthBeforeValley;
    const double drop = from.reach * kHeightLost / joints;
    double side = random.chance(0.5) ? 1 : -1;
    for (int joint = 1; joint <= joints; ++joint) {
      turns += kBendAtJoint.drawn(random);
      const Point to{from.at + unitVector(turns) * (span / joints), from.reach - drop};
      addCapsule(from, to, relief);
      from = to;
      side = -side;
      if (joint == joints) break;
      addSpur(from, turns + side * kForkAngle.drawn(random), relief, 0, random);
      if (joint == 1 && forks > 1) addSpur(from, turns - side * kForkAngle.drawn(random), relief, 0, random);
    }
  }

  /// A ring of crest around a crater, with short ribs down the outside.
  void addCone(TileId cell, Random& random) {
    constexpr int kRibs = 9;
    constexpr double kCrater = 0.14;
    constexpr double kRimHeight = 0.88;
    constexpr Interval kRibAskew{-0.3, 0.3};  // of the gap between ribs
    constexpr Interval kRibLength{0.9, 1.1};
    constexpr double kRibEndHeight = 0.15;
    const Vec2 centre = grid_.centre(cell);
    const double reach = summits_[cell].reach * kRimHeight;
    for (int rib = 0; rib < kRibs; ++rib) {
      const Point rim{centre + unitVector(1.0 * rib / kRibs) * kCrater, reach};
      addCapsule(rim, {centre + unitVector((rib + 1.0) / kRibs) * kCrater, reach}, Relief::volcano);
      const Vec2 out = unitVector((rib + kRibAskew.drawn(random)) / kRibs);
      addCapsule(rim, {rim.at + out * (reach * kRibLength.drawn(random)), reach * kRibEndHeight},
                 Relief::volcano);
    }
  }

  Capsules& capsules_;
  Cells cells_;
  const Grid& grid_;
  Stream stream_;
  int ways_;
  PerTile<Summit> summits_;
};

}  // namespace

void addRidges(Capsules& capsules, const WorldFacts& facts, const Canvas& canvas) {
  RidgeBuilder(capsules, facts, canvas).build();
}

}  // namespace mapgen::atlas
