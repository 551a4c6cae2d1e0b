#pragma once

#include <cmath>

#include "world/6_tiles/climate/raster.hpp"
#include "world/6_tiles/climate/settings.hpp"

namespace mapgen::world::climate {

/// A map's land, heights and latitudes on the climate's raster.
struct Planet {
  Raster raster;
  Field land;  ///< the share of each cell
  Field heightKm;
  Field latitude;  ///< degrees north
  Flow north;      ///< of length 1
  Field spin;      ///< 1 where east is to the right of north, and -1 where the map is seen in a mirror
};

struct Season {
  Field temperature;  ///< °C at sea level
  Field rain;         ///< the millimetres that a whole year like it would bring
  Flow wind;
};

struct Seasons {
  Season july;  ///< midsummer in the north
  Season equinox;
  Season january;
};

Seasons simulateSeasons(const Planet& planet, const ClimateSettings& settings);

/// The factor for a boost of the rain: 1 at 0, and the inverse for its opposite.
inline double boosted(double boost) { return boost + std::sqrt(1 + boost * boost); }

}  // namespace mapgen::world::climate
