#include "io/geotiff.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/text.hpp"
#include "core/xml_file.hpp"
#include "world/images/height_raster.hpp"

namespace mapgen {
namespace {

constexpr double kMetresPerFoot = 0.3048;

/// The directory has a header of four numbers, and then four for each key: id, place, count and value.
int geoKey(const GeoTags& tags, int id) {
  for (std::size_t at = 4; at + 4 <= tags.keys.size(); at += 4) {
    if (tags.keys[at] == id && tags.keys[at + 1] == 0) return tags.keys[at + 3];
  }
  return 0;
}

void readGeoExtent(const GeoTags& tags, double width, double height, GeoPlace& place) {
  double across = 0;
  double down = 0;  // from one row to the next, so usually below 0
  std::optional<double> top;
  if (tags.pixelScale.size() >= 2) {
    across = tags.pixelScale[0];
    down = -tags.pixelScale[1];
    if (tags.tiePoints.size() >= 6) top = tags.tiePoints[4] - tags.tiePoints[1] * down;
  } else if (tags.transformation.size() == 16) {
    across = tags.transformation[0];
    down = tags.transformation[5];
    top = tags.transformation[7];
  }
  const double aspect = down != 0 ? std::abs(across / down) : 0;
  if (!Interval{1e-3, 1e3}.contains(aspect)) return;
  place.isLocated = true;
  place.southIsUp = down > 0;
  place.pixelAspect = aspect;
  constexpr int kModelTypeKey = 1024, kGeographic = 2;
  if (geoKey(tags, kModelTypeKey) != kGeographic || !top) return;
  const double bottom = *top + down * height;
  constexpr Interval kPolesAndAPixel{-92, 92};
  if (!kPolesAndAPixel.contains(*top) || !kPolesAndAPixel.contains(bottom)) return;
  // Rounded outwards, so that even one valley spans some latitudes.
  const Interval latitudes{std::max(-90.0, std::floor(std::min(*top, bottom) * 10 + 1e-6) / 10),
                           std::min(90.0, std::ceil(std::max(*top, bottom) * 10 - 1e-6) / 10)};
  if (latitudes.low >= latitudes.high) return;
  place.latitudes = latitudes;
  // A degree of longitude shrinks towards the poles, but a map that goes round the world is left as it is
  // drawn.
  if (std::abs(across) * width < 300) place.pixelAspect *= cosTurns((latitudes.low + latitudes.high) / 720);
}

void readGeoUnits(const GeoTags& tags, std::string_view source, GeoPlace& place) {
  constexpr int kVerticalUnitsKey = 4099, kFoot = 9002, kSurveyFoot = 9003;
  const int unit = geoKey(tags, kVerticalUnitsKey);
  bool inFeet = unit == kFoot || unit == kSurveyFoot;
  if (!tags.gdalMetadata.empty()) {
    const XmlFile metadata(tags.gdalMetadata, formatted("{}: its GDAL metadata", source));
    for (const pugi::xml_node item : metadata.root().children("Item")) {
      if (item.attribute("sample").as_int(-1) != 0) continue;
      const std::string_view role = item.attribute("role").value();
      const std::string text = lowerCase(trimmed(item.child_value()));
      if (role == "unittype") inFeet = inFeet || text == "ft" || text == "feet" || text.ends_with("foot");
      if (role != "scale" && role != "offset") continue;
      const std::optional<double> number = parseNumber(text);
      if (!number) metadata.fail(item, formatted("the {} {} is not a number", role, inQuotes(text)));
      (role == "scale" ? place.scale : place.offset) = *number;
    }
  }
  if (!inFeet) return;
  place.scale *= kMetresPerFoot;
  place.offset *= kMetresPerFoot;
}

}  // namespace

float GeoPlace::valueOf(double sample) const {
  // The tag holds the value as text, which may be less exact than the samples.
  if (noData && (sample == *noData ||
                 (sample != std::floor(sample) && std::abs(sample - *noData) <= 1e-6 * std::abs(sample))))
    return world::kNoData;
  const double value = sample * scale + offset;
  constexpr double kBeyondAnyData = 1e20;
  return std::abs(value) < kBeyondAnyData ? static_cast<float>(value) : world::kNoData;
}

GeoPlace readGeoTags(const GeoTags& tags, std::int64_t width, std::int64_t height, std::string_view source) {
  GeoPlace place;
  readGeoExtent(tags, static_cast<double>(width), static_cast<double>(height), place);
  readGeoUnits(tags, source, place);
  const std::string noData = lowerCase(trimmed(tags.gdalNoData));
  if (noData.empty()) return place;
  const bool notFinite = noData.ends_with("nan") || noData.ends_with("inf");
  place.noData = notFinite ? std::optional<double>(world::kNoData) : parseNumber(noData);
  if (!place.noData) refuse("{}: its no-data value {} is not a number", source, inQuotes(noData));
  return place;
}

}  // namespace mapgen
