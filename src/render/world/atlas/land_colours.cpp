#include "render/world/atlas/land_colours.hpp"

#include <algorithm>

#include "core/math.hpp"
#include "render/canvas/palette.hpp"

namespace mapgen::atlas {
namespace {

// Distances between colours, in steps of red, green and blue.
constexpr double kNaturalWithin = 40;
constexpr double kUnnaturalBeyond = 75;

/// How much of a tile's difference in climate from the rest of its terrain shows.
constexpr double kNaturalVariation = 0.55;
constexpr double kUnnaturalVariation = 0.12;
/// A peak's terrain is that of its summit, so its flanks take mostly the colour of their climate.
constexpr double kClimateOnPeaks = 0.7;

// High ground is browner, so that a plateau shows.
constexpr Colour kHighland = rgb(0xb49c78);
constexpr double kHighlandTint = 0.45;
constexpr double kLowestHighlandMetres = 500;
constexpr double kBarestHighlandMetres = 2600;
constexpr double kFrozenHighlandCelsius = -10;

constexpr float kFootMetres = 900;
constexpr float kCelsiusPerMetre = 0.005F;

/// The colours of land as it is seen from orbit.
Colour climateColour(float celsius, float rainfall) {
  // By wetness: the rainfall over what the warmth could evaporate.
  static const ColourScale kWarm{{{0.1, rgb(0xecd9a4)},
                                  {0.3, rgb(0xdcc283)},
                                  {0.55, rgb(0xb7b86a)},
                                  {0.9, rgb(0x92ad66)},
                                  {1.6, rgb(0x64955a)}}};
  static const ColourScale kCold{{{0.2, rgb(0xbdb49a)}, {0.8, rgb(0x9ba583)}, {1.6, rgb(0x7d9676)}}};
  constexpr double kEvaporationAtFreezingMm = 520;
  constexpr double kEvaporationMmPerDegree = 26;
  constexpr double kWarmCelsius = 11;
  constexpr double kColdCelsius = -3;
  constexpr double kFirstSnowCelsius = -7;
  constexpr double kAllSnowCelsius = -15;
  const double wetness =
      rainfall / (kEvaporationAtFreezingMm + kEvaporationMmPerDegree * std::max(celsius, 0.0F));
  const Colour bare =
      blend(kCold.at(wetness), kWarm.at(wetness), smoothStep(kColdCelsius, kWarmCelsius, celsius));
  return blend(bare, rgb(0xf1f4f6), smoothStep(kFirstSnowCelsius, kAllSnowCelsius, celsius));
}

std::uint8_t channelOf(double value) {
  return static_cast<std::uint8_t>(std::clamp(roundToInt(value), 0, 255));
}

}  // namespace

float unnaturalness(Colour colour, Colour natural) {
  const double distance = std::sqrt(square(colour.red - natural.red) + square(colour.green - natural.green) +
                                    square(colour.blue - natural.blue));
  return static_cast<float>(smoothStep(kNaturalWithin, kUnnaturalBeyond, distance));
}

LandColours::LandColours(const WorldFacts& facts) : facts_(facts) {
  struct Sum {
    double red = 0, green = 0, blue = 0, weight = 0;
  };
  // Peaks count only for a terrain that is found nowhere else.
  constexpr double kPeakWeight = 1e-3;
  std::vector<Sum> sums(facts.terrains().size());
  for (const TileId tile : facts.grid().tiles()) {
    if (!facts.isLand(tile)) continue;
    const bool peak = world::isPeak(facts.relief(tile));
    const Colour climate = climateColour(facts.celsius(tile), facts.rainfall(tile));
    const double weight = peak ? kPeakWeight : 1;
    Sum& sum = sums[facts.terrainIndex(tile)];
    sum = {sum.red + climate.red * weight, sum.green + climate.green * weight,
           sum.blue + climate.blue * weight, sum.weight + weight};
  }
  for (std::size_t index = 0; index < sums.size(); ++index) {
    const Sum& sum = sums[index];
    const double weight = std::max(sum.weight, kPeakWeight);
    const Colour mean{channelOf(sum.red / weight), channelOf(sum.green / weight),
                      channelOf(sum.blue / weight)};
    const Colour own = facts.terrains()[index].colour;
    looks_.push_back({own, mean, unnaturalness(own, mean)});
  }
}

float LandColours::groundCelsius(TileId tile) const {
  const float rise =
      world::isPeak(facts_.relief(tile)) ? std::max(facts_.metres(tile) - kFootMetres, 0.0F) : 0;
  return facts_.celsius(tile) + rise * kCelsiusPerMetre;
}

Colour LandColours::at(TileId tile) const {
  const TerrainLook& look = lookOf(tile);
  const Colour climate = climateColour(groundCelsius(tile), facts_.rainfall(tile));
  const double variation = mix(kNaturalVariation, kUnnaturalVariation, look.unnaturalness);
  const auto varied = [&](std::uint8_t Colour::* channel) {
    return channelOf(look.own.*channel + (climate.*channel - look.meanClimate.*channel) * variation);
  };
  const double bareness = smoothStep(kLowestHighlandMetres, kBarestHighlandMetres, facts_.metres(tile)) *
                          smoothStep(kFrozenHighlandCelsius, 0, groundCelsius(tile)) *
                          (1 - look.unnaturalness);
  const Colour colour = blend({varied(&Colour::red), varied(&Colour::green), varied(&Colour::blue)},
                              kHighland, bareness * kHighlandTint);
  return world::isPeak(facts_.relief(tile))
             ? blend(colour, climate, kClimateOnPeaks * (1 - look.unnaturalness))
             : colour;
}

}  // namespace mapgen::atlas
