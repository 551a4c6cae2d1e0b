#include "core/math.hpp"
#include "geometry/field.hpp"
#include "geometry/latitude.hpp"
#include "world/tiles/tiles.hpp"
#include "world/tiles/wind.hpp"

namespace mapgen::world {
namespace {

double byLatitude(const std::vector<double>& profile, double degrees) {
  const double position = clamp01(degrees / 90) * static_cast<double>(profile.size() - 1);
  const int index = std::min(floorToInt(position), static_cast<int>(profile.size()) - 2);
  return mix(profile[index], profile[index + 1], position - index);
}

/// The share of the wind that comes from the west: trades below 30 degrees, westerlies to 65, then polar
/// winds.
double westerlyShare(double degrees) {
  return 0.15 + 0.7 * smoothStep(24, 38, degrees) - 0.4 * smoothStep(60, 72, degrees);
}

}  // namespace

void simulateClimate(const TileScene& scene, Stream stream, PerTile<Tile>& tiles) {
  const Grid& grid = scene.grid();
  const Frame& frame = scene.frame;
  const ClimateSettings& climate = scene.settings.climate;
  // The belts meander, as the jet streams do.
  const Noise meander =
      noiseOver(frame.space, stream.named("belts"), 18 * frame.scale, std::min(4 * frame.scale, 8.0));
  const Noise showers = noiseOver(frame.space, stream.named("showers"), 13 * frame.scale, 3, 0.55);
  PerTile<float> latitude(grid.tileCount());
  for (const TileId tile : grid.tiles()) {
    const double degrees = latitudeAt(frame.space, frame.symmetry, grid.centre(tile));
    latitude[tile] =
        static_cast<float>(std::abs(std::abs(degrees) + 8 * noiseAt(meander, grid, frame.symmetry, tile)));
  }
  const Winds winds(scene, tiles, latitude);

  PerTile<float> rain(grid.tileCount());
  PerTile<float> warmth(grid.tileCount());
  for (const TileId tile : grid.tiles()) {
    const double degrees = latitude[tile];
    const double fromWest = westerlyShare(degrees);
    const Arrival westerly = winds.westerly(grid.coord(tile));
    const Arrival easterly = winds.easterly(grid.coord(tile));
    const auto carried = [&](Arrival wind) {
      return wind.moisture * (1 + climate.rainShadow * std::min(wind.lift, 1.0F));
    };
    const double subtropics = smoothStep(5, 16, degrees) * smoothStep(46, 32, degrees);
    double millimetres = byLatitude(climate.rainfallByLatitude, degrees) *
                             mix(carried(easterly), carried(westerly), fromWest) +
                         climate.monsoon * subtropics * smoothStep(0.8, 1.03, easterly.moisture) *
                             smoothStep(1.1, 0.6, westerly.moisture);
    const bool land = scene.hexes[tile].surface == Surface::land;
    if (land) millimetres *= std::max(0.35, 1 + 0.75 * noiseAt(showers, grid, frame.symmetry, tile));
    rain[tile] = static_cast<float>(millimetres * climate.rainfall);
    // Far from the sea, the tropics are hotter and high latitudes colder.
    const double continental = land ? 1 - mix(easterly.moisture, westerly.moisture, fromWest) : 0;
    warmth[tile] = static_cast<float>(byLatitude(climate.temperatureByLatitude, degrees) + climate.warming +
                                      continental * (3 - 13 * smoothStep(35, 65, degrees)));
  }
  frame.symmetry.blend(rain);
  frame.symmetry.blend(warmth);
  for (const TileId tile : grid.tiles()) {
    const double cooling = climate.lapseRate * std::max(0, tiles[tile].elevationMetres) / 1000;
    tiles[tile].temperatureTenths = roundToInt(10 * std::clamp(warmth[tile] - cooling, -100.0, 100.0));
    tiles[tile].rainfallMm = std::min(roundToInt(rain[tile]), 100000);
  }
}

}  // namespace mapgen::world
