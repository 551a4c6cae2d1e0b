#include "render/endless/tile_art.hpp"

#include <algorithm>

#include "core/math.hpp"
#include "endless/tilesets/tileset_file.hpp"
#include "render/canvas/raster_painter.hpp"
#include "render/canvas/shifted_painter.hpp"
#include "render/endless/tile_look.hpp"

namespace mapgen::endless {
namespace {

using tiled::PixelBox;

/// A map whose tiles have no images is drawn without its tileset.
std::optional<InputFile> openArtOf(const Map& map, FileSource& files) {
  const std::vector<LegendEntry>& legend = map.layer("tile").legend;
  const FileRecord* record = tilesetRecord(map.recipe);
  const auto hasImage = [](const LegendEntry& entry) { return entry.properties.find("image") != nullptr; };
  if (record == nullptr ||
      (record->role != kSampleRole && std::none_of(legend.begin(), legend.end(), hasImage)))
    return std::nullopt;
  return files.open(record->role, record->name);
}

PixelBox paintedBox(const Image& image) {
  Coord low{image.width, image.height};
  Coord high{0, 0};
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (image.at(x, y).alpha == 0) continue;
      low = {std::min(low.x, x), std::min(low.y, y)};
      high = {std::max(high.x, x + 1), std::max(high.y, y + 1)};
    }
  }
  return {low.x, low.y, std::max(0, high.x - low.x), std::max(0, high.y - low.y)};
}

Image cropped(const Image& image, const PixelBox& box) {
  Image part(box[2], box[3]);
  for (int y = 0; y < part.height; ++y)
    std::copy_n(&image.at(box[0], box[1] + y), part.width, &part.at(0, y));
  return part;
}

}  // namespace

TileArt::TileArt(const Map& map, FileSource& files) : TileArt(map, openArtOf(map, files), files) {}

TileArt::TileArt(const Map& map, const std::optional<InputFile>& tileset, FileSource& files)
    : TileArt(map.layer("tile").legend, tileset ? &*tileset : nullptr, files, IconSet(map.recipe.preset)) {}

TileArt::TileArt(const std::vector<LegendEntry>& legend, const InputFile* tileset, FileSource& files,
                 const IconSet& icons)
    : imported_(legend, tileset, files) {
  for (const LegendEntry& entry : legend) looks_.push_back(lookOf(entry, icons));
}

Image TileArt::ground(int entry, int variant, int pixels) const {
  return imported_.pieces(entry).empty() ? drawGround(looks_[entry], variant, pixels)
                                         : imported_.square(entry, pixels);
}

Image TileArt::sprite(int entry, int variant, int pixels) const {
  Image image = ground(entry, variant, pixels);
  PropSprite prop = drawPropSprite(looks_[entry], variant, pixels);
  if (const int side = std::max(prop.body.width, prop.body.height); side > pixels) {
    prop = drawPropSprite(looks_[entry], variant, pixels * (pixels - 0.5) / side);
  }
  const auto fitted = [&](int offset, int size) {
    return std::clamp(pixels / 2 + offset, 0, std::max(0, pixels - size));
  };
  RasterPainter(image).paste(prop.body, fitted(prop.left, prop.body.width),
                             fitted(prop.top, prop.body.height));
  return image;
}

PropSprite drawPropSprite(const TileLook& look, int variant, double scale) {
  const int half = floorToInt(kPropReach * scale) + 1;
  Image body(2 * half, 2 * half, {0, 0, 0, 0});
  Image glow = body;
  RasterPainter bodyRaster(body);
  RasterPainter glowRaster(glow);
  ShiftedPainter bodyPainter(bodyRaster, {1.0 * half, 1.0 * half}, scale);
  ShiftedPainter glowPainter(glowRaster, {1.0 * half, 1.0 * half}, scale);
  drawProps(bodyPainter, glowPainter, look, variant);
  const PixelBox box = paintedBox(body);
  return {cropped(body, box), paintedBox(glow)[2] > 0 ? cropped(glow, box) : Image(), box[0] - half,
          box[1] - half};
}

}  // namespace mapgen::endless
