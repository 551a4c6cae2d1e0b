#include "render/endless/imported_art.hpp"

#include <algorithm>

#include "core/json_view.hpp"
#include "core/math.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "endless/tilesets/tiled_tiles.hpp"
#include "formats/tiled/files/painted_map.hpp"
#include "mapgen/io/png.hpp"

namespace mapgen::endless {
namespace {

constexpr int kMostSamplesAcrossPixel = 8;

/// The whole image if no part is given; nothing if the part lies outside it.
std::optional<tiled::PixelBox> partWithin(const std::optional<tiled::PixelBox>& part, const Image& image) {
  const tiled::PixelBox box = part.value_or(tiled::PixelBox{0, 0, image.width, image.height});
  const bool inside =
      box[2] > 0 && box[3] > 0 && box[0] <= image.width - box[2] && box[1] <= image.height - box[3];
  return inside ? std::optional(box) : std::nullopt;
}

}  // namespace

Colour ArtPiece::over(Colour under, Vec2 at) const {
  Vec2 share{(at.x - corner.x) / size.x, (at.y - corner.y) / size.y};
  if (share.x < 0 || share.x >= 1 || share.y < 0 || share.y >= 1) return under;
  if (transform.mirrored) share.x = 1 - share.x;
  for (int turn = 0; turn < transform.turns; ++turn) share = {share.y, 1 - share.x};
  const auto pixel = [&](double along, int axis) {
    return part[axis] + std::min(static_cast<int>(along * part[axis + 2]), part[axis + 2] - 1);
  };
  const Colour found = image->at(pixel(share.x, 0), pixel(share.y, 1));
  if (found.alpha == 0 || found == transparent) return under;
  if (found.alpha == 255 && opacity == 1) return found;
  return blend(under, {found.red, found.green, found.blue}, opacity * found.alpha / 255);
}

ImportedArt::ImportedArt(const std::vector<LegendEntry>& legend, const InputFile* file, FileSource& files) {
  if (file != nullptr) source_ = tiled::readMapOrTileset(*file, files);
  if (source_) layout_ = source_->layout;
  for (const LegendEntry& entry : legend) {
    pieces_.emplace_back();
    if (file == nullptr) continue;
    if (source_) {
      addTiledPieces(entry, *source_, *file, files);
    } else {
      addNamedImage(entry, *file, files);
    }
  }
}

const Image& ImportedArt::load(const std::string& name, const InputFile& file, FileSource& files) {
  const auto [image, fresh] = images_.try_emplace(name);
  if (!fresh || name.empty()) return image->second;
  // Simple-tiled images lie in a folder named after the XML file, or beside it.
  const std::string folder = pathOf(file.location).stem().string();
  std::optional<std::string> bytes = source_ ? std::nullopt : files.companion(file, folder + "/" + name);
  if (!bytes) bytes = files.companion(file, name);
  if (bytes) image->second = decodeImage(*bytes, name);
  return image->second;
}

void ImportedArt::addTiledPieces(const LegendEntry& entry, const tiled::PaintedMap& map,
                                 const InputFile& file, FileSource& files) {
  // A Wang tile names its own image. The opacity of layers in the map that held its set does not apply.
  const bool sampled = entry.properties.find("image") == nullptr;
  for (const auto& [layer, cell] : cellsOf(entry)) {
    if (cell.tileset >= std::ssize(map.tilesets)) continue;
    const tiled::Tileset& sheet = map.tilesets[cell.tileset];
    const Image& image = load(sheet.imageOf(cell.id), file, files);
    const auto part = partWithin(
        sheet.partOf(cell.id, sheet.columns > 0 ? sheet.columns : sheet.tilesAcross(image.width)), image);
    if (!part) continue;
    const int turned = cell.transform.turns % 2;
    const Vec2 size{1.0 * (*part)[2 + turned], 1.0 * (*part)[3 - turned]};
    if (layout_.width == 0 || layout_.height == 0)
      layout_ = {tiled::Orientation::orthogonal, (*part)[2], (*part)[3]};
    // Tiled stands a tile on the bottom left of its cell.
    const Vec2 corner{1.0 * sheet.offset.x, layout_.height - size.y + sheet.offset.y};
    const double opacity = sampled && layer < std::ssize(map.layers) ? map.layers[layer].opacity : 1;
    pieces_.back().push_back(
        {&image, *part, cell.transform, sheet.transparent, corner, size, layer, opacity});
  }
}

void ImportedArt::addNamedImage(const LegendEntry& entry, const InputFile& file, FileSource& files) {
  const auto named = JsonView(entry.properties, "legend.tile " + inQuotes(entry.id)).find("image");
  if (!named) return;
  const Image& image = load(named->at("file").text(), file, files);
  const auto part = partWithin({}, image);
  if (!part) return;
  if (layout_.width == 0) layout_ = {tiled::Orientation::orthogonal, image.width, image.width};
  pieces_.back().push_back({&image,
                            *part,
                            {named->integerOr("turns", 0, 3), named->flagOr("mirrored")},
                            {},
                            {},
                            Vec2{1, 1} * layout_.width});
}

bool ImportedArt::hasImages() const {
  return std::any_of(pieces_.begin(), pieces_.end(), [](const auto& own) { return !own.empty(); });
}

bool ImportedArt::keepsToSquares() const {
  if (layout_.width == 0 || layout_.height == 0) return true;
  const auto overhangs = [&](const ArtPiece& piece) {
    const Vec2 end = piece.corner + piece.size;
    return std::min(piece.corner.x, piece.corner.y) < 0 || std::max(end.x, end.y) > layout_.width;
  };
  return layout_.orientation == tiled::Orientation::orthogonal && layout_.width == layout_.height &&
         std::all_of(pieces_.begin(), pieces_.end(),
                     [&](const auto& own) { return std::none_of(own.begin(), own.end(), overhangs); });
}

Image ImportedArt::square(int entry, int pixels) const {
  // Each pixel is the mean of the art's pixels under it, so that enlarged pixel art stays sharp.
  const int samples = std::min((layout_.width + pixels - 1) / pixels, kMostSamplesAcrossPixel);
  const Vec2 middle{layout_.width / 2.0, layout_.height / 2.0};
  Image result(pixels, pixels);
  for (int index = 0; index < pixels * pixels; ++index) {
    ColourSum sum;
    for (int sample = 0; sample < samples * samples; ++sample) {
      const auto along = [&](int pixel, int within) {
        return (pixel + (within + 0.5) / samples) / pixels - 0.5;
      };
      const Vec2 at = middle + layout_.drawnOffset({along(index % pixels, sample % samples),
                                                    along(index / pixels, sample / samples)});
      Colour colour = kBareGround;
      for (const ArtPiece& piece : pieces_[entry]) colour = piece.over(colour, at);
      sum.add(colour);
    }
    result.pixels[index] = sum.mean();
  }
  return result;
}

}  // namespace mapgen::endless
