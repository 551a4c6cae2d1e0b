#include "render/world/zones/smooth_outlines.hpp"

#include <algorithm>
#include <cstdint>

#include "core/math.hpp"
#include "render/layout/view.hpp"
#include "render/overlays/curves.hpp"

namespace mapgen {
namespace {

/// Outlines run on for this many rows and columns beyond the map's edges.
constexpr int kOutlineMargin = 6;
constexpr double kOutlineWander = 0.09;
constexpr int kOutlineStepsPerSide = 3;

/// Follows the sides of tiles on the map laid flat, with a margin of copies on every side.
class OutlineTracer {
 public:
  OutlineTracer(const Grid& grid, const std::function<bool(TileId)>& inside, bool joinsCorners)
      : grid_(grid),
        inside_(inside),
        joinsCorners_(joinsCorners),
        sides_(grid.directionCount()),
        columns_(grid.width() + 2 * kOutlineMargin),
        rows_(grid.height() + 2 * kOutlineMargin),
        traced_(static_cast<std::size_t>(columns_) * rows_) {}

  /// The outlines pass through the middles of the tiles' sides.
  std::vector<Outline> traceAll() {
    std::vector<Outline> outlines;
    for (int y = -kOutlineMargin; y < rows_ - kOutlineMargin; ++y) {
      for (int x = -kOutlineMargin; x < columns_ - kOutlineMargin; ++x) {
        for (int side = 0; side < sides_ && holds({x, y}); ++side) {
          if (!isTraced({x, y}, side) && !holds(beside({x, y}, side)))
            outlines.push_back(trace({x, y}, side));
        }
      }
    }
    return outlines;
  }

 private:
  /// Beyond an edge that does not wrap, the nearest tile goes on, so that the edge is not drawn as a shore.
  TileId tileAt(Coord at) const {
    return grid_.at({grid_.wrapsX() ? at.x : std::clamp(at.x, 0, grid_.width() - 1),
                     grid_.wrapsY() ? at.y : std::clamp(at.y, 0, grid_.height() - 1)});
  }
  bool holds(Coord at) const {
    return at.x >= -kOutlineMargin && at.x < columns_ - kOutlineMargin && at.y >= -kOutlineMargin &&
           at.y < rows_ - kOutlineMargin && inside_(tileAt(at));
  }
  std::size_t indexOf(Coord at) const {
    return static_cast<std::size_t>(at.y + kOutlineMargin) * columns_ + at.x + kOutlineMargin;
  }
  bool isTraced(Coord at, int side) const { return (traced_[indexOf(at)] >> side & 1) != 0; }

  /// A shifted tile has its centre on the far edge of its row or column, and any other in the middle.
  Coord beside(Coord at, int side) const {
    const Vec2 next = grid_.centre(at) + sideStep(grid_, side);
    return {floorToInt(next.x / grid_.columnWidth() - 0.25), floorToInt(next.y / grid_.rowHeight() - 0.25)};
  }

  Outline trace(Coord at, int side) {
    Outline points;
    while (!isTraced(at, side)) {
      traced_[indexOf(at)] |= static_cast<std::uint8_t>(1 << side);
      const Vec2 middle = grid_.centre(at) + sideStep(grid_, side) * 0.5;
      // Both tiles of a side get the same wander, so that the outlines of neighbours meet.
      const int pair = tileAt(at).index() + tileAt(beside(at, side)).index();
      points.push_back(middle + wanderOf(pair * 3 + side % (sides_ / 2), kOutlineWander));
      const Coord ahead = beside(at, (side + 1) % sides_);
      const Coord turned = sides_ == 4 ? beside(ahead, side) : ahead;
      if (holds(turned) && (joinsCorners_ || holds(ahead))) {
        at = turned;
        side = (side + sides_ - 1) % sides_;
      } else if (holds(ahead)) {
        at = ahead;
      } else {
        side = (side + 1) % sides_;
      }
    }
    return points;
  }

  const Grid& grid_;
  const std::function<bool(TileId)>& inside_;
  bool joinsCorners_;
  int sides_;
  int columns_;
  int rows_;
  std::vector<std::uint8_t> traced_;  ///< a bit for each side
};

/// Each point first moves towards each of its neighbours by the share `averaging`.
Outline roundOff(const Outline& corners, double averaging, double inset) {
  // Averaging would shrink the outline of one or two tiles to a speck.
  constexpr std::size_t kFewestToAverage = 11;
  const std::size_t count = corners.size();
  const double pull = count < kFewestToAverage ? -0.1 : averaging;
  std::vector<Vec2> knots;
  for (std::size_t index = 0; index < count + 2; ++index) {
    const Vec2 before = corners[index % count];
    const Vec2 after = corners[(index + 2) % count];
    const Vec2 inward{before.y - after.y, after.x - before.x};
    knots.push_back(corners[(index + 1) % count] * (1 - 2 * pull) + (before + after) * pull +
                    inward * (inset / std::max(length(inward), 1e-6)));
  }
  const std::vector<Vec2> curve = splineOf(knots, kOutlineStepsPerSide);
  return {curve.begin() + 2, curve.end() - 1};
}

}  // namespace

std::vector<Outline> smoothOutlines(const Grid& grid, const std::function<bool(TileId)>& inside,
                                    OutlineStyle style) {
  std::vector<Outline> outlines = OutlineTracer(grid, inside, style.joinsCorners).traceAll();
  // Hexes zigzag along every edge. Squares do not, and would lose their corners.
  const double averaging = isSquare(grid.shape()) ? 0 : 0.18;
  for (Outline& outline : outlines) outline = roundOff(outline, averaging, style.inset);
  return outlines;
}

bool isHole(const Outline& outline) {
  double area = cross(outline.back(), outline.front());
  for (std::size_t index = 1; index < outline.size(); ++index)
    area += cross(outline[index - 1], outline[index]);
  return area < 0;
}

std::vector<Vec2> joinOutlines(const std::vector<Outline>& outlines) {
  std::vector<Vec2> polygon;
  for (const Outline& outline : outlines) {
    append(polygon, outline);
    polygon.push_back(outline.front());
  }
  for (auto outline = outlines.rbegin(); outline != outlines.rend(); ++outline)
    polygon.push_back(outline->front());
  return polygon;
}

}  // namespace mapgen
