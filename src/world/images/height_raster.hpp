#pragma once

#include <cmath>
#include <limits>
#include <vector>

namespace mapgen::world {

inline constexpr float kNoData = std::numeric_limits<float>::quiet_NaN();

/// A heightmap's values, in rows from the top.
struct HeightRaster {
  int width = 0;
  int height = 0;
  std::vector<float> values;  ///< kNoData where there is none

  static bool isKnown(float value) { return !std::isnan(value); }
};

/// Surveys have gaps, mostly on steep ground, and also mark the sea as "no data". This fills the gaps that
/// lie in high ground from their rims, and leaves the others to become sea. The values are in metres.
void fillGapsInLand(HeightRaster& raster);

}  // namespace mapgen::world
