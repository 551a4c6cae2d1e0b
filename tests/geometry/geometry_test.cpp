#include <algorithm>
#include <set>

#include "core/random.hpp"
#include "geometry/field.hpp"
#include "geometry/mesh.hpp"
#include "geometry/paths.hpp"
#include "geometry/symmetry.hpp"
#include "support/catch.hpp"

namespace mapgen {
namespace {

__extension__ using Wide = __int128;

Wide doubleArea(LatticePoint a, LatticePoint b, LatticePoint c) {
  return Wide{a.x} * (b.y - c.y) + Wide{b.x} * (c.y - a.y) + Wide{c.x} * (a.y - b.y);
}

/// By the 4x4 determinant, and not by the product's cotangents.
bool insideCircle(LatticePoint a, LatticePoint b, LatticePoint c, LatticePoint d) {
  const auto lift = [](LatticePoint p) { return Wide{p.x} * p.x + Wide{p.y} * p.y; };
  return lift(a) * doubleArea(b, c, d) - lift(b) * doubleArea(a, c, d) + lift(c) * doubleArea(a, b, d) -
             lift(d) * doubleArea(a, b, c) >
         0;
}

/// The first way in which the triangles are not a Delaunay triangulation of the points; empty if none.
std::string faultIn(const std::vector<LatticePoint>& points) {
  using Spot = std::pair<int, int>;
  std::set<Spot> distinct;
  for (const LatticePoint point : points) distinct.emplace(point.x, point.y);
  std::set<Spot> used;
  std::set<std::pair<int, int>> edges;
  int triangles = 0;
  for (const Triangle& triangle : triangulate(points)) {
    if (!triangle.finite()) continue;
    ++triangles;
    const auto [a, b, c] = triangle.corners;
    if (doubleArea(points[a], points[b], points[c]) <= 0) return "a flat or inverted triangle";
    for (const LatticePoint point : points) {
      if (insideCircle(points[a], points[b], points[c], point)) return "a point inside a circumcircle";
    }
    for (int side = 0; side < 3; ++side) {
      used.emplace(points[triangle.corners[side]].x, points[triangle.corners[side]].y);
      if (!edges.emplace(triangle.corners[side], triangle.corners[(side + 1) % 3]).second)
        return "overlapping triangles";
    }
  }
  int hull = 0;
  for (const auto& [from, to] : edges) {
    if (edges.contains({to, from})) continue;
    ++hull;
    for (const LatticePoint point : points) {
      if (doubleArea(points[from], points[to], point) < 0) return "a hole, or a hull that is not convex";
    }
  }
  if (used != distinct) return "a point left out";
  return triangles == 2 * static_cast<int>(distinct.size()) - hull - 2 ? "" : "the wrong number of triangles";
}

std::vector<LatticePoint> randomPoints(Random& random, int count, LatticePoint low, LatticePoint high) {
  std::vector<LatticePoint> points(count);
  for (LatticePoint& point : points) point = {random.between(low.x, high.x), random.between(low.y, high.y)};
  return points;
}

void checkMesh(const Space& space, std::vector<LatticePoint> sites, Random& random) {
  std::set<std::pair<int, int>> seen;
  std::erase_if(sites, [&](LatticePoint site) { return !seen.emplace(site.x, site.y).second; });
  const Mesh mesh(space, sites);
  double area = 0;
  int oneWay = 0;
  for (const CellId cell : mesh.cells()) {
    area += mesh.area(cell);
    for (const CellId other : mesh.neighbours(cell)) {
      oneWay += std::count(mesh.neighbours(other).begin(), mesh.neighbours(other).end(), cell) == 1 ? 0 : 1;
    }
  }
  CHECK(oneWay == 0);
  CHECK(area == Approx(space.area()).epsilon(1e-3));
  double worst = 0;
  for (int probe = 0; probe < 50; ++probe) {
    const Vec2 at{random.uniform(0, space.extent.x), random.uniform(0, space.extent.y)};
    double least = 1e9;
    for (const CellId cell : mesh.cells()) least = std::min(least, space.distance(at, mesh.site(cell)));
    worst = std::max(worst, space.distance(at, mesh.site(mesh.cellAt(at))) - least);
  }
  CHECK(worst < 0.01);
}

}  // namespace

TEST_CASE("triangulations are Delaunay, however awkward the points") {
  for (int seed = 0; seed < 25; ++seed) {
    Random random{Stream(seed)};
    CAPTURE(seed);
    constexpr int kLimit = 1 << 28;
    CHECK(faultIn(randomPoints(random, 80, {-kLimit, -kLimit}, {kLimit, kLimit})).empty());
    // So small a lattice is full of duplicate, collinear and cocircular points.
    CHECK(faultIn(randomPoints(random, 80, {0, 0}, {6, 6})).empty());
    CHECK(faultIn(randomPoints(random, 60, {0, 0}, {200, 1})).empty());
    std::vector<LatticePoint> line = randomPoints(random, 40, {0, 5}, {100, 5});
    CHECK(triangulate(line).empty());
    line.push_back({random.between(-50, 150), 6});
    CHECK(faultIn(line).empty());
  }
  std::vector<LatticePoint> circle;
  for (int x = -65; x <= 65; ++x) {
    for (int y = -65; y <= 65; ++y) {
      if (x * x + y * y == 65 * 65) circle.push_back({x, y});
    }
  }
  CHECK(faultIn(circle).empty());
  CHECK(triangulate(std::vector<LatticePoint>(5, {3, 3})).empty());
}

TEST_CASE("Voronoi cells tile the space, across every wrap") {
  for (const Wrap wrap : {Wrap::none, Wrap::x, Wrap::xy}) {
    for (const Coord size : {Coord{20, 12}, Coord{9, 60}}) {
      const Space space(Grid(Shape::hex, size.x, size.y, wrap));
      const LatticePoint extent = latticeExtent(space);
      Random random{Stream(size.x)};
      for (const int count : {1, 2, 5, 300}) {
        CAPTURE(wrap, size.x, count);
        checkMesh(space, randomPoints(random, count, {1, 1}, {extent.x - 1, extent.y - 1}), random);
        checkMesh(space, randomPoints(random, count, {1, 1}, {300, 300}), random);
      }
      std::vector<LatticePoint> squares;
      for (int x = 128; x < extent.x; x += 256) {
        for (int y = 128; y < extent.y; y += 256) squares.push_back({x, y});
      }
      checkMesh(space, squares, random);
    }
  }
}

TEST_CASE("a grid's distances, discs and positions agree with its neighbours") {
  const Diagonals diagonals = GENERATE(Diagonals::no, Diagonals::yes);
  for (const Shape shape : {Shape::hex, Shape::hexFlat, Shape::square, Shape::iso}) {
    for (const Wrap wrap : {Wrap::none, Wrap::x, Wrap::xy}) {
      if (diagonals == Diagonals::yes && !isSquare(shape)) continue;
      const Grid grid(shape, shape == Shape::hexFlat ? 10 : 9, 8, wrap, diagonals);
      int faults = 0;
      for (const TileId from : grid.tiles()) {
        const PerTile<int> steps = stepsFrom(grid, std::vector{from});
        for (const TileId to : grid.tiles()) faults += grid.distance(from, to) == steps[to] ? 0 : 1;
        for (const int radius : {0, 2, 5}) {
          std::vector<TileId> disc = grid.within(from, radius);
          std::sort(disc.begin(), disc.end());
          faults += disc == idsWhere(grid.tiles(), [&](TileId to) { return steps[to] <= radius; }) ? 0 : 1;
        }
        for (int side = 0; side < grid.directionCount(); ++side) {
          const Vec2 toSide = (grid.corner(side) + grid.corner(side + 1)) * 0.5;
          faults += grid.tileAt(grid.centre(from) + toSide * 0.9) == from ? 0 : 1;
          faults += grid.tileAt(grid.centre(from) + toSide * 1.1) == grid.step(from, side) ? 0 : 1;
        }
      }
      CAPTURE(shape, wrap, diagonals);
      CHECK(faults == 0);
    }
  }
}

TEST_CASE("candidates sort by score and then by id, whatever their number and signs") {
  Random random(Stream(5));
  constexpr std::array kTies{0.0F, -0.0F, 1.0F, -1.0F, 1e-40F, -1e30F};
  for (const int count : {0, 1, 63, 64, 3000}) {
    std::vector<Scored<TileId>> sorted;
    for (const TileId id : IdRange<TileId>(count))
      sorted.push_back(
          {random.chance(0.5) ? random.pick(kTies) : static_cast<float>(random.uniform(-9, 9)), id});
    for (int round = 0; round < 2; ++round, random.shuffle(sorted)) {
      std::vector<Scored<TileId>> expected = sorted;
      std::sort(expected.rbegin(), expected.rend());
      sortBestFirst(sorted);
      CHECK(std::ranges::equal(sorted, expected,
                               [](auto a, auto b) { return a.score == b.score && a.id == b.id; }));
    }
  }
}

TEST_CASE("components are what a flood reaches, numbered by their first tiles") {
  for (const Shape shape : {Shape::hex, Shape::square}) {
    const Grid grid(shape, 30, 20, Wrap::xy);
    const auto member = [](TileId tile) { return Stream(tile.index()).unit() < 0.52; };
    const Components<TileId> groups = findComponents(grid, member);
    int numbered = 0;
    for (const TileId tile : grid.tiles()) {
      REQUIRE((groups.of[tile] >= 0) == member(tile));
      REQUIRE(groups.of[tile] <= numbered);
      if (groups.of[tile] < numbered) continue;
      const PerTile<int> steps = stepsFrom(grid, std::vector{tile}, member);
      const auto reached = idsWhere(grid.tiles(), [&](TileId at) { return steps[at] != kUnreached; });
      CHECK(reached == idsWhere(grid.tiles(), [&](TileId at) { return groups.of[at] == numbered; }));
      CHECK(std::ssize(reached) == groups.sizes[numbered++]);
    }
    CHECK(numbered == groups.count());
  }
}

TEST_CASE("a symmetry takes neighbours to neighbours, with their directions turned") {
  for (const SymmetryKind kind :
       {SymmetryKind::mirror, SymmetryKind::rotate2, SymmetryKind::rotate3, SymmetryKind::rotate6}) {
    for (const Coord size : {Coord{12, 10}, Coord{11, 13}, Coord{9, 20}}) {
      const Grid grid(Shape::hex, size.x, size.y, orderOf(kind) == 2 && size.x > 9 ? Wrap::x : Wrap::none);
      const Symmetry symmetry(kind, grid);
      int checked = 0;
      int faults = 0;
      for (const TileId tile : idsWhere(grid.tiles(), [&](TileId at) { return symmetry.inside(at); })) {
        for (int direction = 0; direction < 6; ++direction) {
          const TileId next = grid.step(tile, direction);
          for (int copy = 1; copy < symmetry.order() && next.valid() && symmetry.inside(next);
               ++copy, ++checked) {
            faults += grid.step(symmetry.image(tile, copy), symmetry.imageOfDirection(direction, copy)) ==
                              symmetry.image(next, copy)
                          ? 0
                          : 1;
          }
        }
      }
      CAPTURE(kind, size.x);
      CHECK(checked > 200);
      CHECK(faults == 0);
    }
  }
}

}  // namespace mapgen
