#include <algorithm>

#include "core/math.hpp"
#include "render/board/tiles.hpp"
#include "render/frame.hpp"
#include "render/page/page.hpp"
#include "render/raster_painter.hpp"
#include "render/shifted_painter.hpp"
#include "render/world/atlas/atlas.hpp"
#include "render/world/tiles_picture.hpp"

namespace mapgen {
namespace {

PagePicture boardPicture(const Map& map, const char* style, int width) {
  // The board is laid out on a sheet of its usual size, and enlarged so that it stays sharp when zoomed.
  constexpr double kSheetSide = 1000;
  checkPictureSize(width, width);
  const double zoom = width / kSheetSide;
  PagePicture picture{style, Image(width, width, kPaper)};
  RasterPainter painter(picture.image);
  ShiftedPainter enlarged(painter, {}, zoom);
  const View view = drawBoardTiles(enlarged, map, {0, 0, kSheetSide, kSheetSide}, picture.style != "print");
  picture.view = {view.origin * zoom, view.scale * zoom};
  return picture;
}

/// Enough pixels a tile to zoom in on, within what a phone's browser will decode.
int widthForZooming(const Grid& grid, int pixelsPerTile) {
  constexpr double kLongestSide = 4096;
  const double widest = kLongestSide * std::min(1.0, grid.extent().x / grid.extent().y);
  return std::max(kLeastPictureWidth,
                  roundToInt(std::min<double>(std::max(grid.width() * pixelsPerTile, 1600), widest)));
}

PagePicture tilesPicture(const WorldFacts& facts, int width) {
  const Rect bounds = tileBounds(facts.grid());
  const double scale = width / bounds.width;
  const int height = std::max(roundToInt(bounds.height * scale), 1);
  checkPictureSize(width, height);
  PagePicture picture{"tiles",
                      Image(width, height, kPaper),
                      {Vec2{bounds.x, bounds.y} * -scale, scale, {0, 0, 1.0 * width, 1.0 * height}}};
  paintTiles(picture.image, picture.view, facts);
  return picture;
}

}  // namespace

std::vector<PagePicture> drawPagePictures(const Map& map, const PictureOptions& options) {
  if (map.kind == Kind::board) {
    const int width = options.width != 0 ? options.width : 2000;
    return {boardPicture(map, "colour", width), boardPicture(map, "print", width)};
  }
  const WorldFacts facts(map);
  const View view = atlasView(map.grid, options.width != 0 ? options.width : widthForZooming(map.grid, 28));
  return {{"atlas", drawUnmarkedAtlas(facts, view, options.jobs), view},
          tilesPicture(facts, options.width != 0 ? options.width : widthForZooming(map.grid, 44))};
}

}  // namespace mapgen
