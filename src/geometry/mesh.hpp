#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "geometry/delaunay.hpp"
#include "geometry/space.hpp"
#include "mapgen/core/id.hpp"

namespace mapgen {

using CellId = Id<struct CellTag>;
template <class T>
using PerCell = IdVector<CellId, T>;

/// Sites lie on an integer lattice with this many steps to a tile, so that the mesh is exact.
inline constexpr int kLatticeSteps = 256;

/// The lattice steps that a space spans. Sites lie strictly between 0 and these.
LatticePoint latticeExtent(const Space& space);

/// A side of a cell, from its own corner to the corner of the next side.
struct CellSide {
  float x = 0;  ///< the corner; at the wrap it lies beside the site, and so may be outside the space
  float y = 0;
  CellId across;  ///< none at the edge of the map

  Vec2 corner() const { return {x, y}; }
};

/// The Voronoi cells of some sites: cut off at the edges of the space, and continuous across its wrap.
class Mesh {
 public:
  Mesh() = default;
  /// The sites must differ from each other.
  Mesh(const Space& space, std::vector<LatticePoint> sites);

  const Space& space() const { return space_; }
  int cellCount() const { return static_cast<int>(lattice_.size()); }
  IdRange<CellId> cells() const { return IdRange<CellId>(cellCount()); }
  const std::vector<LatticePoint>& latticeSites() const { return lattice_; }

  Vec2 site(CellId cell) const {
    const LatticePoint point = lattice_[cell.index()];
    return Vec2{static_cast<double>(point.x), static_cast<double>(point.y)} * (1.0 / kLatticeSteps);
  }
  double area(CellId cell) const { return areas_[cell]; }
  /// The typical distance between neighbouring sites.
  double spacing() const { return std::sqrt(space_.area() / cellCount() / kHexRowHeight); }

  /// In order around the cell, each once.
  std::span<const CellId> neighbours(CellId cell) const { return slice(neighbours_, firstNeighbour_, cell); }
  /// The distance to each of neighbours().
  std::span<const float> neighbourDistances(CellId cell) const {
    return slice(distances_, firstNeighbour_, cell);
  }
  /// Calls `visit(neighbour, distance)` in order, for those that pass `test(neighbour, distance)`. To spare
  /// branches that cannot be predicted, it tests a whole batch first, which may include other cells.
  template <class Test, class Visit>
  [[gnu::always_inline]] void visitNeighboursWhere(CellId cell, Test test, Visit visit) const {
    const int end = firstNeighbour_[cell.index() + 1];
    for (int first = firstNeighbour_[cell.index()]; first < end; first += kBatch) {
      const CellId* const cells = &neighbours_[first];
      const float* const distances = &distances_[first];
      unsigned passed = 0;
#pragma GCC unroll 8
      for (int slot = kBatch - 1; slot >= 0; --slot)
        passed = 2 * passed + static_cast<unsigned>(test(cells[slot], distances[slot]));
      for (passed &= (1U << std::min(end - first, kBatch)) - 1; passed != 0; passed &= passed - 1)
        visit(cells[std::countr_zero(passed)], distances[std::countr_zero(passed)]);
    }
  }
  std::span<const CellSide> outline(CellId cell) const { return slice(sides_, firstSide_, cell); }

  /// Frees half of the mesh's memory. outline() may not be called afterwards.
  void dropOutlines() {
    firstSide_ = std::vector<std::int32_t>();
    sides_ = std::vector<CellSide>();
  }

  /// The cell that covers a position. A `hint` beside it saves a few steps.
  CellId cellAt(Vec2 position, CellId hint = CellId(0)) const;
  /// A cell within two or three of that one, at much less cost.
  CellId cellNear(Vec2 position) const { return buckets_[bucketOf(space_.wrapped(position))]; }

 private:
  /// Few cells have more neighbours. The lists end in this many spare entries.
  static constexpr int kBatch = 7;

  template <class T>
  static std::span<const T> slice(const std::vector<T>& items, const std::vector<std::int32_t>& first,
                                  CellId cell) {
    return {items.data() + first[cell.index()], items.data() + first[cell.index() + 1]};
  }

  bool traceCells(std::int32_t margin);
  void linkCells();
  void fillBuckets();
  int bucketOf(Vec2 position) const;

  Space space_;
  std::vector<LatticePoint> lattice_;
  PerCell<float> areas_;
  std::vector<std::int32_t> firstSide_;
  std::vector<CellSide> sides_;
  std::vector<std::int32_t> firstNeighbour_;
  std::vector<CellId> neighbours_;
  std::vector<float> distances_;
  /// A cell in or near each square of a coarse grid, from which a search starts.
  std::vector<CellId> buckets_;
  Coord bucketCounts_;
  double bucketsPerTile_ = 1;
};

}  // namespace mapgen
