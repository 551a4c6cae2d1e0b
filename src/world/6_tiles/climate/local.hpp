#pragma once

#include <algorithm>

#include "world/6_tiles/climate/atmosphere.hpp"
#include "world/6_tiles/climate/physics.hpp"
#include "world/6_tiles/climate/year.hpp"

namespace mapgen::world::climate {

struct Place {
  Blend cells;
  double heightKm = 0;
  bool northern = true;

  const Season& summer(const Seasons& seasons) const { return northern ? seasons.july : seasons.january; }
  const Season& winter(const Seasons& seasons) const { return northern ? seasons.january : seasons.july; }
};

inline Year yearAt(const Seasons& seasons, const ClimateSettings& settings, const Place& place) {
  const Season& summer = place.summer(seasons);
  const Season& winter = place.winter(seasons);
  const double cooling = settings.lapseRate * place.heightKm;
  return {place.cells.of(summer.temperature) - cooling, place.cells.of(winter.temperature) - cooling,
          place.cells.of(summer.rain), place.cells.of(seasons.equinox.rain), place.cells.of(winter.rain)};
}

/// The slopes and shelters that are too fine for the raster. `heightKmAt(offset)` gives the ground nearby.
template <class HeightAt>
void addRelief(const Planet& planet, const Seasons& seasons, const ClimateSettings& settings,
               const Place& place, HeightAt heightKmAt, Year& year) {
  const double highland = kHighlandBoost * (place.heightKm - place.cells.of(planet.heightKm));
  const auto factor = [&](const Season& season) {
    const Vec2 wind = place.cells.of(season.wind);
    const double climb = place.heightKm - heightKmAt(wind * (-kUpwindDistance / std::max(0.5, length(wind))));
    return boosted(settings.rainShadow * (highland + climb * (climb > 0 ? kWindwardBoost : kLeeBoost)));
  };
  year.summerRain *= factor(place.summer(seasons));
  year.equinoxRain *= factor(seasons.equinox);
  year.winterRain *= factor(place.winter(seasons));
}

}  // namespace mapgen::world::climate
