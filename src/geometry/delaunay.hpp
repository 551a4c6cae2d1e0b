#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace mapgen {

/// The predicates are exact for coordinates from -2^28 to 2^28.
struct LatticePoint {
  std::int32_t x = 0;
  std::int32_t y = 0;
  bool operator==(const LatticePoint&) const = default;
};

/// Twice the signed area of a triangle.
inline std::int64_t orientation(LatticePoint a, LatticePoint b, LatticePoint c) {
  return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
}

/// 1 if `d` is inside the circle through a positively oriented triangle, 0 if on it, and -1 if outside.
int inCircle(LatticePoint a, LatticePoint b, LatticePoint c, LatticePoint d);

inline constexpr std::array<int, 3> kNextCorner{1, 2, 0};
inline constexpr std::array<int, 3> kPreviousCorner{2, 0, 1};

/// Positively oriented. Beyond each side of the hull lies a triangle with kInfinity for a corner.
struct Triangle {
  static constexpr std::int32_t kInfinity = -1;

  std::array<std::int32_t, 3> corners{};  ///< indexes of points
  std::array<std::int32_t, 3> across{};   ///< the triangle beyond the side from corner i to corner i + 1

  bool finite() const { return (corners[0] | corners[1] | corners[2]) >= 0; }
  /// Which corner a point is, if it is one.
  int cornerAt(std::int32_t point) const {
    return static_cast<int>(corners[1] == point) + 2 * static_cast<int>(corners[2] == point);
  }
};

/// The Delaunay triangulation. Of equal points only one is used, and points on one line give no triangles.
std::vector<Triangle> triangulate(std::span<const LatticePoint> points);

}  // namespace mapgen
