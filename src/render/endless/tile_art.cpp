#include "render/endless/tile_art.hpp"

#include <filesystem>

#include "core/math.hpp"
#include "endless/tilesets/tileset_file.hpp"
#include "mapgen/io/png.hpp"
#include "render/endless/ground.hpp"
#include "render/endless/props.hpp"
#include "render/raster_painter.hpp"
#include "render/shifted_painter.hpp"

namespace mapgen::endless {
namespace {

/// Left, top, width and height.
using PixelBox = std::array<int, 4>;

/// Simple-tiled images lie in a folder named after the XML file, or beside it.
std::optional<std::string> findImage(const InputFile& tileset, const std::string& name, FileSource& files) {
  const std::string folder = std::filesystem::path(tileset.location).stem().string();
  if (std::optional<std::string> bytes = files.companion(tileset, folder + "/" + name)) return bytes;
  return files.companion(tileset, name);
}

std::optional<PixelBox> boxOf(const ImagePart& part, const Image& image) {
  const PixelBox box = part.part.value_or(PixelBox{0, 0, image.width, image.height});
  const bool inside =
      box[2] > 0 && box[3] > 0 && box[0] + box[2] <= image.width && box[1] + box[3] <= image.height;
  return inside ? std::optional(box) : std::nullopt;
}

/// The mean of the source pixels under each target pixel, so that enlarged pixel art stays sharp.
Image resampled(const Image& source, const PixelBox& box, int pixels, Colour under) {
  Image result(pixels, pixels);
  const auto span = [&](int index, int axis) {
    const int first = index * box[axis + 2] / pixels;
    return std::pair(box[axis] + first,
                     box[axis] + std::max(first + 1, (index + 1) * box[axis + 2] / pixels));
  };
  for (int y = 0; y < pixels; ++y) {
    for (int x = 0; x < pixels; ++x) {
      const auto [left, right] = span(x, 0);
      const auto [top, bottom] = span(y, 1);
      std::array<std::int64_t, 3> sum{};
      for (int row = top; row < bottom; ++row) {
        for (int column = left; column < right; ++column) {
          const Colour seen =
              blend(under, withAlpha(source.at(column, row), 255), source.at(column, row).alpha / 255.0);
          sum = {sum[0] + seen.red, sum[1] + seen.green, sum[2] + seen.blue};
        }
      }
      const int count = (right - left) * (bottom - top);
      const auto mean = [count](std::int64_t total) { return static_cast<std::uint8_t>(total / count); };
      result.at(x, y) = {mean(sum[0]), mean(sum[1]), mean(sum[2])};
    }
  }
  return result;
}

Image oriented(const Image& square, const ImagePart& part) {
  Image result = square;
  const int last = square.width - 1;
  for (int y = 0; y <= last; ++y) {
    for (int x = 0; x <= last; ++x) {
      Coord to{x, y};
      for (int turn = 0; turn < part.turns; ++turn) to = {last - to.y, to.x};
      result.at(part.mirrored ? last - to.x : to.x, to.y) = square.at(x, y);
    }
  }
  return result;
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

TileArt::TileArt(const Map& map, FileSource& files) {
  const std::vector<LegendEntry>& legend = map.layer("tile").legend;
  std::optional<InputFile> tileset;
  for (const FileRecord& record : map.recipe.files) {
    const auto hasImage = [](const LegendEntry& entry) { return entry.properties.find("image") != nullptr; };
    if (record.role == kTilesetRole && std::any_of(legend.begin(), legend.end(), hasImage)) {
      tileset = files.open(record.role, record.name);
    }
  }
  load(legend, tileset ? &*tileset : nullptr, files);
}

TileArt::TileArt(const std::vector<LegendEntry>& legend, const InputFile* tileset, FileSource& files) {
  load(legend, tileset, files);
}

void TileArt::load(const std::vector<LegendEntry>& legend, const InputFile* tileset, FileSource& files) {
  for (const LegendEntry& entry : legend) {
    std::optional<ImagePart>& part = looks_.emplace_back(lookOf(entry)).image;
    if (!part) continue;
    const auto [image, fresh] = images_.try_emplace(part->file);
    if (fresh && tileset != nullptr) {
      if (const auto bytes = findImage(*tileset, part->file, files))
        image->second = decodeImage(*bytes, part->file);
    }
    part->part = boxOf(*part, image->second);
    if (!part->part) part.reset();
  }
}

int TileArt::nativePixels() const {
  for (const TileLook& look : looks_) {
    if (look.image && look.image->part) return (*look.image->part)[2];
  }
  return 0;
}

Image TileArt::ground(int entry, int variant, int pixels) const {
  const TileLook& own = looks_[entry];
  if (!own.image || !own.image->part) return drawGround(own, variant, pixels);
  return oriented(resampled(images_.at(own.image->file), *own.image->part, pixels, own.colour), *own.image);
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
