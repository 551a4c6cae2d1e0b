#pragma once

#include <array>
#include <vector>

#include "geometry/mesh.hpp"
#include "render/canvas/raster_painter.hpp"
#include "render/layout/frame.hpp"
#include "world/layout/layout.hpp"

namespace mapgen {

/// A framed picture of the ground that meshes cover, continuous across the wrap.
class MeshPicture {
 public:
  MeshPicture(Caption caption, const Grid& grid);

  Painter& painter() { return painter_; }
  const View& view() const { return frame_.view(); }
  /// Pixels between neighbouring sites.
  double spacingOf(const Mesh& mesh) const { return mesh.spacing() * view().scale; }

  /// Edges are not smoothed, so lines should cover them. Cells of the `background` colour cost nothing.
  void fill(const Mesh& mesh, const PerCell<Colour>& colours, Colour background);
  /// Between map positions; the width is in pixels.
  void line(Vec2 from, Vec2 to, Stroke stroke);

  /// Strokes each side for which `wanted(cell, neighbour)`. Every side is offered from both of its cells.
  template <class Wanted>
  void strokeSides(const Mesh& mesh, Stroke stroke, Wanted wanted) {
    eachSide(mesh, [&](CellId cell, CellId next, Vec2 from, Vec2 to) {
      if (wanted(cell, next)) line(from, to, stroke);
    });
  }

  /// Strokes once the sides of the cells for which `wanted(cell)`, unless they are too small to tell apart.
  template <class Wanted>
  void strokeCells(const Mesh& mesh, Stroke stroke, Wanted wanted) {
    if (spacingOf(mesh) < kLeastSpacing) return;
    strokeSides(mesh, stroke,
                [&](CellId cell, CellId next) { return wanted(cell) && (cell < next || !wanted(next)); });
  }

  /// Blends the colours of two filled cells along their side, if `wanted(cell, neighbour)`.
  template <class Wanted>
  void smoothSides(const Mesh& mesh, const PerCell<Colour>& colours, Wanted wanted) {
    if (spacingOf(mesh) < kLeastSpacing) return;
    eachSide(mesh, [&](CellId cell, CellId next, Vec2 from, Vec2 to) {
      if (cell < next && colours[cell] != colours[next] && wanted(cell, next))
        line(from, to, {blend(colours[cell], colours[next], 0.5), 1});
    });
  }

  Image finish() { return std::move(image_); }

 private:
  static constexpr double kLeastSpacing = 4;

  template <class Visit>
  static void eachSide(const Mesh& mesh, Visit visit) {
    for (const CellId cell : mesh.cells()) {
      const std::span<const CellSide> sides = mesh.outline(cell);
      for (std::size_t index = 0; index < sides.size(); ++index) {
        if (!sides[index].across.valid()) continue;
        visit(cell, sides[index].across, sides[index].corner(),
              sides[index + 1 < sides.size() ? index + 1 : 0].corner());
      }
    }
  }
  /// `origin` is the pixel of map position (0, 0).
  void fillCell(std::span<const CellSide> sides, Vec2 origin, Colour colour);
  void hairline(Vec2 from, Vec2 to, Colour colour);

  Grid grid_;
  PictureFrame frame_;
  Image image_;
  RasterPainter painter_;
  // The map's corner pixels.
  Coord first_;
  Coord last_;
  std::vector<std::array<int, 2>> crossings_;  ///< for each row, the columns of the current cell's two sides
};

/// The keys of the kinds of row that a layout has.
std::vector<LegendItem> layoutKeys(const world::LayoutRows& rows);

/// Draws each row where the layout puts it: its line, the outline that its share would fill, and its id.
void drawLayoutRows(MeshPicture& picture, const world::Frame& frame, const world::LayoutRows& rows);

}  // namespace mapgen
