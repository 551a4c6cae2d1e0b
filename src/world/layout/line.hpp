#pragma once

#include <algorithm>
#include <vector>

#include "core/random.hpp"
#include "geometry/mesh.hpp"
#include "world/world.hpp"

namespace mapgen::world {

/// A point, or a line through several, in tile widths. It is not wrapped, so that it is continuous.
struct Line {
  std::vector<Vec2> points;

  struct Nearest {
    Vec2 at;
    double distance = 0;
    double along = 0;  ///< from 0 at the first point to 1 at the last, by the count of points
  };

  double length() const;
  Vec2 middle() const;
  Nearest nearest(const Space& space, Vec2 position) const;
  double distanceTo(const Space& space, Vec2 position) const { return nearest(space, position).distance; }
  /// The same line, with points at most `step` apart.
  Line resampled(double step) const;
  /// Copies run from 0, the line itself, to the symmetry's order less 1.
  Line image(const Frame& frame, int copy) const;
};

enum class Ends : std::uint8_t { free, fixed };

/// Rounds the corners of a line and bends it by noise, typically by `tiles`.
Line wandering(const Frame& frame, const Line& line, double tiles, Ends ends, Stream stream);

/// The rectangle that a layout's positions are shares of: the map, or the square in the central figure of a
/// three-, four- or six-fold symmetry.
struct LayoutBox {
  explicit LayoutBox(const Frame& frame);

  Vec2 toMap(Vec2 shares) const {
    return centre + Vec2{(shares.x - 0.5) * size.x, (shares.y - 0.5) * size.y};
  }
  Vec2 toShares(Vec2 at) const {
    return {0.5 + (at.x - centre.x) / size.x, 0.5 + (at.y - centre.y) / size.y};
  }

  Vec2 centre;
  Vec2 size;
};

/// Calls `visit(cell, nearest)` once for each cell within `reach` of a line, and each that it runs through.
template <class Visit>
void visitCellsNear(const Mesh& mesh, const Line& line, double reach, Visit visit) {
  PerCell<Flag> seen(mesh.cellCount());
  std::vector<CellId> wave;
  const auto add = [&](CellId cell) {
    if (seen[cell] == 0) wave.push_back(cell);
    seen[cell] = 1;
  };
  for (const Vec2 point : line.resampled(mesh.spacing() / 3).points) {
    if (mesh.space().contains(mesh.space().wrapped(point))) add(mesh.cellAt(point));
  }
  const std::size_t onLine = wave.size();
  for (std::size_t head = 0; head < wave.size(); ++head) {
    const CellId cell = wave[head];
    Line::Nearest nearest = line.nearest(mesh.space(), mesh.site(cell));
    if (head < onLine) nearest.distance = std::min(nearest.distance, 0.3);
    if (head >= onLine && nearest.distance > reach) continue;
    visit(cell, nearest);
    for (const CellId next : mesh.neighbours(cell)) add(next);
  }
}

}  // namespace mapgen::world
