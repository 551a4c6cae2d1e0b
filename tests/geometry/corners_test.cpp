#include "geometry/corners.hpp"

#include <set>

#include "geometry/space.hpp"
#include "support/catch.hpp"

namespace mapgen {
namespace {

Vec2 positionOf(const Grid& grid, Corners::Side side) {
  return grid.centre(side.tile) + grid.corner(side.direction);
}

}  // namespace

TEST_CASE("a corner is one point of three hexes or four squares, and its sides lead both ways") {
  for (const Shape shape : {Shape::hex, Shape::hexFlat, Shape::square}) {
    for (const Wrap wrap : {Wrap::none, Wrap::x, Wrap::xy}) {
      const Grid grid(shape, 10, 8, wrap);
      const Space space(grid);
      const Corners corners(grid);
      const bool squares = shape == Shape::square;
      CAPTURE(shape, wrap);
      CHECK(corners.count() ==
            (squares ? 1 : 2) * (wrap == Wrap::none ? 9 : 10) * (wrap == Wrap::xy ? 8 : 7));
      for (const CornerId corner : corners.ids()) {
        const auto sides = corners.sidesFrom(corner);
        std::set<TileId> tiles;
        for (const Corners::Side side : sides) {
          tiles.insert(side.tile);
          CHECK(corners.of(side.tile, side.direction) == corner);
          CHECK(length(space.offset(positionOf(grid, side), positionOf(grid, sides[0]))) < 1e-9);
          const Corners::Side back{grid.step(side.tile, side.direction), grid.opposite(side.direction)};
          CHECK(corners.endOf(back) == corner);
        }
        CHECK(tiles.size() == (squares ? 4 : 3));
      }
    }
  }
}

TEST_CASE("a corner's image lies where the symmetry takes its position") {
  for (const Shape shape : {Shape::hex, Shape::hexFlat, Shape::square}) {
    for (const SymmetryKind kind : {SymmetryKind::mirror, SymmetryKind::rotate2,
                                    shape == Shape::square ? SymmetryKind::rotate4 : SymmetryKind::rotate6}) {
      for (const int size : {11, 12}) {
        const Grid grid(shape, size, size);
        const Symmetry symmetry(kind, grid);
        const Corners corners(grid);
        CAPTURE(shape, kind, size);
        int checked = 0;
        for (const CornerId corner : corners.ids()) {
          const CornerId image = corners.image(corner, symmetry, 1);
          if (!image.valid()) continue;
          ++checked;
          const Vec2 expected = symmetry.image(positionOf(grid, corners.sidesFrom(corner)[0]), 1);
          CHECK(length(positionOf(grid, corners.sidesFrom(image)[0]) - expected) < 1e-9);
        }
        CHECK(checked > corners.count() / 2);
      }
    }
  }
}

}  // namespace mapgen
