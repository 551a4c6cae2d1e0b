#include "world/6_tiles/climate/atmosphere.hpp"

#include <algorithm>
#include <utility>

#include "core/math.hpp"
#include "core/ranges.hpp"
#include "world/6_tiles/climate/physics.hpp"

// `sun` is 1 in the north's midsummer, 0 at an equinox and -1 in the south's midsummer.
namespace mapgen::world::climate {
namespace {

[[gnu::always_inline]] inline double byLatitude(const std::vector<double>& profile, double degrees) {
  const double position = clamp01(std::abs(degrees) / 90) * static_cast<double>(profile.size() - 1);
  const int index = std::min(floorToInt(position), static_cast<int>(profile.size()) - 2);
  return mix(profile[index], profile[index + 1], position - index);
}

/// 1 between two latitudes of either hemisphere, fading out over 16 degrees around each.
[[gnu::always_inline]] inline double belt(double from, double to, double degrees) {
  const auto ramp = [](double past) {
    const double share = clamp01(0.5 + past * (1.0 / 16));
    return share * share * (3 - 2 * share);
  };
  return ramp(std::min(std::abs(degrees) - from, to - std::abs(degrees)));
}
[[gnu::always_inline]] inline double beyondLatitude(double from, double degrees) {
  return belt(from, 180, degrees);
}

/// 1 in the north and -1 in the south, passing through 0 near the equator.
double hemisphere(double degrees) { return std::clamp(degrees * 0.1, -1.0, 1.0); }

/// What is known of a season before its moisture.
struct Sky {
  double sun;
  const Field& warmth;
  Field aboveSea;      ///< °C warmer than over open sea
  Field rainLatitude;  ///< the latitude whose rain each cell gets
  Flow monsoon;
  Flow wind;  ///< with the monsoon
};

class Atmosphere {
 public:
  Atmosphere(const Planet& planet, const ClimateSettings& settings)
      : planet_(planet),
        raster_(planet.raster),
        settings_(settings),
        yearlyCelsius_(
            transformed(planet.latitude,
                        [&](double degrees) { return byLatitude(settings.temperatureByLatitude, degrees); })),
        slope_(raster_.gradient(planet.heightKm)),
        barrier_(field([&](int cell) { return kWringing * settings.rainShadow * planet.heightKm[cell]; })) {
    runCurrents();
  }

  Seasons run() const {
    const double sun = settings_.seasons;
    std::array heat{airWarmth(sun), airWarmth(-sun)};
    const std::vector<Field> warmth = raster_.carry(heat);
    const Field equinox = field([&](int cell) { return (warmth[0][cell] + warmth[1][cell]) / 2; });
    const std::array skies{skyOf(sun, warmth[0], std::move(heat[0].wind)), skyOf(0, equinox, beltWinds(0)),
                           skyOf(-sun, warmth[1], std::move(heat[1].wind))};
    const std::vector<Field> moisture =
        raster_.carry(std::array{moistureIn(skies[0]), moistureIn(skies[1]), moistureIn(skies[2])});
    return {season(skies[0], moisture[0]), season(skies[1], moisture[1]), season(skies[2], moisture[2])};
  }

 private:
  template <class Value>
  Field field(Value valueAt) const {
    Field values(raster_.size());
    for (int cell = 0; cell < raster_.size(); ++cell) values[cell] = static_cast<float>(valueAt(cell));
    return values;
  }

  /// A quarter turn, the way that takes north to east.
  Vec2 eastOf(int cell, Vec2 north) const { return Vec2{-north.y, north.x} * planet_.spin[cell]; }

  /// How much land lies to the west (heading 1) or the east (-1), the nearest counting most.
  Transport landBehind(double heading) const {
    Flow along(raster_.size());
    for (int cell = 0; cell < raster_.size(); ++cell)
      along[cell] = eastOf(cell, planet_.north[cell]) * heading;
    return {std::move(along), Field(raster_.size(), static_cast<float>(1 / kGyreReach)), planet_.land, 0.1};
  }

  /// An ocean's gyres take warm water polewards along its western side, and cold water back along its
  /// eastern side. Nearer the poles they turn the other way. A narrow sea has none.
  void runCurrents() {
    const std::vector<Field> land = raster_.carry(std::array{landBehind(1), landBehind(-1)});
    const Field& west = land[0];
    const Field& east = land[1];
    eastCoast_ = field([&](int cell) { return west[cell] * (1 - east[cell]); });
    westCoast_ = field([&](int cell) { return east[cell] * (1 - west[cell]); });
    current_ = field([&](int cell) {
      const double degrees = planet_.latitude[cell];
      const double subtropical = kWarmCurrent * eastCoast_[cell] - kColdCurrent * westCoast_[cell];
      const double subpolar = kWarmDrift * westCoast_[cell] - kColdDrift * eastCoast_[cell];
      return settings_.currents * (belt(6, 38, degrees) * subtropical + belt(44, 78, degrees) * subpolar);
    });
  }

  /// Trade winds from the east that blow in towards the rain belt, westerlies, and weak polar winds.
  Flow beltWinds(double sun) const {
    Flow wind(raster_.size());
    for (int cell = 0; cell < raster_.size(); ++cell) {
      const double degrees = planet_.latitude[cell] - kWindShift * sun;
      const double trades = 1 - beyondLatitude(kWesterliesFrom, degrees);
      const double gales = std::max(0.0, 1 - kWinterGales * sun * hemisphere(degrees));
      const double eastward =
          (1 - trades) * gales * (1 - 0.8 * beyondLatitude(68, degrees)) - trades * kTradeSpeed;
      const Vec2 north = planet_.north[cell];
      wind[cell] = eastOf(cell, north) * eastward - north * (kTradeInflow * trades * hemisphere(degrees));
    }
    return wind;
  }

  /// How far into summer (1) or winter (-1) the sun takes a latitude; the equator has no seasons.
  double summerAt(int cell, double sun) const {
    const double share = std::clamp(planet_.latitude[cell] / 90.0, -1.0, 1.0);
    return sun * share * (1.5 - 0.5 * share * share);
  }

  /// Degrees above the latitude's yearly mean. The land heats and cools faster than the sea, and the wind
  /// carries the warmth of each over the other.
  Transport airWarmth(double sun) const {
    Transport heat{beltWinds(sun), Field(raster_.size()), Field(raster_.size()), kHeatMixing};
    for (int cell = 0; cell < raster_.size(); ++cell) {
      const double degrees = planet_.latitude[cell];
      const double summer = summerAt(cell, sun);
      const double ground =
          kLandWarmth * belt(8, 40, degrees) +
          (summer > 0 ? kLandSummer * summer * (2 - std::min(1.0, summer)) : kLandWinter * summer);
      const double open = kSeaSwing * summer + current_[cell];
      const double water = yearlyCelsius_[cell] + open;
      const double sea = mix(open, std::min(open, ground), kIceSwing * smoothStep(-2, -14, water));
      const double landPull = planet_.land[cell] * kLandPull;
      const double seaPull = (1 - planet_.land[cell]) * kSeaPull;
      heat.pull[cell] = static_cast<float>(landPull + seaPull);
      heat.target[cell] = static_cast<float>((landPull * ground + seaPull * sea) / (landPull + seaPull));
    }
    return heat;
  }

  /// The wind that a low adds: into it, and around it as the planet's turning bends the air.
  Flow monsoonWinds(const Field& low) const {
    Flow wind = raster_.gradient(low);
    for (int cell = 0; cell < raster_.size(); ++cell) {
      const double degrees = planet_.latitude[cell];
      const double strength = mix(1, kLowInWesterlies, beyondLatitude(kLowsFade, degrees));
      wind[cell] =
          (wind[cell] * kInflow + eastOf(cell, wind[cell]) * (kSwirl * hemisphere(degrees))) * strength;
    }
    return wind;
  }

  /// The sea fills the air. Land, climbs and the sinking air of the subtropics empty it.
  Transport moistureIn(const Sky& sky) const {
    constexpr float kBeyondTheEdge = 0.8F;
    Transport water{sky.wind,        Field(raster_.size()), Field(raster_.size()),
                    kMoistureMixing, kBeyondTheEdge,        &barrier_};
    for (int cell = 0; cell < raster_.size(); ++cell) {
      const double degrees = sky.rainLatitude[cell];
      const double landPull = planet_.land[cell] * kLandDrying / settings_.moistureReach;
      const double seaPull = (1 - planet_.land[cell]) * kEvaporation;
      const double sinking = kSinkingDrying * belt(15, 35, degrees) * 20 / settings_.moistureReach;
      const double recycled = kForestRecycling * (1 - beyondLatitude(13, degrees)) +
                              kCoolRecycling * beyondLatitude(50, planet_.latitude[cell]);
      const double sea = std::max(0.0, 1 + kColdSeaDrying * std::min(0.0F, current_[cell]));
      const double pull = landPull + seaPull + sinking;
      water.pull[cell] = static_cast<float>(pull);
      water.target[cell] = static_cast<float>((landPull * recycled + seaPull * sea) / pull);
    }
    return water;
  }

  /// The factor on the rain of a latitude, from all that lifts the air or presses it down.
  double ascent(int cell, const Sky& sky, double poleward) const {
    const double degrees = planet_.latitude[cell];
    const double summer = sky.sun * hemisphere(degrees);
    const double highs = kEastCoastBoost * eastCoast_[cell] - kWestCoastBoost * westCoast_[cell];
    // The highs over the oceans move polewards in summer, and leave their coasts to the storms in winter.
    const double seasonal =
        summer > 0 ? -kSummerDrought * summer * westCoast_[cell]
                   : -summer * (kWinterRains * westCoast_[cell] + kWinterStorms * eastCoast_[cell]);
    return boosted(belt(10, 42, sky.rainLatitude[cell]) * (kPolewardBoost * poleward + highs) +
                   belt(28, 47, degrees) * seasonal + kCurrentBoost * current_[cell] +
                   sky.aboveSea[cell] * (sky.aboveSea[cell] > 0 ? kSummerBoost : kWinterBoost) +
                   kSlopeBoost * settings_.rainShadow * dot(sky.wind[cell], slope_[cell]));
  }

  double rainAt(int cell, const Sky& sky, double moisture) const {
    const double degrees = planet_.latitude[cell];
    // The speed that the monsoon adds towards the pole.
    const double poleward = dot(sky.monsoon[cell], planet_.north[cell]) * hemisphere(degrees);
    const double summer = clamp01(0.5 + 0.5 * sky.sun * hemisphere(degrees));
    const double onshore = kMonsoonGain * poleward + kMonsoonShore * (eastCoast_[cell] - westCoast_[cell]);
    const double monsoon = settings_.monsoon * summer * belt(12, kMonsoonReach, degrees) *
                           std::clamp(onshore, 0.0, 2.0) * moisture;
    const double belts =
        byLatitude(settings_.rainfallByLatitude, sky.rainLatitude[cell]) * ascent(cell, sky, poleward);
    return settings_.rainfall * moisture * mix(1, square(moisture), kDryAir) * (belts + monsoon);
  }

  Sky skyOf(double sun, const Field& warmth, Flow wind) const {
    Field aboveSea = field([&](int cell) { return warmth[cell] - kSeaSwing * summerAt(cell, sun); });
    const auto heat = [&](int cell) {
      return aboveSea[cell] +
             kPlateauHeat * planet_.heightKm[cell] * sun * hemisphere(planet_.latitude[cell]);
    };
    const Field low = raster_.blurred(field(heat), kLowRadius);
    Flow monsoon = monsoonWinds(low);
    // The belts of rain follow the sun, and furthest over hot land.
    Field rainLatitude = field([&](int cell) {
      const double degrees = planet_.latitude[cell];
      const double tropical = kRainShift + kLowShift * std::max(0.0F, low[cell]);
      return degrees - sun * mix(tropical, kStormShift, beyondLatitude(32, degrees));
    });
    for (int cell = 0; cell < raster_.size(); ++cell) wind[cell] = wind[cell] + monsoon[cell];
    return {sun, warmth, std::move(aboveSea), std::move(rainLatitude), std::move(monsoon), std::move(wind)};
  }

  Season season(const Sky& sky, const Field& moisture) const {
    Field rain = field([&](int cell) { return rainAt(cell, sky, moisture[cell]); });
    Field temperature =
        field([&](int cell) { return yearlyCelsius_[cell] + settings_.warming + sky.warmth[cell]; });
    return {std::move(temperature), std::move(rain), sky.wind};
  }

  const Planet& planet_;
  const Raster& raster_;
  const ClimateSettings& settings_;
  std::vector<double> yearlyCelsius_;  ///< the mean of each cell's latitude
  Flow slope_;
  Field barrier_;
  Field eastCoast_;  ///< 1 with land all the way to the west and sea to the east
  Field westCoast_;
  Field current_;  ///< °C that the currents add to the sea
};

}  // namespace

Seasons simulateSeasons(const Planet& planet, const ClimateSettings& settings) {
  return Atmosphere(planet, settings).run();
}

}  // namespace mapgen::world::climate
