#include <algorithm>
#include <bit>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/text.hpp"
#include "formats/exporter.hpp"
#include "io/height_file.hpp"
#include "mapgen/io/png.hpp"
#include "render/layout/frame.hpp"

namespace mapgen {
namespace {

/// A smooth surface through the elevation of every tile's centre.
///
/// It is fitted to signed square roots. In metres, the ripple from a deep trench or a high peak would be
/// larger than the lowland beside it, and would move the shore.
class HeightSurface {
 public:
  explicit HeightSurface(const Map& map) : grid_(map.grid), knots_(grid_.tileCount()) {
    const Layer& elevation = map.layer("elevation");
    for (const TileId tile : grid_.tiles())
      knots_[tile] = std::copysign(std::sqrt(std::abs(elevation.number(tile))), elevation.number(tile));
    const PerTile<double> wanted = knots_;
    // The step is about 1 divided by the weight that a knot has at its own centre.
    const double step = isSquare(grid_.shape()) ? 2.0 : 2.4;
    for (int round = 0; round < kFittingRounds; ++round) {
      for (const TileId tile : grid_.tiles())
        knots_[tile] += step * (wanted[tile] - rootAt(grid_.centre(tile)));
    }
  }

  double metresAt(Vec2 position) const {
    const double root = rootAt(position);
    return root * std::abs(root);
  }

 private:
  static constexpr double kRadius = 1.6;  ///< in tiles; it reaches only the centres of the neighbours
  static constexpr int kFittingRounds = 16;

  /// Sums the knots row by row, or column by column on flat-top hexes.
  double rootAt(Vec2 position) const {
    const bool flat = grid_.shape() == Shape::hexFlat;
    if (flat) position = {position.y, position.x};
    const double pitch = flat ? grid_.columnWidth() : grid_.rowHeight();
    const double spacing = flat ? 1 : grid_.columnWidth();
    const double shift = grid_.shape() == Shape::square ? 0 : 0.5;
    double sum = 0;
    double weights = 0;
    const int lastRow = floorToInt((position.y + kRadius) / pitch - 0.5);
    for (int y = floorToInt((position.y - kRadius) / pitch + 0.5); y <= lastRow; ++y) {
      const double across = position.x / spacing - (0.5 + (y & 1) * shift);
      const double down = square(position.y - (y + 0.5) * pitch);
      for (int x = floorToInt(across - kRadius) + 1; x < across + kRadius; ++x) {
        const double near = 1 - (square((x - across) * spacing) + down) / square(kRadius);
        const TileId tile = near > 0 ? grid_.at(flat ? Coord{y, x} : Coord{x, y}) : TileId();
        if (!tile.valid()) continue;
        sum += near * near * near * knots_[tile];
        weights += near * near * near;
      }
    }
    return sum / weights;
  }

  const Grid& grid_;
  PerTile<double> knots_;
};

/// metres = (grey - seaLevel) * metresPerLevel
struct GreyScale {
  static constexpr int kWhite = 65535;

  double metresPerLevel = 0;
  int seaLevel = 0;

  explicit GreyScale(std::span<const float> metres) {
    const auto [lowest, highest] = std::minmax_element(metres.begin(), metres.end());
    const double depth = std::max(-*lowest, 0.0F) + 1;
    const double height = std::max(*highest, 0.0F) + 1;
    metresPerLevel = std::ceil((depth + height) / kWhite * 1e4) / 1e4;
    seaLevel = roundToInt(depth / metresPerLevel);
  }
  std::uint16_t greyOf(double metres) const {
    return static_cast<std::uint16_t>(
        roundToInt(std::clamp<double>(seaLevel + metres / metresPerLevel, 0, kWhite)));
  }
  double metresOf(int grey) const { return roundTo((grey - seaLevel) * metresPerLevel, 4); }
};

bool wantsRaw(const std::string& fileName) {
  if (hasRawName(fileName)) return true;
  if (!lowerCase(fileName).ends_with(".png"))
    refuse("--out {}: the name of a heightmap must end in .png, or in .raw or .r16 for bare 16-bit values",
           inQuotes(fileName));
  return false;
}

/// Writes 16-bit values in little-endian order.
std::string encodeRaw16(std::span<const std::uint16_t> greys) {
  std::string bytes;
  bytes.reserve(2 * greys.size());
  for (const std::uint16_t grey : greys) {
    bytes += static_cast<char>(grey & 0xff);
    bytes += static_cast<char>(grey >> 8);
  }
  return bytes;
}

bool suitsUnity(int width, int height) {
  constexpr int kLargestSide = 4097;
  return width == height && width <= kLargestSide && std::has_single_bit(static_cast<unsigned>(width - 1));
}

}  // namespace

Export exportHeightmap(const ExportJob& job) {
  constexpr int kDefaultWidth = 2048;
  const Map& map = job.map;
  const Vec2 extent = map.grid.extent();
  const bool raw = wantsRaw(job.options.fileName);
  const bool squared = job.options.square;
  checkPictureWidth(job.options.width);
  // Game engines want a square heightmap whose side is a power of two plus one.
  const int width = job.options.width != 0 ? job.options.width : kDefaultWidth + (squared ? 1 : 0);
  const double rows = squared ? width : width * extent.y / extent.x;
  checkPictureSize(width, rows);
  const int height = std::max(1, roundToInt(rows));
  const HeightSurface surface(map);
  std::vector<float> metres;
  metres.reserve(static_cast<std::size_t>(width) * height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x)
      metres.push_back(static_cast<float>(
          surface.metresAt({(x + 0.5) * extent.x / width, (y + 0.5) * extent.y / height})));
  }
  const GreyScale scale(metres);
  std::vector<std::uint16_t> greys(metres.size());
  std::ranges::transform(metres, greys.begin(), [&](float one) { return scale.greyOf(one); });
  Json facts = Json::object({{"width", width},
                             {"height", height},
                             {"pixels_per_tile", roundTo(width / extent.x, 4)},
                             {"sea_level", scale.seaLevel},
                             {"metres_per_level", scale.metresPerLevel},
                             {"black_metres", scale.metresOf(0)},
                             {"white_metres", scale.metresOf(GreyScale::kWhite)}});
  if (squared) facts.set("length_over_width", roundTo(extent.y / extent.x, 4));
  if (raw) facts.set("byte_order", "little-endian");
  std::vector<std::string> notes{
      "a heightmap holds the elevation alone: no other layer, and no starts or sites"};
  if (raw && !suitsUnity(width, height))
    notes.emplace_back(
        "Unity takes only a square of 65, 129 and so on to 4097 pixels a side; --square gives 2049");
  return {{{job.options.fileName, raw ? encodeRaw16(greys) : encodeGreyPng16(width, height, greys)},
           {job.options.fileName + ".json", toText(facts)}},
          std::move(notes),
          facts};
}

}  // namespace mapgen
