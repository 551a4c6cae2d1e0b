#include "pipeline/input_picture.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "io/height_file.hpp"
#include "mapgen/core/limits.hpp"
#include "mapgen/io/png.hpp"

namespace mapgen {
namespace {

/// A smaller difference between the shapes of a picture and a map is not noticed.
constexpr double kUnnoticedStretch = 1.05;

bool isLeftToUs(const Json& preset, std::string_view key) {
  const Json* value = preset.find(key);
  return value == nullptr || value->isNull() || value->place().builtIn;
}

/// By what factor a picture of this width over height becomes wider on the grid.
double stretchOn(const Grid& grid, double aspect) { return grid.extent().x / grid.extent().y / aspect; }

bool isNoticed(double stretch) { return std::max(stretch, 1 / stretch) > kUnnoticedStretch; }

/// About as many tiles as the grid has, in the picture's shape. Even sides suit every wrap.
std::string sizeInShape(const Grid& grid, double aspect) {
  constexpr double kShortestSide = 12;
  const double tiles = grid.tileCount();
  const double shortest = std::max(kShortestSide, tiles / limits::kMapSide);
  const double rows = grid.height() * std::sqrt(stretchOn(grid, aspect));
  const int height = 2 * roundToInt(std::min(std::max(rows, shortest), tiles / shortest) / 2);
  return formatted("{}x{}", 2 * roundToInt(tiles / height / 2), height);
}

void fitToPicture(Json preset, double aspect, std::optional<Interval> latitudes,
                  world::Blueprint& blueprint) {
  const bool reshapes = blueprint.settings.landmasses.picture.keepShape && isLeftToUs(preset, "size") &&
                        isNoticed(stretchOn(blueprint.frame.grid, aspect));
  if (!isLeftToUs(preset, "latitudes")) latitudes.reset();
  if (!reshapes && !latitudes) return;
  if (reshapes) preset.set("size", sizeInShape(blueprint.frame.grid, aspect));
  if (latitudes) preset.set("latitudes", Json::list({latitudes->low, latitudes->high}));
  // The number of players goes by the size, and must not change with the rounding of the sides.
  preset.set("players", blueprint.settings.players);
  blueprint.settings = readSettings<world::WorldSettings>(preset);
  blueprint.frame = world::frameOf(blueprint.settings);
}

void openHeightmap(const Json& preset, const InputFile& file, FileSource& files,
                   world::Blueprint& blueprint) {
  world::PictureSettings settings = blueprint.settings.landmasses.picture;
  HeightFile heights = readHeightFile(file, files, settings);
  const std::string reading = convertToMetres(heights, settings, file.location);
  const double aspect = heights.pixelAspect * heights.raster.width / heights.raster.height;
  fitToPicture(preset, aspect, heights.latitudes, blueprint);
  blueprint.settings.landmasses.picture = settings;
  world::UserPicture& picture = blueprint.picture.emplace(
      world::readHeightmap(blueprint.frame.grid, heights.raster, reading, settings));
  if (settings.encoding == world::HeightEncoding::grey && !heights.colours.pixels.empty())
    world::warnOfColour(heights.colours, "heightmap", picture);
}

void openMaskOrSketch(const Json& preset, const InputFile& file, world::Blueprint& blueprint) {
  const Image image = isTiff(file.bytes) ? decodeTiffImage(file.bytes, file.location)
                                         : decodeImage(file.bytes, file.location);
  const double aspect = 1.0 * image.width / image.height;
  fitToPicture(preset, aspect, std::nullopt, blueprint);
  const world::PictureSettings& settings = blueprint.settings.landmasses.picture;
  blueprint.picture = settings.sketch.empty()
                          ? world::readMask(blueprint.frame.grid, image, settings.land)
                          : world::readSketch(image, blueprint.settings.tiles.tables, file.location);
}

}  // namespace

std::vector<FileRecord> openPicture(const Json& preset, world::Blueprint& blueprint, FileSource& files) {
  world::PictureSettings& settings = blueprint.settings.landmasses.picture;
  if (!settings.given()) return {};
  const InputFile file = files.open(settings.role(), settings.file());
  if (settings.heightmap.empty()) {
    openMaskOrSketch(preset, file, blueprint);
  } else {
    openHeightmap(preset, file, files, blueprint);
  }
  settings.file() = file.record.name;
  return {file.record};
}

void notePicture(const world::Blueprint& blueprint, Map& map) {
  if (!blueprint.picture) return;
  map.details.set("picture_notes", Json::listOf(blueprint.picture->notes));
  const std::vector<std::string>& warnings = blueprint.picture->warnings;
  map.report.warnings.insert(map.report.warnings.begin(), warnings.begin(), warnings.end());
}

std::string withPictureBlamed(const world::Blueprint& blueprint, std::string_view message) {
  if (!blueprint.picture) return std::string(message);
  std::vector<std::string> lines = blueprint.picture->warnings;
  append(lines, blueprint.picture->notes);
  return formatted("{}. So {}", joined(lines, ". "), message);
}

}  // namespace mapgen
