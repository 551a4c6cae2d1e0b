#include "render/world/river_courses.hpp"

#include <algorithm>

#include "core/math.hpp"
#include "core/random.hpp"
#include "geometry/paths.hpp"

namespace mapgen {
namespace {

class RiverTracer {
 public:
  RiverTracer(const WorldFacts& facts, RiverStyle style)
      : facts_(facts),
        grid_(facts.grid()),
        style_(style),
        feeder_(grid_.tileCount()),
        traced_(grid_.tileCount()) {
    tiles_ = idsWhere(grid_.tiles(), [&](TileId tile) { return facts.river(tile) >= 0; });
    for (const TileId tile : tiles_) {
      leastFlow_ = std::min(leastFlow_, facts.flow(tile));
      mostFlow_ = std::max(mostFlow_, facts.flow(tile));
      const TileId next = downstream(tile);
      if (!next.valid()) continue;
      if (!feeder_[next].valid() || facts.flow(tile) > facts.flow(feeder_[next])) feeder_[next] = tile;
    }
  }

  std::vector<RiverCourse> courses() {
    std::vector<RiverCourse> result;
    for (const TileId tile : tiles_) {
      if (!feeder_[tile].valid()) result.push_back(smoothed(follow(tile)));
    }
    return result;
  }

 private:
  struct Knot {
    Vec2 at;
    double size;
    bool navigable;
  };

  TileId downstream(TileId tile) const { return grid_.step(tile, facts_.river(tile)); }
  Vec2 stepOf(TileId tile) const {
    const int direction = facts_.river(tile);
    return grid_.corner(direction) + grid_.corner(direction + 1);
  }
  Vec2 wanderAt(TileId tile) const {
    if (!tile.valid() || !facts_.isLand(tile)) return {};
    const Stream stream = Stream(1).at(tile.index());
    const double turns = stream.unit();
    return Vec2{cosTurns(turns), sinTurns(turns)} * (style_.wander * std::sqrt(stream.at(0).unit()));
  }
  double sizeAt(TileId tile) const {
    // A map with only brooks on it shows none of them as a great river.
    const double least = std::sqrt(leastFlow_);
    const double most = std::max<double>(std::sqrt(mostFlow_), 3 * least);
    return mix(0.14, 1, (std::sqrt(facts_.flow(tile)) - least) / (most - least));
  }

  /// Down from a source for as long as this is the larger branch.
  std::vector<Knot> follow(TileId source) {
    Vec2 centre = grid_.centre(source);
    std::vector<Knot> knots;
    const bool fromLake = startAtLake(source, knots);
    if (!fromLake) knots.push_back({centre + wanderAt(source) - stepOf(source) * 0.3, 0, false});
    for (TileId tile = source; traced_[tile] == 0;) {
      traced_[tile] = 1;
      knots.push_back({centre + wanderAt(tile), sizeAt(tile), facts_.navigable(tile)});
      centre = centre + stepOf(tile);
      const TileId next = downstream(tile);
      const bool joins = next.valid() && facts_.river(next) >= 0;
      if (joins && feeder_[next] == tile) {
        tile = next;
        continue;
      }
      knots.push_back({centre + (joins ? passage(next) : Vec2{}), sizeAt(tile), facts_.navigable(tile)});
    }
    return knots;
  }

  /// A river that rises beside a higher lake drains it.
  bool startAtLake(TileId source, std::vector<Knot>& knots) const {
    for (int direction = 0; direction < 6; ++direction) {
      const TileId lake = grid_.step(source, direction);
      if (!lake.valid() || facts_.cover(lake) != WorldFacts::Cover::lake) continue;
      const Vec2 towards = grid_.corner(direction) + grid_.corner(direction + 1);
      const TileId next = downstream(source);
      if (!next.valid() || facts_.cover(next) == WorldFacts::Cover::lake || dot(towards, stepOf(source)) > 0)
        continue;
      if (facts_.flow(source) < 2 * leastFlow_) continue;
      knots.push_back({grid_.centre(source) + towards, sizeAt(source), false});
      return true;
    }
    return false;
  }

  /// Where the main river's curve passes, relative to the centre of a tile on it.
  Vec2 passage(TileId tile) const {
    const Vec2 before = wanderAt(feeder_[tile]) - stepOf(feeder_[tile]);
    const Vec2 after = wanderAt(downstream(tile)) + stepOf(tile);
    return wanderAt(tile) * 0.75 + (before + after) * 0.125;
  }

  /// A quadratic B-spline, which stays inside the tiles of its knots.
  RiverCourse smoothed(const std::vector<Knot>& knots) const {
    RiverCourse course{{knots.front().at}, {knots.front().size}, 0};
    for (std::size_t index = 1; index + 1 < knots.size(); ++index) {
      const Knot& before = knots[index - 1];
      const Knot& here = knots[index];
      const Knot& after = knots[index + 1];
      for (int step = index == 1 ? 0 : 1; step <= style_.stepsPerTile; ++step) {
        const double along = 1.0 * step / style_.stepsPerTile;
        const double back = square(1 - along) / 2;
        const double on = square(along) / 2;
        course.points.push_back(before.at * back + here.at * (1 - back - on) + after.at * on);
        course.sizes.push_back(before.size * back + here.size * (1 - back - on) + after.size * on);
      }
      if (!here.navigable) course.navigableFrom = course.points.size() - 1;
    }
    course.points.push_back(knots.back().at);
    course.sizes.push_back(knots.back().size);
    if (!knots.back().navigable) course.navigableFrom = course.points.size();
    return course;
  }

  const WorldFacts& facts_;
  const Grid& grid_;
  RiverStyle style_;
  std::vector<TileId> tiles_;
  PerTile<TileId> feeder_;  ///< the largest river that flows into a tile
  PerTile<Flag> traced_;
  float leastFlow_ = 1e12F;
  float mostFlow_ = 1;
};

}  // namespace

std::vector<RiverCourse> traceRivers(const WorldFacts& facts, RiverStyle style) {
  return RiverTracer(facts, style).courses();
}

}  // namespace mapgen
