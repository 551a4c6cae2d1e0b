#include <algorithm>

#include "core/math.hpp"
#include "geometry/field.hpp"
#include "geometry/paths.hpp"
#include "world/6_tiles/climate/local.hpp"
#include "world/6_tiles/climate/planet.hpp"
#include "world/6_tiles/laid_out.hpp"
#include "world/6_tiles/tiles.hpp"
#include "world/content/koppen.hpp"

namespace mapgen::world {
namespace {

/// The dry belts are not whole rings, but chains of highs with rain between them. This noise is stretched
/// from north to south, so that it cuts across a belt.
class Highs {
 public:
  Highs(const Frame& frame, double strength, Stream stream)
      : strength_(strength),
        noise_(stream, {kWavelength * frame.scale, 2, 0.45, frame.space.wrapsX ? frame.space.extent.x : 0,
                        frame.space.wrapsY ? frame.space.extent.y / kStretch : 0}) {}

  double rainFactor(Vec2 at, double degrees, double rainMm) const {
    const double inBelt = smoothStep(4, 16, std::abs(degrees)) * smoothStep(52, 38, std::abs(degrees));
    const double gap = std::clamp(kSharpness * noise_.at(at.x, at.y / kStretch), -1.0, 1.0);
    // A coast that the monsoon soaks stays much as it is.
    const double dryness = smoothStep(kSoakedMm, kDryMm, rainMm);
    return climate::boosted(strength_ * inBelt * dryness * gap * (gap > 0 ? kBoostInGaps : kBoostInHighs));
  }

 private:
  static constexpr double kWavelength = 10;  ///< in tiles of a standard map
  static constexpr double kStretch = 2;
  static constexpr double kSharpness = 2.6;
  static constexpr double kDryMm = 250;
  static constexpr double kSoakedMm = 1700;
  static constexpr double kBoostInGaps = 1.8;
  static constexpr double kBoostInHighs = 1.2;

  double strength_;
  Noise noise_;
};

/// For a crowd, patches of mild climate break up every desert, jungle and tundra. They lie closer together
/// than the starts will.
class MildPatches {
 public:
  MildPatches(const Frame& frame, Stream stream)
      : strength_(frame.crowding),
        noise_(noiseOver(frame.space, stream, kWavelength * frame.localScale, 3, 0.4)) {}

  void temper(Vec2 at, double rainfall, climate::Year& year) const {
    if (strength_ == 0) return;
    // The more players, the more of the land the patches cover.
    const double edge = mix(0.3, -0.12, strength_);
    const double mildness = smoothStep(edge, edge + 0.25, noise_.at(at.x, at.y));
    const double rain = std::max(year.rain(), 1.0);
    const double mildRain = std::clamp(rain, kMildMm.low * rainfall, kMildMm.high * rainfall);
    year.scaleRain(mix(1, mildRain / rain, mildness));
    year.warm(mildness * std::clamp(kMildCelsius - year.meanCelsius(), 0.0, kMostWarming));
  }

 private:
  static constexpr double kWavelength = 7;  ///< in tiles, where a player has the usual share
  static constexpr Interval kMildMm{650, 1100};
  static constexpr double kMildCelsius = 6;
  static constexpr double kMostWarming = 5;

  double strength_;
  Noise noise_;
};

/// Samples the simulated seasons at each tile, and adds noise so that worlds differ.
class Weather {
 public:
  Weather(const TileScene& scene, const PerTile<Tile>& tiles, HeightSource heights, Stream stream)
      : scene_(scene),
        frame_(scene.frame),
        settings_(scene.settings.climate),
        heightKm_(heightsOf(tiles)),
        planet_(climate::planetOf(frame_, scene.hexes, heightKm_, settings_.variety, stream.named("belts"))),
        seasons_(climate::simulateSeasons(planet_, settings_)),
        // A heightmap may show a real place, whose deserts should not be moved by chance.
        highs_(frame_, heights == HeightSource::heightmap ? 0 : settings_.variety, stream.named("highs")),
        mild_(frame_, stream.named("mild")),
        showers_(noiseOver(frame_.space, stream.named("showers"), 9 * frame_.scale, 2.5, 0.62)),
        frosts_(noiseOver(frame_.space, stream.named("frosts"), 6 * frame_.scale, 1.5, 0.7)) {}

  /// The mean of a tile and its symmetric copies, so that no seam shows between them.
  climate::Year yearOf(TileId tile) const {
    const Orbit<TileId> orbit = frame_.symmetry.orbit(tile);
    climate::Year mean;
    for (const TileId image : orbit) mean.add(yearAt(image), 1.0 / orbit.size());
    return mean;
  }

 private:
  static constexpr double kShowerBoost = 0.45;
  static constexpr double kFrostCelsius = 6;  ///< frays the edge of the ice

  static PerTile<float> heightsOf(const PerTile<Tile>& tiles) {
    return tabulate(tiles.ids(), [&](TileId tile) {
      return static_cast<float>(std::max(0, tiles[tile].elevationMetres)) / 1000;
    });
  }

  climate::Year yearAt(TileId tile) const {
    const Vec2 at = frame_.grid.centre(tile);
    const climate::Blend cells =
        planet_.raster.around({at.x / frame_.space.extent.x, at.y / frame_.space.extent.y});
    const double degrees = cells.of(planet_.latitude);
    const climate::Place place{cells, heightKm_[tile], degrees >= 0};
    climate::Year year = climate::yearAt(seasons_, settings_, place);
    if (!scene_.isSea(tile)) {
      const auto heightKmAt = [&](Vec2 offset) {
        return heightKm_[climate::nearestTile(frame_, at + offset * frame_.scale)];
      };
      climate::addRelief(planet_, seasons_, settings_, place, heightKmAt, year);
      year.scaleRain(climate::boosted(settings_.variety * kShowerBoost * showers_.at(at.x, at.y)));
      year.scaleRain(highs_.rainFactor(at, degrees, year.rain() / std::max(settings_.rainfall, 0.01)));
      mild_.temper(at, settings_.rainfall, year);
    }
    if (const double polar = smoothStep(58, 76, std::abs(degrees)); polar > 0)
      year.warm(settings_.variety * polar * kFrostCelsius * frosts_.at(at.x, at.y));
    return year;
  }

  const TileScene& scene_;
  const Frame& frame_;
  const ClimateSettings& settings_;
  PerTile<float> heightKm_;
  climate::Planet planet_;
  climate::Seasons seasons_;
  Highs highs_;
  MildPatches mild_;
  Noise showers_;
  Noise frosts_;
};

}  // namespace

void simulateClimate(const TileScene& scene, HeightSource heights, Stream stream, PerTile<Tile>& tiles) {
  const Weather weather(scene, tiles, heights, stream);
  for (const TileId tile : scene.grid().tiles()) {
    if (!scene.symmetry().leads(tile)) continue;
    climate::Year year = weather.yearOf(tile);
    if (scene.laid != nullptr) scene.laid->steerClimate(tile, tiles[tile], year);
    const bool water = scene.tables().isWater(tiles[tile]);
    const std::int8_t koppen = water ? std::int8_t{-1} : koppenIndex(climate::classify(year));
    scene.changeOrbit(tiles, tile, [&](Tile& image) {
      image.temperatureTenths = roundToInt(10 * std::clamp(year.meanCelsius(), -100.0, 100.0));
      image.rainfallMm = roundToInt(std::min(year.rain(), 100000.0));
      image.climate = koppen;
    });
  }
}

}  // namespace mapgen::world
