#include "export/outlines.hpp"

#include <algorithm>
#include <array>

#include "core/math.hpp"

namespace mapgen {
namespace {

constexpr std::array<Vec2, 6> kOutlineCorners{{{1, -1}, {1, 1}, {0, 2}, {-1, 1}, {-1, -1}, {0, -2}}};
constexpr std::array<Axial, 6> kAxialSteps{{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};

Vec2 centreAt(Coord at) { return {2.0 * at.x + 1 + (at.y & 1), 3 * at.y + 1.5}; }

Coord beside(Coord at, int direction) {
  const Axial axial = toAxial(at);
  return toCoord({axial.q + kAxialSteps[direction].q, axial.r + kAxialSteps[direction].r});
}

/// The map laid flat. The seam halves the last hex of each odd row, so that hex is repeated in column -1, and
/// both copies are pressed against their edge. Three hexes meet at a corner, so no ring can touch itself.
class AreaTracer {
 public:
  AreaTracer(const Grid& grid, const PerTile<int>& labels)
      : grid_(grid), labels_(labels), marks_(static_cast<std::size_t>(grid.width() + 1) * grid.height()) {}

  std::map<int, std::vector<Polygon>> traceAll() {
    std::map<int, std::vector<Polygon>> areas;
    for (int y = 0; y < grid_.height(); ++y) {
      for (int x = -1; x < grid_.width(); ++x) {
        if (labelAt({x, y}) >= 0 && mark({x, y}, kQueued))
          areas[labelAt({x, y})].push_back(tracePiece({x, y}));
      }
    }
    return areas;
  }

 private:
  static constexpr int kQueued = 6;  ///< the bits below it mark the sides that are traced
  static constexpr int kNorthWest = 4;

  int labelAt(Coord at) const {
    const int firstColumn = grid_.wrapsX() && (at.y & 1) != 0 ? -1 : 0;
    if (at.y < 0 || at.y >= grid_.height() || at.x < firstColumn || at.x >= grid_.width()) return -1;
    return labels_[grid_.at(at)];
  }

  /// False if the mark was there already.
  bool mark(Coord at, int bit) {
    std::uint8_t& marks = marks_[static_cast<std::size_t>(at.y) * (grid_.width() + 1) + at.x + 1];
    const bool fresh = ((marks >> bit) & 1) == 0;
    marks |= 1 << bit;
    return fresh;
  }

  Vec2 cornerAt(Coord at, int corner) const {
    const Vec2 extent = outlineExtent(grid_);
    const Vec2 point = centreAt(at) + kOutlineCorners[corner];
    // The first and last rows are squared off, so that the areas reach the poles.
    return {std::clamp(point.x, 0.0, extent.x), point.y < 1              ? 0
                                                : point.y > extent.y - 1 ? extent.y
                                                                         : point.y};
  }

  Polyline traceRing(Coord at, int side) {
    Polyline ring;
    while (mark(at, side)) {
      const Vec2 corner = cornerAt(at, side);
      if (ring.empty() || ring.back() != corner) ring.push_back(corner);
      side = (side + 1) % 6;
      if (labelAt(beside(at, side)) != labelAt(at)) continue;
      at = beside(at, side);
      side = (side + 4) % 6;
    }
    if (!ring.empty() && ring.back() != ring.front()) ring.push_back(ring.front());
    std::reverse(ring.begin(), ring.end());
    return ring;
  }

  /// `first` is the piece's first hex in reading order, so its north-west side is on the outer ring.
  Polygon tracePiece(Coord first) {
    Polygon polygon{traceRing(first, kNorthWest)};
    std::vector<Coord> queue{first};
    while (!queue.empty()) {
      const Coord here = queue.back();
      queue.pop_back();
      for (int side = 0; side < 6; ++side) {
        const Coord next = beside(here, side);
        if (labelAt(next) == labelAt(here)) {
          if (mark(next, kQueued)) queue.push_back(next);
        } else if (Polyline hole = traceRing(here, side); !hole.empty()) {
          polygon.push_back(std::move(hole));
        }
      }
    }
    return polygon;
  }

  const Grid& grid_;
  const PerTile<int>& labels_;
  std::vector<std::uint8_t> marks_;
};

void extendPath(std::vector<Polyline>& parts, Vec2 from, Vec2 to) {
  if (parts.empty() || parts.back().back() != from) parts.push_back({from});
  Polyline& line = parts.back();
  if (line.size() >= 2 && cross(from - line[line.size() - 2], to - from) == 0 &&
      dot(from - line[line.size() - 2], to - from) > 0)
    line.pop_back();
  line.push_back(to);
}

}  // namespace

Vec2 outlineExtent(const Grid& grid) {
  return {2.0 * grid.width() + (grid.wrapsX() ? 0 : 1), 3.0 * grid.height()};
}

Vec2 outlineCentre(const Grid& grid, TileId tile) { return centreAt(grid.coord(tile)); }

std::map<int, std::vector<Polygon>> traceAreas(const Grid& grid, const PerTile<int>& labels) {
  return AreaTracer(grid, labels).traceAll();
}

std::vector<Polyline> tracePath(const Grid& grid, TileId first, std::span<const int> directions) {
  const Vec2 extent = outlineExtent(grid);
  std::vector<Polyline> parts;
  Coord at = grid.coord(first);
  for (const int direction : directions) {
    const Vec2 from = centreAt(at);
    at = beside(at, direction);
    const Vec2 half = (centreAt(at) - from) * 0.5;
    // An edge of the map can only pass through a centre or the middle of a step.
    for (const Vec2 start : {from, from + half}) {
      const Vec2 middle = start + half * 0.5;
      const Vec2 shift{extent.x * floorToInt(middle.x / extent.x),
                       extent.y * floorToInt(middle.y / extent.y)};
      extendPath(parts, start - shift, start + half - shift);
    }
  }
  return parts;
}

}  // namespace mapgen
