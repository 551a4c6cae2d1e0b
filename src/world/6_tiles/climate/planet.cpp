#include "world/6_tiles/climate/planet.hpp"

#include <algorithm>
#include <cmath>

#include "core/math.hpp"
#include "geometry/field.hpp"
#include "geometry/latitude.hpp"

namespace mapgen::world::climate {
namespace {

constexpr double kCellSize = 1.15;       ///< in tiles of a standard map
constexpr double kMostCells = 6000;      ///< beyond the central figure of a symmetry, a map may be far larger
constexpr double kNarrowestCell = 0.45;  ///< near a pole, of its width at the equator
constexpr double kMeanderDegrees = 7.5;
constexpr double kVortexDegrees = 14;  ///< the cold air over a pole reaches out in lobes
constexpr double kPoleDegrees = 4;     ///< by which it reaches further on one world than on the next

Raster rasterOver(const Frame& frame) {
  const Space& space = frame.space;
  const double cell = std::max(kCellSize * frame.scale, std::sqrt(space.area() / kMostCells));
  Raster raster{std::max(2, roundToInt(space.extent.x / cell)),
                std::max(2, roundToInt(space.extent.y / cell)), space.wrapsX};
  raster.cellHeight = space.extent.y / raster.rows / frame.scale;
  const auto girth = [](double degrees) { return std::max(kNarrowestCell, cosTurns(degrees / 360)); };
  const double widest = girth(std::clamp(0.0, space.south, space.north));
  for (int row = 0; row < raster.rows; ++row) {
    const double degrees = latitudeAt(space, frame.symmetry, {0, (row + 0.5) / raster.rows * space.extent.y});
    raster.cellWidth.push_back(space.extent.x / raster.columns / frame.scale *
                               (frame.symmetry.radial() ? 1 : girth(degrees) / widest));
  }
  return raster;
}

/// The latitude whose weather a place gets.
class Belts {
 public:
  Belts(const Frame& frame, double variety, Stream stream)
      : frame_(frame),
        meander_(noiseOver(frame.space, stream.named("meander"), 14 * frame.scale, 5 * frame.scale)),
        vortex_(noiseOver(frame.space, stream.named("vortex"), 17 * frame.scale, 4 * frame.scale)),
        southPole_(2 * stream.named("south").unit() - 1),
        northPole_(2 * stream.named("north").unit() - 1),
        sway_(variety * std::sqrt((frame.space.north - frame.space.south) / 180)) {}

  double at(Vec2 position) const {
    const double degrees = latitudeAt(frame_.space, frame_.symmetry, position);
    double shift = kMeanderDegrees * meander_.at(position.x, position.y);
    if (const double polar = smoothStep(56, 76, std::abs(degrees)); polar > 0) {
      const double pole = degrees > 0 ? northPole_ : southPole_;
      shift = mix(shift, kPoleDegrees * pole + kVortexDegrees * vortex_.at(position.x, position.y), polar);
    }
    return std::clamp(degrees + sway_ * shift, -90.0, 90.0);
  }

 private:
  const Frame& frame_;
  Noise meander_;
  Noise vortex_;
  double southPole_;  ///< -1 to 1
  double northPole_;
  double sway_;
};

Vec2 northAt(const Frame& frame, Vec2 position) {
  const auto degrees = [&](Vec2 step) { return latitudeAt(frame.space, frame.symmetry, position + step); };
  const double step = 0.1 * frame.scale;
  const Vec2 rise{degrees({step, 0}) - degrees({-step, 0}), degrees({0, step}) - degrees({0, -step})};
  return length(rise) > 0 ? rise * (1 / length(rise)) : Vec2{0, -1};
}

/// A mirror and half a turn both swap east and west, so the winds of the second half blow the other way.
/// Otherwise each coast would be the mean of a wet one and a dry one.
double spinAt(const Frame& frame, Vec2 position, Vec2 north) {
  if (frame.symmetry.radial()) return 1;
  const Vec2 from = position - frame.symmetry.centre();
  const SymmetryKind kind = frame.symmetry.kind();
  const double side = kind == SymmetryKind::mirror    ? -from.x
                      : kind == SymmetryKind::rotate2 ? -from.y
                                                      : frame.scale;
  return std::clamp(side / frame.scale, -1.0, 1.0) * (north.y > 0 ? -1 : 1);
}

}  // namespace

TileId nearestTile(const Frame& frame, Vec2 position) {
  if (const TileId tile = frame.grid.tileAt(position); tile.valid()) return tile;
  const Grid& grid = frame.grid;
  const Vec2 inside = frame.space.wrapped(position);
  return grid.at({std::clamp(floorToInt(inside.x / grid.columnWidth()), 0, grid.width() - 1),
                  std::clamp(floorToInt(inside.y / grid.rowHeight()), 0, grid.height() - 1)});
}

Planet planetOf(const Frame& frame, const PerTile<Hex>& hexes, const PerTile<float>& heightKm, double variety,
                Stream stream) {
  Planet planet{rasterOver(frame)};
  const Raster& raster = planet.raster;
  const Space& space = frame.space;
  const Vec2 cell{space.extent.x / raster.columns, space.extent.y / raster.rows};
  const int samples = std::clamp(roundToInt(cell.x), 2, 5);
  const Belts belts(frame, variety, stream);
  for (int row = 0; row < raster.rows; ++row) {
    for (int column = 0; column < raster.columns; ++column) {
      const auto within = [&](double x, double y) { return Vec2{(column + x) * cell.x, (row + y) * cell.y}; };
      float land = 0;
      float height = 0;
      for (int down = 0; down < samples; ++down) {
        for (int across = 0; across < samples; ++across) {
          const TileId tile = nearestTile(frame, within((across + 0.5) / samples, (down + 0.5) / samples));
          land += hexes[tile].surface == Surface::land ? 1 : 0;
          height += heightKm[tile];
        }
      }
      const Vec2 centre = within(0.5, 0.5);
      planet.land.push_back(land / static_cast<float>(samples * samples));
      planet.heightKm.push_back(height / static_cast<float>(samples * samples));
      planet.latitude.push_back(static_cast<float>(belts.at(centre)));
      // Unless latitudes are rings, north is the same all along a row.
      planet.north.push_back(column > 0 && !frame.symmetry.radial() ? planet.north.back()
                                                                    : northAt(frame, centre));
      planet.spin.push_back(static_cast<float>(spinAt(frame, centre, planet.north.back())));
    }
  }
  return planet;
}

}  // namespace mapgen::world::climate
