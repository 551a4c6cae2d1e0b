#include "geometry/delaunay.hpp"

#include <algorithm>
#include <bit>

#include "core/random.hpp"

namespace mapgen {
namespace {

__extension__ using Wide = __int128;

constexpr std::array<int, 3> kNextCorner{1, 2, 0};
constexpr std::array<int, 3> kPreviousCorner{2, 0, 1};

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
  std::sort(keys.begin(), keys.end());
  return {keys.begin(), keys.end()};
}

/// Bowyer-Watson insertion: a new point replaces the triangles whose circles hold it.
class Triangulator {
 public:
  Triangulator(std::span<const LatticePoint> points, std::int32_t a, std::int32_t b, std::int32_t c)
      : points_(points), pending_(points.size() + 3) {
    if (orientation(points[a], points[b], points[c]) < 0) std::swap(b, c);
    constexpr std::int32_t kFar = Triangle::kInfinity;
    triangles_.reserve(2 * points.size());
    triangles_.insert(triangles_.end(), {{{a, b, c}, {1, 2, 3}},
                                         {{b, a, kFar}, {0, 3, 2}},
                                         {{c, b, kFar}, {0, 1, 3}},
                                         {{a, c, kFar}, {0, 2, 1}}});
  }

  void insert(std::int32_t index) {
    const LatticePoint point = points_[index];
    const std::int32_t home = locate(point);
    for (const std::int32_t corner : triangles_[home].corners) {
      if (corner >= 0 && points_[corner] == point) return;
    }
    digCavity(home, point);
    fillCavity(index);
  }

  std::vector<Triangle> release() { return std::move(triangles_); }

 private:
  struct Edge {
    std::int32_t triangle;
    int side;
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

  [[gnu::flatten]] bool conflicts(const Triangle& triangle, LatticePoint point) const {
    const auto& corners = triangle.corners;
    if (triangle.finite())
      return inCircle(points_[corners[0]], points_[corners[1]], points_[corners[2]], point) > 0;
    const int far = corners[0] < 0 ? 0 : corners[1] < 0 ? 1 : 2;
    const LatticePoint a = points_[corners[kNextCorner[far]]];
    const LatticePoint b = points_[corners[kPreviousCorner[far]]];
    if (const std::int64_t turn = orientation(a, b, point); turn != 0) return turn > 0;
    return std::int64_t{a.x - point.x} * (b.x - point.x) + std::int64_t{a.y - point.y} * (b.y - point.y) < 0;
  }

  /// The cavity has no point inside it, so its triangles form a tree and its rim comes out in order.
  void digCavity(std::int32_t home, LatticePoint point) {
    cavity_.assign(1, home);
    rim_.clear();

    Edge* top = pending_.data();
    for (const int side : {2, 1, 0}) *top++ = {home, side};
    while (top != pending_.data()) {
      const Edge edge = *--top;
      const std::int32_t end = triangles_[edge.triangle].corners[kNextCorner[edge.side]];
      const std::int32_t beyond = triangles_[edge.triangle].across[edge.side];
      const Triangle& other = triangles_[beyond];
      const Edge entry{
          beyond, static_cast<int>(other.corners[1] == end) + 2 * static_cast<int>(other.corners[2] == end)};
      if (conflicts(other, point)) {
        cavity_.push_back(beyond);
        *top++ = {beyond, kPreviousCorner[entry.side]};
        *top++ = {beyond, kNextCorner[entry.side]};
      } else {
        rim_.push_back(entry);
      }
    }
  }

  void fillCavity(std::int32_t index) {
    while (cavity_.size() < rim_.size()) {
      cavity_.push_back(static_cast<std::int32_t>(triangles_.size()));
      triangles_.emplace_back();
    }
    for (std::size_t at = 0, before = rim_.size() - 1; at < rim_.size(); before = at++) {
      Triangle& outer = triangles_[rim_[at].triangle];
      const int side = rim_[at].side;
      Triangle& made = triangles_[cavity_[at]];
      made = {{outer.corners[kNextCorner[side]], outer.corners[side], index},
              {rim_[at].triangle, cavity_[at + 1 == rim_.size() ? 0 : at + 1], cavity_[before]}};
      outer.across[side] = cavity_[at];
      if (made.finite()) latest_ = cavity_[at];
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
  const auto lift = [d](LatticePoint point) {
    const std::int64_t x = point.x - d.x;
    const std::int64_t y = point.y - d.y;
    return x * x + y * y;
  };
  const Wide determinant = Wide{lift(a)} * orientation(d, b, c) + Wide{lift(b)} * orientation(d, c, a) +
                           Wide{lift(c)} * orientation(d, a, b);
  return static_cast<int>(determinant > 0) - static_cast<int>(determinant < 0);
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
