#include "render/world/mesh_drawing.hpp"

#include "render/layers/tile_fill.hpp"

namespace mapgen {

MeshPicture::MeshPicture(Caption caption, const Grid& grid)
    : grid_(grid), frame_(std::move(caption), periodBounds(grid)), image_(frame_.blank()), painter_(image_) {
  painter_.clip(view().area);
}

void MeshPicture::fill(const Mesh& mesh, const PerCell<Colour>& colours, Colour background) {
  const Rect area = view().area;
  if (spacingOf(mesh) < kLeastSpacing) {
    CellId rowStart(0);
    for (int y = static_cast<int>(area.y); y < area.bottom(); ++y) {
      CellId cell = rowStart = mesh.cellAt(view().toMap({area.x + 0.5, y + 0.5}), rowStart);
      for (int x = static_cast<int>(area.x); x < area.right(); ++x) {
        cell = mesh.cellAt(view().toMap({x + 0.5, y + 0.5}), cell);
        image_.at(x, y) = colours[cell];
      }
    }
    return;
  }
  painter_.rectangle(area, background);
  std::vector<Vec2> corners;
  for (const CellId cell : mesh.cells()) {
    if (colours[cell] == background) continue;
    const Vec2 site = mesh.site(cell);
    view().eachCopy(grid_, site, 3 * mesh.spacing(), [&](Vec2 pixel) {
      corners.clear();
      for (const CellSide& side : mesh.outline(cell))
        corners.push_back(pixel + (side.corner() - site) * view().scale);
      painter_.patch(corners, colours[cell]);
    });
  }
}

void MeshPicture::fillTiles(const PerTile<Colour>& colours, Colour lines) {
  mapgen::fillTiles(image_, view(), grid_, colours, lines);
}

void MeshPicture::line(Vec2 from, Vec2 to, Stroke stroke) {
  const Vec2 side = to - from;
  view().eachCopy(grid_, from, std::abs(side.x) + std::abs(side.y),
                  [&](Vec2 pixel) { painter_.line(pixel, pixel + side * view().scale, stroke); });
}

}  // namespace mapgen
