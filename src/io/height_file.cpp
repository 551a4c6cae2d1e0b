#include "io/height_file.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/math.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "mapgen/core/limits.hpp"
#include "mapgen/io/png.hpp"
#include "world/images/pixels.hpp"

namespace mapgen {
namespace {

/// Returns the aspect of a pixel.
double applyScaleFile(const InputFile& file, FileSource& files, world::PictureSettings& settings) {
  const std::optional<std::string> bytes =
      files.companion(file, pathOf(file.location).filename().string() + ".json");
  if (!bytes) return 1;
  const Json json = parseJson(*bytes, file.location + ".json");
  if (json.find("black_metres") == nullptr) return 1;  // Another program's.
  const JsonView scale(json);
  if (settings.encoding == world::HeightEncoding::automatic && !settings.hasOwnHeights()) {
    settings.encoding = world::HeightEncoding::grey;
    const double black =
        scale.at("black_metres").number(-world::kMostHeightsMetres, world::kMostHeightsMetres - 1);
    settings.heights = {black,
                        std::max(1.0, scale.at("white_metres").number(black, world::kMostHeightsMetres))};
    if (settings.heights.high <= black) scale.at("white_metres").fail("white must be higher than black");
  }
  if (settings.rawWidth == 0 && hasRawName(file.location))
    settings.rawWidth = scale.at("width").integer(1, limits::kPictureSide);
  const std::optional<JsonView> length = scale.find("length_over_width");
  return length ? 1 / length->number(1e-4, 1e4) : 1;
}

world::HeightRaster decodeRaw16(const InputFile& file, int givenWidth) {
  const std::int64_t size = std::ssize(file.bytes);
  const std::int64_t count = size / 2;
  const std::int64_t width = givenWidth != 0 ? givenWidth : roundToInt(std::sqrt(static_cast<double>(count)));
  if (size == 0 || size % 2 != 0 || count % width != 0 || (givenWidth == 0 && width * width != count)) {
    refuse(
        "{}: its {} bytes are not {} of 16-bit values; keep the .json of mapgen's export beside it, or give "
        "its width "
        "with --set landmasses.raw_width=PIXELS",
        file.location, size, givenWidth != 0 ? formatted("whole rows of {}", width) : "a square");
  }
  if (std::max(width, count / width) > limits::kPictureSide || count > limits::kPicturePixels) {
    refuse("{}: it has {}x{} values; the limits are {} a side and {} in all", file.location, width,
           count / width, limits::kPictureSide, limits::kPicturePixels);
  }
  const auto valueAt = [&](std::int64_t index, int highByte) {
    return static_cast<std::uint8_t>(file.bytes[2 * index + highByte]) << 8 |
           static_cast<std::uint8_t>(file.bytes[2 * index + 1 - highByte]);
  };
  // Some editors write the high byte first. Read in the wrong order, ground becomes noise.
  const auto roughness = [&](int highByte) {
    std::int64_t sum = 0;
    for (std::int64_t index = 1; index < count; ++index)
      sum += std::abs(valueAt(index, highByte) - valueAt(index - 1, highByte));
    return sum;
  };
  const bool lowBytesUsed = roughness(0) * 256 != roughness(1);
  const int highByte = lowBytesUsed && 4 * roughness(0) < roughness(1) ? 0 : 1;
  world::HeightRaster raster{static_cast<int>(width), static_cast<int>(count / width),
                             std::vector<float>(count)};
  for (std::int64_t index = 0; index < count; ++index)
    raster.values[index] = static_cast<float>(valueAt(index, highByte));
  return raster;
}

}  // namespace

bool hasRawName(const std::string& location) {
  const std::string name = lowerCase(location);
  return name.ends_with(".raw") || name.ends_with(".r16");
}

world::HeightRaster brightnessOf(const Image& image) {
  world::HeightRaster raster{image.width, image.height, std::vector<float>(image.pixels.size())};
  std::ranges::transform(image.pixels, raster.values.begin(), [](Colour pixel) {
    const int brightness = (299 * pixel.red + 587 * pixel.green + 114 * pixel.blue) * 257 / 1000;
    return world::isOpaque(pixel) ? static_cast<float>(brightness) : world::kNoData;
  });
  return raster;
}

HeightFile readHeightFile(const InputFile& file, FileSource& files, world::PictureSettings& settings) {
  if (isTiff(file.bytes)) return decodeTiffHeights(file.bytes, file.location);
  HeightFile result;
  result.pixelAspect = applyScaleFile(file, files, settings);
  // A recipe knows the width, so the file may have been renamed since.
  if (hasRawName(file.location) || settings.rawWidth != 0) {
    result.raster = decodeRaw16(file, settings.rawWidth);
    result.mayBeMetres = true;
    settings.rawWidth = result.raster.width;
    return result;
  }
  result.colours = decodeImage(file.bytes, file.location);
  const std::vector<std::uint16_t> greys = decodeGreys(file.bytes, file.location);
  result.raster = {result.colours.width, result.colours.height, std::vector<float>(greys.size())};
  for (std::size_t pixel = 0; pixel < greys.size(); ++pixel)
    result.raster.values[pixel] =
        world::isOpaque(result.colours.pixels[pixel]) ? static_cast<float>(greys[pixel]) : world::kNoData;
  return result;
}

}  // namespace mapgen
