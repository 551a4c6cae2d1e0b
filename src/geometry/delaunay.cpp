#include "geometry/delaunay.hpp"

#include <algorithm>
#include <bit>

#include "core/random.hpp"
#include "core/sort_keys.hpp"

namespace mapgen {
namespace {

__extension__ using Wide = __int128;

/// The position of a point along a Hilbert curve that fills a square of 2^bits a side.
std::uint64_t hilbertIndex(std::uint32_t x, std::uint32_t y, int bits) {
  std::uint64_t index = 0;
  for (int bit = bits - 1; bit >= 0; --bit) {
    const std::uint32_t right = x >> bit & 1;
    const std::uint32_t low = y >> bit & 1;
    index = index << 2 | ((3 * right) ^ low);
    // The upper quadrants hold the curve transposed, and the right one of them reflected too.
    const std::uint32_t transpose = low - 1;
    const std::uint32_t change = ((x ^ y) ^ (0 - right)) & transpose;
    x ^= change;
    y ^= change;
  }
  return index;
}

/// Along a Hilbert curve, so that each search for a point starts beside it. A sparse round goes first, so
/// that the rest fall inside the hull and replace few triangles.
std::vector<std::int32_t> insertionOrder(std::span<const LatticePoint> points) {
  LatticePoint low = points.front();
  for (const LatticePoint point : points) low = {std::min(low.x, point.x), std::min(low.y, point.y)};
  std::uint32_t span = 0;
  for (const LatticePoint point : points) span |= (point.x - low.x) | (point.y - low.y);
  const int bits = std::min(15, static_cast<int>(std::bit_width(points.size())) / 2 + 1);
  const int shift = std::max(0, static_cast<int>(std::bit_width(span)) - bits);
  std::vector<std::uint64_t> keys(points.size());
  for (std::size_t index = 0; index < points.size(); ++index) {
    const std::uint64_t draw = mixBits(index + 1) & 255;
    const std::uint64_t round = draw == 0 ? 0 : draw < 24 ? 1 : 2;
    const std::uint64_t along =
        hilbertIndex((points[index].x - low.x) >> shift, (points[index].y - low.y) >> shift, bits);
    keys[index] = round << 62 | along << 32 | index;
  }
  sortKeys(keys);
  return {keys.begin(), keys.end()};
}

/// Bowyer-Watson insertion: a new point replaces the triangles whose circles hold it.
class Triangulator {
 public:
  Triangulator(std::span<const LatticePoint> points, std::int32_t a, std::int32_t b, std::int32_t c)
      : points_(points), cavity_(points.size() + 3), rim_(cavity_.size()), pending_(cavity_.size()) {
    if (orientation(points[a], points[b], points[c]) < 0) std::swap(b, c);
    constexpr std::int32_t kFar = Triangle::kInfinity;
    triangles_.reserve(2 * points.size());
    triangles_.insert(triangles_.end(), {{{a, b, c}, {1, 2, 3}},
                                         {{b, a, kFar}, {0, 3, 2}},
                                         {{c, b, kFar}, {0, 1, 3}},
                                         {{a, c, kFar}, {0, 2, 1}}});
  }

  [[gnu::flatten]] void insert(std::int32_t index) {
    const LatticePoint point = points_[index];
    const std::int32_t home = locate(point);
    for (const std::int32_t corner : triangles_[home].corners) {
      if (corner >= 0 && points_[corner] == point) return;
    }
    fillCavity(index, digCavity(home, point));
  }

  std::vector<Triangle> release() { return std::move(triangles_); }

 private:
  /// A side of the cavity, which starts where the one before it ends.
  struct Edge {
    std::int32_t beyond;  ///< the triangle outside it
    std::int32_t end;
  };

  std::int32_t locate(LatticePoint point) const {
    std::int32_t here = latest_;
    while (triangles_[here].finite()) {
      const Triangle& triangle = triangles_[here];
      const LatticePoint a = points_[triangle.corners[0]];
      const LatticePoint b = points_[triangle.corners[1]];
      const LatticePoint c = points_[triangle.corners[2]];
      const int side = orientation(a, b, point) < 0   ? 0
                       : orientation(b, c, point) < 0 ? 1
                       : orientation(c, a, point) < 0 ? 2
                                                      : -1;
      if (side < 0) break;
      here = triangle.across[side];
    }
    return here;
  }

  /// For a triangle beyond the hull, whose circle is a half plane.
  [[gnu::noinline]] bool conflictsOutside(const Triangle& triangle, LatticePoint point) const {
    const auto& corners = triangle.corners;
    const int far = corners[0] < 0 ? 0 : corners[1] < 0 ? 1 : 2;
    const LatticePoint a = points_[corners[kNextCorner[far]]];
    const LatticePoint b = points_[corners[kPreviousCorner[far]]];
    if (const std::int64_t turn = orientation(a, b, point); turn != 0) return turn > 0;
    return std::int64_t{a.x - point.x} * (b.x - point.x) + std::int64_t{a.y - point.y} * (b.y - point.y) < 0;
  }

  /// The cavity has no point inside it, so its triangles form a tree and its rim comes out in order.
  /// Returns the number of sides of the rim.
  int digCavity(std::int32_t home, LatticePoint point) {
    std::int32_t* dug = cavity_.data();
    Edge* rim = rim_.data();
    Edge* top = pending_.data();
    const Triangle& first = triangles_[*dug++ = home];
    *top++ = {first.across[2], first.corners[0]};
    *top++ = {first.across[1], first.corners[2]};
    std::int32_t start = first.corners[0];
    for (Edge edge{first.across[0], first.corners[1]};;) {
      const Triangle& other = triangles_[edge.beyond];
      const int side = other.cornerAt(edge.end);
      const std::int32_t apex = other.corners[kPreviousCorner[side]];
      if ((start | edge.end | apex) >= 0
              ? inCircle(points_[edge.end], points_[start], points_[apex], point) > 0
              : conflictsOutside(other, point)) {
        *dug++ = edge.beyond;
        *top++ = {other.across[kPreviousCorner[side]], edge.end};
        edge = {other.across[kNextCorner[side]], apex};
        continue;
      }
      *rim++ = edge;
      if (top == pending_.data()) return static_cast<int>(rim - rim_.data());
      start = edge.end;
      edge = *--top;
    }
  }

  /// The rim has two more sides than the cavity has triangles.
  void fillCavity(std::int32_t index, int sides) {
    for (const int added : {sides - 2, sides - 1}) {
      cavity_[added] = static_cast<std::int32_t>(triangles_.size());
      triangles_.emplace_back();
    }
    cavity_[sides] = cavity_[0];
    for (int at = 0, before = sides - 1; at < sides; before = at++) {
      const auto [beyond, end] = rim_[at];
      const std::int32_t start = rim_[before].end;
      const std::int32_t made = cavity_[at];
      triangles_[made] = {{start, end, index}, {beyond, cavity_[at + 1], cavity_[before]}};
      triangles_[beyond].across[triangles_[beyond].cornerAt(end)] = made;
      if ((start | end) >= 0) latest_ = made;
    }
  }

  std::span<const LatticePoint> points_;
  std::vector<Triangle> triangles_;
  std::int32_t latest_ = 0;
  std::vector<std::int32_t> cavity_;
  std::vector<Edge> rim_;
  std::vector<Edge> pending_;  ///< a stack; each entry leads to a different point of the rim
};

}  // namespace

int inCircle(LatticePoint a, LatticePoint b, LatticePoint c, LatticePoint d) {
  // Compares the cotangents of the angles under which `c` and `d` see the side from `a` to `b`.
  const auto dotAt = [a, b](LatticePoint eye) {
    return std::int64_t{a.x - eye.x} * (b.x - eye.x) + std::int64_t{a.y - eye.y} * (b.y - eye.y);
  };
  const Wide ofC = Wide{dotAt(c)} * orientation(d, a, b);
  const Wide ofD = Wide{dotAt(d)} * orientation(c, a, b);
  return ofC > ofD ? 1 : ofC < ofD ? -1 : 0;
}

std::vector<Triangle> triangulate(std::span<const LatticePoint> points) {
  if (points.size() < 3) return {};
  const std::vector<std::int32_t> order = insertionOrder(points);
  const LatticePoint first = points[order.front()];
  const auto second =
      std::find_if(order.begin(), order.end(), [&](std::int32_t index) { return points[index] != first; });
  const auto third = std::find_if(second, order.end(), [&](std::int32_t index) {
    return orientation(first, points[*second], points[index]) != 0;
  });
  if (third == order.end()) return {};
  Triangulator triangulator(points, order.front(), *second, *third);
  for (const std::int32_t index : order) triangulator.insert(index);
  return triangulator.release();
}

}  // namespace mapgen
