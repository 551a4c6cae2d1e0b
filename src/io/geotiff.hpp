#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "preset/fields.hpp"

namespace mapgen {

/// The tags that GeoTIFF and GDAL add to a TIFF. Each is empty if the file lacks it.
struct GeoTags {
  std::vector<double> pixelScale;
  std::vector<double> tiePoints;
  std::vector<double> transformation;
  std::vector<std::uint16_t> keys;
  std::string gdalMetadata;
  std::string gdalNoData;
};

/// What those tags say about the ground that a raster shows.
struct GeoPlace {
  bool isLocated = false;
  bool southIsUp = false;
  double pixelAspect = 1;             ///< a pixel's width over its height, on the ground
  std::optional<Interval> latitudes;  ///< only of a raster in degrees
  std::optional<double> noData;
  double scale = 1;  ///< metres = sample * scale + offset
  double offset = 0;

  /// In metres, or NaN for "no data".
  float valueOf(double sample) const;
};

/// Throws InputError for a damaged no-data value, scale or offset, since the heights would be wrong.
GeoPlace readGeoTags(const GeoTags& tags, std::int64_t width, std::int64_t height, std::string_view source);

}  // namespace mapgen
