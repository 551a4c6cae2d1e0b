#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <optional>

#include "core/format.hpp"
#include "io/height_file.hpp"
#include "world/images/pixels.hpp"

namespace mapgen {
namespace {

using world::HeightEncoding;
using world::HeightRaster;

/// A little beyond the deepest trench and the highest peak.
constexpr Interval kEarthMetres{-11500, 9000};

std::string_view nameOfEncoding(HeightEncoding encoding) {
  return world::kHeightEncodingNames[static_cast<int>(encoding)];
}

float metresOfColour(Colour pixel, HeightEncoding encoding) {
  const int number = pixel.red << 16 | pixel.green << 8 | pixel.blue;
  return static_cast<float>(encoding == HeightEncoding::terrainRgb ? (number - 100000) / 10.0
                                                                   : number / 256.0 - 32768);
}

bool givesEarthlyHeights(const Image& image, HeightEncoding encoding) {
  std::int64_t possible = 0;
  std::int64_t impossible = 0;
  for (const Colour pixel : image.pixels) {
    // Tile servers paint "no data" black.
    if (!world::isOpaque(pixel) || (pixel.red | pixel.green | pixel.blue) == 0) continue;
    ++(kEarthMetres.contains(metresOfColour(pixel, encoding)) ? possible : impossible);
  }
  return possible > 100 * impossible;
}

/// In these encodings red is the highest digit of a number, so it changes far less than green does. In a
/// tinted picture the two change alike.
bool looksEncoded(const Image& image, HeightEncoding encoding) {
  std::int64_t redSteps = 0;
  std::int64_t greenSteps = 0;
  std::int64_t coloured = 0;
  for (std::size_t index = 1; index < image.pixels.size(); ++index) {
    const Colour here = image.pixels[index];
    const Colour before = image.pixels[index - 1];
    if (!world::isOpaque(here) || !world::isOpaque(before) || here.red == 0 || before.red == 0) continue;
    redSteps += std::abs(here.red - before.red);
    greenSteps += std::abs(here.green - before.green);
    if (std::abs(here.red - here.green) > 8) ++coloured;
  }
  return 20 * coloured > std::ssize(image.pixels) && greenSteps > 8 * redSteps &&
         givesEarthlyHeights(image, encoding);
}

std::optional<Interval> rangeOfValues(const HeightRaster& raster) {
  Interval range{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
  for (const float value : raster.values) {
    if (HeightRaster::isKnown(value))
      range = {std::min<double>(range.low, value), std::max<double>(range.high, value)};
  }
  return range.low <= range.high ? std::optional(range) : std::nullopt;
}

/// Files do not always declare the values that stand for "no data", such as -32768 and -9999.
void dropPlaceholders(HeightRaster& raster) {
  for (float& value : raster.values) {
    if (value == -9999 || value == -32767 || value <= -32768) value = world::kNoData;
  }
}

HeightEncoding chooseEncoding(const HeightFile& file, Interval range,
                              const world::PictureSettings& settings) {
  if (settings.hasOwnHeights() || !file.mayBeMetres) return HeightEncoding::grey;
  if (file.isSurvey && file.white == 0) return HeightEncoding::metres;
  // Terrain editors use all 16 bits, or numbers from 0 to 1.
  const bool isScale = range.high > kEarthMetres.high || (range.low >= 0 && range.high <= 1);
  return isScale ? HeightEncoding::grey : HeightEncoding::metres;
}

std::string convertColours(HeightFile& file, HeightEncoding encoding, std::string_view source) {
  if (!givesEarthlyHeights(file.colours, encoding)) {
    refuse(
        "{}: read as {}, it gives heights that the Earth does not have; name the right encoding with "
        "--heights, and use "
        "the file as it was published, since JPEG and resizing spoil these colours",
        source, nameOfEncoding(encoding));
  }
  std::ranges::transform(file.colours.pixels, file.raster.values.begin(), [&](Colour pixel) {
    const float metres = metresOfColour(pixel, encoding);
    return world::isOpaque(pixel) && kEarthMetres.contains(metres) && metres != -10000 ? metres
                                                                                       : world::kNoData;
  });
  world::fillGapsInLand(file.raster);
  return formatted("its colours are metres in the {} encoding", nameOfEncoding(encoding));
}

std::string convertGreys(HeightFile& file, Interval range, Interval heights, std::string_view source) {
  for (const HeightEncoding encoding : {HeightEncoding::terrainRgb, HeightEncoding::terrarium}) {
    if (looksEncoded(file.colours, encoding)) {
      refuse(
          "{0}: its colours look like heights in the {1} encoding of web maps, so its brightness would give "
          "a wrong map; "
          "add --heights {1}, or save it in grey",
          source, nameOfEncoding(encoding));
    }
  }
  const Interval from = file.white != 0 ? Interval{0, 1.0 * file.white} : range;
  const double span = from.high > from.low ? from.high - from.low : 1;
  for (float& value : file.raster.values)
    value = static_cast<float>(heights.low + (heights.high - heights.low) * (value - from.low) / span);
  if (file.isSurvey) world::fillGapsInLand(file.raster);
  return file.white != 0
             ? formatted("black is {:g} m and white {:g} m (--heights)", heights.low, heights.high)
             : formatted("its lowest value is {:g} m and its highest {:g} m (--heights)", heights.low,
                         heights.high);
}

}  // namespace

std::string convertToMetres(HeightFile& file, world::PictureSettings& settings, std::string_view source) {
  if (file.white == 0) dropPlaceholders(file.raster);
  const std::optional<Interval> range = rangeOfValues(file.raster);
  if (!range) refuse("{}: all of it is transparent or has no data", source);
  if (settings.encoding == HeightEncoding::automatic)
    settings.encoding = chooseEncoding(file, *range, settings);
  if (settings.encoding == HeightEncoding::grey) return convertGreys(file, *range, settings.heights, source);
  if (settings.encoding != HeightEncoding::metres) return convertColours(file, settings.encoding, source);
  world::fillGapsInLand(file.raster);
  return "its values are metres";
}

}  // namespace mapgen
