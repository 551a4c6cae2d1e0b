#include "geometry/mesh.hpp"

#include <algorithm>

#include "core/math.hpp"

namespace mapgen {
namespace {

/// The sites, then their copies within a margin outside: shifted across a wrap, and reflected across an edge.
/// A reflection ends its own cell exactly at that edge.
struct PaddedSites {
  std::vector<LatticePoint> points;
  std::vector<CellId> cells;  ///< none for a reflection

  PaddedSites(const Space& space, const std::vector<LatticePoint>& sites, std::int32_t margin)
      : points(sites), cells(sites.size()) {
    const LatticePoint extent = latticeExtent(space);
    for (std::size_t index = 0; index < sites.size(); ++index)
      cells[index] = CellId(static_cast<std::int32_t>(index));
    pad(&LatticePoint::x, extent.x, space.wrapsX, margin);
    pad(&LatticePoint::y, extent.y, space.wrapsY, margin);
  }

  void pad(std::int32_t LatticePoint::* axis, std::int32_t period, bool wraps, std::int32_t margin) {
    for (std::size_t index = 0, count = points.size(); index < count; ++index) {
      const std::int32_t at = points[index].*axis;
      if (at > margin && at < period - margin) continue;
      for (const std::int32_t moved : {wraps ? at - period : -at, wraps ? at + period : 2 * period - at}) {
        if (moved < -margin || moved > period + margin) continue;
        LatticePoint copy = points[index];
        copy.*axis = moved;
        points.push_back(copy);
        cells.push_back(wraps ? cells[index] : CellId());
      }
    }
  }
};

Vec2 toVec2(LatticePoint point) { return {static_cast<double>(point.x), static_cast<double>(point.y)}; }

Vec2 circumcentre(const Triangle& triangle, const std::vector<LatticePoint>& points) {
  const Vec2 origin = toVec2(points[triangle.corners[0]]);
  const Vec2 b = toVec2(points[triangle.corners[1]]) - origin;
  const Vec2 c = toVec2(points[triangle.corners[2]]) - origin;
  return origin +
         Vec2{c.y * dot(b, b) - b.y * dot(c, c), b.x * dot(c, c) - c.x * dot(b, b)} * (0.5 / cross(b, c));
}

}  // namespace

LatticePoint latticeExtent(const Space& space) {
  return {roundToInt(space.extent.x * kLatticeSteps), roundToInt(space.extent.y * kLatticeSteps)};
}

Mesh::Mesh(const Space& space, std::vector<LatticePoint> sites) : space_(space), lattice_(std::move(sites)) {
  std::int32_t margin = roundToInt(2.5 * spacing() * kLatticeSteps);
  while (!traceCells(margin)) margin *= 2;
  linkCells();
  fillBuckets();
}

void Mesh::fillBuckets() {
  constexpr double kSpacingsPerBucket = 1.3;
  bucketsPerTile_ = 1 / (kSpacingsPerBucket * spacing());
  bucketCounts_ = {1 + floorToInt(space_.extent.x * bucketsPerTile_),
                   1 + floorToInt(space_.extent.y * bucketsPerTile_)};
  buckets_.resize(static_cast<std::size_t>(bucketCounts_.x) * bucketCounts_.y);
  for (const CellId cell : cells()) buckets_[bucketOf(site(cell))] = cell;
  CellId last(0);
  for (CellId& cell : buckets_) last = cell = cell.valid() ? cell : last;
}

int Mesh::bucketOf(Vec2 position) const {
  const auto along = [&](double at, int count) {
    return static_cast<int>(std::clamp(at * bucketsPerTile_, 0.0, count - 1.0));
  };
  return along(position.y, bucketCounts_.y) * bucketCounts_.x + along(position.x, bucketCounts_.x);
}

/// False if some cell could be changed by a site beyond the margin.
bool Mesh::traceCells(std::int32_t margin) {
  const LatticePoint extent = latticeExtent(space_);
  const PaddedSites padded(space_, lattice_, margin);
  const std::vector<Triangle> triangles = triangulate(padded.points);
  std::vector<std::int32_t> triangleAt(lattice_.size(), -1);
  std::vector<Vec2> centres(triangles.size());
  // A whole period of copies is always enough.
  const auto covered = [margin](double centre, double radius, std::int32_t period) {
    return margin >= period || (centre - radius >= -margin && centre + radius <= period + margin);
  };
  for (std::size_t index = 0; index < triangles.size(); ++index) {
    const Triangle& triangle = triangles[index];
    bool used = false;
    for (const std::int32_t corner : triangle.corners) {
      if (corner < 0 || corner >= cellCount()) continue;
      triangleAt[corner] = static_cast<std::int32_t>(index);
      used = true;
    }
    if (!used) continue;
    if (!triangle.finite()) return false;
    const Vec2 centre = centres[index] = circumcentre(triangle, padded.points);
    const double radius = length(centre - toVec2(padded.points[triangle.corners[0]])) + 1;
    if (!covered(centre.x, radius, extent.x) || !covered(centre.y, radius, extent.y)) return false;
  }
  if (triangles.empty()) return false;

  firstSide_.assign(1, 0);
  sides_.reserve(6 * lattice_.size());
  areas_ = PerCell<float>(cellCount());
  for (const CellId cell : cells()) {
    // The triangles lie in another order than the cells, so those of a later cell are fetched meanwhile.
    const std::int32_t later = triangleAt[std::min(cell.index() + 4, cellCount() - 1)];
    __builtin_prefetch(&triangles[later]);
    __builtin_prefetch(&centres[later]);
    const Vec2 own = toVec2(lattice_[cell.index()]);
    const std::int32_t first = triangleAt[cell.index()];
    std::int32_t here = first;
    double doubleArea = 0;
    do {
      const auto& corners = triangles[here].corners;
      const int shared = kPreviousCorner[triangles[here].cornerAt(cell.index())];
      const std::int32_t next = triangles[here].across[shared];
      const Vec2 side = centres[next] - centres[here];
      // Where four sites share a circle, two of them touch at a point only. They are not neighbours, which
      // also makes the mesh the same however the triangulation broke the tie.
      const Triangle& following = triangles[next];
      const bool isPoint =
          dot(side, side) < 1 &&
          inCircle(padded.points[corners[0]], padded.points[corners[1]], padded.points[corners[2]],
                   padded.points[following.corners[kPreviousCorner[following.cornerAt(cell.index())]]]) == 0;
      if (!isPoint) {
        sides_.push_back({static_cast<float>(centres[here].x / kLatticeSteps),
                          static_cast<float>(centres[here].y / kLatticeSteps),
                          padded.cells[corners[shared]]});
      }
      doubleArea += cross(centres[here] - own, centres[next] - own);
      here = next;
    } while (here != first);
    areas_[cell] = static_cast<float>(doubleArea / (2 * kLatticeSteps * kLatticeSteps));
    firstSide_.push_back(static_cast<std::int32_t>(sides_.size()));
  }
  return true;
}

void Mesh::linkCells() {
  firstNeighbour_.assign(1, 0);
  neighbours_.assign(sides_.size() + kBatch, CellId(0));
  distances_.resize(neighbours_.size());
  // On a small mesh a cell may meet another twice, or itself, around the wrap.
  PerCell<CellId> lastMet(cellCount());
  std::int32_t count = 0;
  for (const CellId cell : cells()) {
    for (const CellSide& side : outline(cell)) {
      if (!side.across.valid() || side.across == cell || lastMet[side.across] == cell) continue;
      lastMet[side.across] = cell;
      neighbours_[count] = side.across;
      distances_[count++] = static_cast<float>(space_.distance(site(cell), site(side.across)));
    }
    firstNeighbour_.push_back(count);
  }
}

[[gnu::flatten]] CellId Mesh::cellAt(Vec2 position, CellId hint) const {
  position = space_.wrapped(position);
  const auto distanceTo = [&](CellId cell) {
    const Vec2 offset = space_.offset(position, site(cell));
    return dot(offset, offset);
  };
  const CellId listed = buckets_[bucketOf(position)];
  const double toListed = distanceTo(listed);
  const double toHint = distanceTo(hint);
  CellId nearest = toListed < toHint ? listed : hint;
  double least = std::min(toListed, toHint);
  for (CellId from; from != nearest;) {
    from = nearest;
    for (const CellId next : neighbours(from)) {
      const double distance = distanceTo(next);
      nearest = distance < least ? next : nearest;
      least = std::min(distance, least);
    }
  }
  return nearest;
}

}  // namespace mapgen
