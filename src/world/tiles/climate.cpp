#include "core/math.hpp"
#include "geometry/field.hpp"
#include "geometry/latitude.hpp"
#include "world/tiles/tiles.hpp"

namespace mapgen::world {
namespace {

double byLatitude(const std::vector<double>& profile, double degrees) {
  const double position = clamp01(degrees / 90) * static_cast<double>(profile.size() - 1);
  const int index = std::min(floorToInt(position), static_cast<int>(profile.size()) - 2);
  return mix(profile[index], profile[index + 1], position - index);
}

/// Air as it crosses a tile.
struct Air {
  float moisture = 1;  ///< 1 straight off the sea
  float height = 0;    ///< of the ground that it has just left, in metres
};

struct Wind {
  PerTile<float> moisture;
  PerTile<float> lift;  ///< kilometres that the air rose to get here
};

/// Blows across the map from west to east (+1) or back (-1). Each tile mixes the air of its three upwind
/// neighbours, so that a shadow spreads as it goes and leaves no stripe along the row.
Wind blow(const TileScene& scene, const PerTile<Tile>& tiles, const PerTile<float>& latitude, int heading) {
  const Grid& grid = scene.grid();
  const ClimateSettings& climate = scene.settings.climate;
  const double scale = scene.frame.scale;
  const auto drying = static_cast<float>(1 - portableExp(-1 / (climate.moistureReach * scale)));
  const auto wetting = static_cast<float>(1 - portableExp(-1 / (2.5 * scale)));
  const auto wringing = static_cast<float>(0.25 * climate.rainShadow);
  const std::array<int, 3> upwind = heading > 0 ? std::array{3, 2, 4} : std::array{0, 1, 5};
  PerTile<Air> air(grid.tileCount());
  Wind wind{PerTile<float>(grid.tileCount()), PerTile<float>(grid.tileCount())};
  const auto cross = [&](TileId tile) {
    Air arriving{0, 0};
    for (const int direction : upwind) {
      const TileId from = grid.step(tile, direction);
      const Air source =
          from.valid() ? air[from] : Air{0.8F, static_cast<float>(std::max(0, tiles[tile].elevationMetres))};
      arriving = {arriving.moisture + source.moisture / 3, arriving.height + source.height / 3};
    }
    const auto height = static_cast<float>(std::max(0, tiles[tile].elevationMetres));
    const float lift = std::max(0.0F, height - arriving.height) / 1000;
    wind.moisture[tile] = arriving.moisture;
    wind.lift[tile] = lift;
    // Rainforest gives most of its rain back to the air.
    const float loss = drying * std::min(1.0F, 0.3F + latitude[tile] / 25);
    air[tile] = {scene.hexes[tile].surface == Surface::land
                     ? arriving.moisture * (1 - loss) / (1 + wringing * lift * (0.5F + lift))
                     : arriving.moisture + (1 - arriving.moisture) * wetting,
                 height};
  };
  // Around a wrap, a running start brings the air to the first column as it would really arrive.
  const int runUp = grid.wrapsX() ? grid.width() / 2 : 0;
  for (int column = -runUp; column < grid.width(); ++column) {
    const int x = floorMod(heading > 0 ? column : -1 - column, grid.width());
    for (const int firstRow : {heading > 0 ? 0 : 1, heading > 0 ? 1 : 0}) {
      for (int y = firstRow; y < grid.height(); y += 2) cross(TileId(y * grid.width() + x));
    }
  }
  return wind;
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
  const Wind westerly = blow(scene, tiles, latitude, 1);
  const Wind easterly = blow(scene, tiles, latitude, -1);

  PerTile<float> rain(grid.tileCount());
  PerTile<float> warmth(grid.tileCount());
  for (const TileId tile : grid.tiles()) {
    const double degrees = latitude[tile];
    const double fromWest = westerlyShare(degrees);
    const auto carried = [&](const Wind& wind) {
      return wind.moisture[tile] * (1 + climate.rainShadow * std::min(wind.lift[tile], 1.0F));
    };
    const double subtropics = smoothStep(5, 16, degrees) * smoothStep(46, 32, degrees);
    double millimetres = byLatitude(climate.rainfallByLatitude, degrees) *
                             mix(carried(easterly), carried(westerly), fromWest) +
                         climate.monsoon * subtropics * smoothStep(0.8, 1.03, easterly.moisture[tile]) *
                             smoothStep(1.1, 0.6, westerly.moisture[tile]);
    const bool land = scene.hexes[tile].surface == Surface::land;
    if (land) millimetres *= std::max(0.35, 1 + 0.75 * noiseAt(showers, grid, frame.symmetry, tile));
    rain[tile] = static_cast<float>(millimetres * climate.rainfall);
    // Far from the sea, the tropics are hotter and high latitudes colder.
    const double continental = land ? 1 - mix(easterly.moisture[tile], westerly.moisture[tile], fromWest) : 0;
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
