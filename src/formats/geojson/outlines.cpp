#include "formats/geojson/outlines.hpp"

#include <algorithm>
#include <cmath>

#include "core/math.hpp"

namespace mapgen {
namespace {

bool shiftsRows(const Grid& grid) { return grid.shape() == Shape::hex || grid.shape() == Shape::iso; }

/// The map laid flat. A seam halves the last hex of each shifted row or column, so that hex is repeated
/// before the first, and both copies are pressed against their edge.
class AreaTracer {
 public:
  AreaTracer(const Lattice& lattice, const PerTile<int>& labels)
      : lattice_(lattice),
        grid_(lattice.grid()),
        labels_(labels),
        sides_(grid_.directionCount()),
        cells_(static_cast<std::size_t>(grid_.width() + 1) * (grid_.height() + 1)) {}

  std::map<int, std::vector<Polygon>> traceAll() {
    std::map<int, std::vector<Polygon>> areas;
    for (int y = -1; y < grid_.height(); ++y) {
      for (int x = -1; x < grid_.width(); ++x) {
        if (labelAt({x, y}) >= 0 && cell({x, y}).piece == 0)
          areas[labelAt({x, y})].push_back(tracePiece({x, y}));
      }
    }
    return areas;
  }

 private:
  struct Cell {
    int piece = 0;   ///< the number of its connected piece, from 1
    int traced = 0;  ///< a bit for each side that is already part of a ring
  };

  int labelAt(Coord at) const {
    const int firstColumn = shiftsRows(grid_) && grid_.wrapsX() && (at.y & 1) != 0 ? -1 : 0;
    const int firstRow = grid_.shape() == Shape::hexFlat && grid_.wrapsY() && (at.x & 1) != 0 ? -1 : 0;
    if (at.y < firstRow || at.y >= grid_.height() || at.x < firstColumn || at.x >= grid_.width()) return -1;
    return labels_[grid_.at(at)];
  }

  Cell& cell(Coord at) { return cells_[static_cast<std::size_t>(at.y + 1) * (grid_.width() + 1) + at.x + 1]; }
  bool inPiece(Coord at) { return labelAt(at) >= 0 && cell(at).piece == pieces_; }

  Vec2 cornerAt(Coord at, int corner) const {
    // The tips of the outermost hexes are squared off, so that the areas reach the edge.
    const auto fitted = [](double value, double extent) {
      return value < 1 ? 0 : value > extent - 1 ? extent : value;
    };
    const Vec2 point = lattice_.centre(at) + lattice_.corner(corner);
    return {fitted(point.x, lattice_.extent().x), fitted(point.y, lattice_.extent().y)};
  }

  /// Where a piece touches itself at a corner of squares, the ring crosses over, so that no ring touches
  /// itself.
  void followSide(Coord& at, int& side) {
    const Coord ahead = lattice_.beside(at, (side + 1) % sides_);
    const Coord turned = sides_ == 4 ? lattice_.beside(ahead, side) : ahead;
    if (inPiece(turned)) {
      at = turned;
      side = (side + sides_ - 1) % sides_;
    } else if (inPiece(ahead)) {
      at = ahead;
    } else {
      side = (side + 1) % sides_;
    }
  }

  Polyline traceRing(Coord at, int side) {
    Polyline ring;
    for (; ((cell(at).traced >> side) & 1) == 0; followSide(at, side)) {
      cell(at).traced |= 1 << side;
      const Vec2 corner = cornerAt(at, side);
      if (ring.empty() || ring.back() != corner) ring.push_back(corner);
    }
    if (!ring.empty() && ring.back() != ring.front()) ring.push_back(ring.front());
    std::ranges::reverse(ring);
    return ring;
  }

  /// `first` is the piece's first tile in reading order, so its northern side is on the outer ring.
  Polygon tracePiece(Coord first) {
    cell(first).piece = ++pieces_;
    std::vector<Coord> tiles{first};
    for (std::size_t index = 0; index < tiles.size(); ++index) {
      for (int side = 0; side < sides_; ++side) {
        const Coord next = lattice_.beside(tiles[index], side);
        if (labelAt(next) != labelAt(first) || inPiece(next)) continue;
        cell(next).piece = pieces_;
        tiles.push_back(next);
      }
    }
    Polygon polygon{traceRing(first, sides_ == 4 ? 3 : 4)};
    for (const Coord tile : tiles) {
      for (int side = 0; side < sides_; ++side) {
        if (inPiece(lattice_.beside(tile, side))) continue;
        if (Polyline hole = traceRing(tile, side); !hole.empty()) polygon.push_back(std::move(hole));
      }
    }
    return polygon;
  }

  const Lattice& lattice_;
  const Grid& grid_;
  const PerTile<int>& labels_;
  int sides_;
  std::vector<Cell> cells_;
  int pieces_ = 0;
};

/// Steps in one direction become one segment, as long as that spans at most `widest` from west to east.
void extendPath(std::vector<Polyline>& parts, Vec2 from, Vec2 to, double widest) {
  if (parts.empty() || parts.back().back() != from) parts.push_back({from});
  Polyline& line = parts.back();
  if (line.size() >= 2 && cross(from - line[line.size() - 2], to - from) == 0 &&
      dot(from - line[line.size() - 2], to - from) > 0 && std::abs(to.x - line[line.size() - 2].x) <= widest)
    line.pop_back();
  line.push_back(to);
}

}  // namespace

Lattice::Lattice(const Grid& grid)
    : grid_(grid), unit_{grid.shape() == Shape::hexFlat ? 3.0 : 2.0, grid.shape() == Shape::hex ? 3.0 : 2.0} {
  extent_ = {unit_.x * grid.width() + (shiftsRows(grid) && !grid.wrapsX() ? 1 : 0),
             unit_.y * grid.height() + (grid.shape() == Shape::hexFlat && !grid.wrapsY() ? 1 : 0)};
  for (int index = 0; index < grid.directionCount(); ++index) corners_.push_back(pointOf(grid.corner(index)));
}

Vec2 Lattice::pointOf(Vec2 position) const {
  const auto toHalves = [](double value) { return roundToInt(2 * value) / 2.0; };
  return {toHalves(position.x / grid_.columnWidth() * unit_.x),
          toHalves(position.y / grid_.rowHeight() * unit_.y)};
}

Vec2 Lattice::centre(Coord at) const {
  return {unit_.x * (at.x + 0.5) + (shiftsRows(grid_) ? at.y & 1 : 0),
          unit_.y * (at.y + 0.5) + (grid_.shape() == Shape::hexFlat ? at.x & 1 : 0)};
}

Coord Lattice::beside(Coord at, int direction) const {
  // A shifted hex has its centre on the far border of its cell.
  const Vec2 next = centre(at) + stride(direction) - Vec2{0.5, 0.5};
  return {floorToInt(next.x / unit_.x), floorToInt(next.y / unit_.y)};
}

Vec2 Lattice::wrapped(Vec2 point) const {
  return {point.x - (grid_.wrapsX() ? extent_.x * floorToInt(point.x / extent_.x) : 0),
          point.y - (grid_.wrapsY() ? extent_.y * floorToInt(point.y / extent_.y) : 0)};
}

std::map<int, std::vector<Polygon>> traceAreas(const Lattice& lattice, const PerTile<int>& labels) {
  return AreaTracer(lattice, labels).traceAll();
}

std::vector<Polyline> traceLines(const Lattice& lattice, std::span<const Segment> segments) {
  // Readers take a very long segment to go the other way round the globe.
  const double widest = lattice.extent().x / 8;
  std::vector<Polyline> parts;
  for (const auto& [from, to] : segments) {
    // An edge of the map can only pass through the ends or the middle of a segment.
    const Vec2 quarter = (to - from) * 0.25;
    for (const Vec2 middle : {lattice.wrapped(from + quarter), lattice.wrapped(to - quarter)})
      extendPath(parts, middle - quarter, middle + quarter, widest);
  }
  return parts;
}

}  // namespace mapgen
