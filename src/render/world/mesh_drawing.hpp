#pragma once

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

  /// Cells of the `background` colour cost nothing.
  void fill(const Mesh& mesh, const PerCell<Colour>& colours, Colour background);
  void fillTiles(const PerTile<Colour>& colours, Colour lines);
  /// Between map positions; the width is in pixels.
  void line(Vec2 from, Vec2 to, Stroke stroke);

  /// Strokes each side for which `wanted(cell, neighbour)`. Every side is offered from both of its cells.
  template <class Wanted>
  void strokeSides(const Mesh& mesh, Stroke stroke, Wanted wanted) {
    for (const CellId cell : mesh.cells()) {
      const std::span<const CellSide> sides = mesh.outline(cell);
      for (std::size_t index = 0; index < sides.size(); ++index) {
        if (!sides[index].across.valid() || !wanted(cell, sides[index].across)) continue;
        line(sides[index].corner(), sides[index + 1 < sides.size() ? index + 1 : 0].corner(), stroke);
      }
    }
  }

  /// Strokes once the sides of the cells for which `wanted(cell)`, unless they are too small to tell apart.
  template <class Wanted>
  void strokeCells(const Mesh& mesh, Stroke stroke, Wanted wanted) {
    if (spacingOf(mesh) < kLeastSpacing) return;
    strokeSides(mesh, stroke,
                [&](CellId cell, CellId next) { return wanted(cell) && (cell < next || !wanted(next)); });
  }

  Image finish() { return std::move(image_); }

 private:
  static constexpr double kLeastSpacing = 4;

  Grid grid_;
  PictureFrame frame_;
  Image image_;
  RasterPainter painter_;
};

/// The keys of the kinds of row that a layout has.
std::vector<LegendItem> layoutKeys(const world::LayoutRows& rows);

/// Draws each row where the layout puts it: its line, the outline that its share would fill, and its id.
void drawLayoutRows(MeshPicture& picture, const world::Frame& frame, const world::LayoutRows& rows);

}  // namespace mapgen
