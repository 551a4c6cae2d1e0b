#include "render/endless/endless_picture.hpp"

#include <algorithm>
#include <set>

#include "core/math.hpp"
#include "endless/tilesets/tiled_tiles.hpp"
#include "render/canvas/raster_painter.hpp"
#include "render/endless/lighting.hpp"
#include "render/scenery/scenery_picture.hpp"

namespace mapgen::endless {
namespace {

/// Art that is shrunk is drawn larger and averaged, in no more pixels than this.
constexpr double kLargestCanvas = 1 << 24;
constexpr int kMostOversampling = 3;

/// Draws the map's art at the picture's scale. Each pixel samples the art at its centre, so tiles leave no
/// gaps.
class ArtCanvas {
 public:
  ArtCanvas(const Map& map, const ImportedArt& art, Vec2 corner, double scale, Image blank)
      : map_(map),
        tiles_(map.layer("tile")),
        art_(art),
        corner_(corner),
        scale_(scale),
        image_(std::move(blank)) {}

  void paintCells() {
    for (int y = 0; y < image_.height; ++y) {
      for (int x = 0; x < image_.width; ++x) {
        const TileId tile = map_.grid.at(art_.layout().cellAt(art_.layout().positionOf(artPixel(x, y))));
        if (tile.valid())
          image_.at(x, y) =
              art_.pieces(tiles_.values[tile]).empty() ? tiles_.entry(tile)->colour : kBareGround;
      }
    }
  }

  /// Row by row, so that what is nearer hides what is farther on either layout.
  void paintLayer(int layer) {
    const Vec2 half{art_.layout().width / 2.0, art_.layout().height / 2.0};
    for (const TileId tile : map_.grid.tiles()) {
      for (const ArtPiece& piece : art_.pieces(tiles_.values[tile])) {
        if (piece.layer == layer) paint(piece, art_.layout().drawnCentre(map_.grid.coord(tile)) - half);
      }
    }
  }

  Colour mean(int x, int y, int side) const {
    ColourSum sum;
    for (int index = 0; index < side * side; ++index)
      sum.add(image_.at(x * side + index % side, y * side + index / side));
    return sum.mean();
  }

 private:
  Vec2 artPixel(int x, int y) const { return corner_ + Vec2{x + 0.5, y + 0.5} * (1 / scale_); }

  void paint(const ArtPiece& piece, Vec2 cell) {
    const Vec2 low = (cell + piece.corner - corner_) * scale_;
    const Vec2 high = low + piece.size * scale_;
    for (int y = std::max(0, floorToInt(low.y)); y < std::min<double>(high.y, image_.height); ++y) {
      for (int x = std::max(0, floorToInt(low.x)); x < std::min<double>(high.x, image_.width); ++x)
        image_.at(x, y) = piece.over(image_.at(x, y), artPixel(x, y) - cell);
    }
  }

  const Map& map_;
  const Layer& tiles_;
  const ImportedArt& art_;
  Vec2 corner_;
  double scale_;
  Image image_;
};

/// The bounds of the cells and of all that overhangs them, in the art's pixels.
Rect drawnBounds(const Map& map, const TileArt& art) {
  const tiled::Layout& layout = art.imported().layout();
  const Vec2 cell{1.0 * layout.width, 1.0 * layout.height};
  PointBounds bounds{{}, cell};
  for (int entry = 0; entry < art.entryCount(); ++entry) {
    for (const ArtPiece& piece : art.imported().pieces(entry)) {
      bounds.add(piece.corner);
      bounds.add(piece.corner + piece.size);
    }
  }
  auto& [low, high] = bounds;
  const Coord last{map.grid.width() - 1, map.grid.height() - 1};
  low = low + Vec2{layout.drawnCentre({0, last.y}).x, layout.drawnCentre({0, 0}).y} - cell * 0.5;
  high = high + Vec2{layout.drawnCentre({last.x, 0}).x, layout.drawnCentre(last).y} - cell * 0.5;
  return bounds.rect();
}

void drawObstacles(Image& picture, const View& view, const Map& map, const tiled::Layout& layout) {
  RasterPainter painter(picture);
  painter.clip(view.area);
  const IconSet icons(map.recipe.preset);
  const double size = view.scale * (layout.width + layout.height) / 2;
  for (const Obstacle& obstacle : map.scenery.obstacles) {
    const ZoneSet* set = setOf(map.scenery, obstacle);
    if (set == nullptr) continue;
    for (const Coord at : obstacle.footprint)
      drawSetSample(painter, icons, *set, view.toPixel(layout.drawnCentre(at)), size);
  }
}

}  // namespace

Image drawInOwnLayout(const Map& map, const TileArt& art, const Caption& caption,
                      const PictureOptions& options) {
  const Rect bounds = drawnBounds(map, art);
  const PictureFrame frame(caption, bounds, options.width);
  const View& view = frame.view();
  const Coord corner{static_cast<int>(view.area.x), static_cast<int>(view.area.y)};
  const Coord size{static_cast<int>(view.area.width), static_cast<int>(view.area.height)};
  const int fine = std::clamp(
      floorToInt(std::min(1 / view.scale + 1, std::sqrt(kLargestCanvas / (size.x + 1) / (size.y + 1)))), 1,
      kMostOversampling);
  ArtCanvas canvas(map, art.imported(), {bounds.x, bounds.y}, view.scale * fine,
                   Image(size.x * fine, size.y * fine, caption.paper));
  canvas.paintCells();
  std::set<int> layers;
  for (int entry = 0; entry < art.entryCount(); ++entry) {
    for (const ArtPiece& piece : art.imported().pieces(entry)) layers.insert(piece.layer);
  }
  for (const int layer : layers) canvas.paintLayer(layer);
  Image picture = frame.blank();
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) picture.at(corner.x + x, corner.y + y) = canvas.mean(x, y, fine);
  }
  drawObstacles(picture, view, map, art.imported().layout());
  // Imported tiles give no light.
  if (options.night) castNight(picture, view, {}, art);
  return picture;
}

}  // namespace mapgen::endless
