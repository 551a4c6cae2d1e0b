#include <algorithm>
#include <cmath>

#include "core/math.hpp"
#include "endless/country/country.hpp"

namespace mapgen::endless {
namespace {

constexpr int kWidestPitch = 16;
/// The wavelengths in the preset suit regions of about these sizes, in tiles.
constexpr double kUsualSeas = 165, kUsualRegions = 60;

/// Makes a field's features smaller, and drops the octaves that would become finer than before.
void shrink(FieldSettings& field, double factor) {
  field.wavelength = std::max(2.0, field.wavelength * factor);
  for (; factor < 0.75 && field.octaves > 2; factor *= 2) --field.octaves;
}

void scaleToSample(BaseSettings& base, int sampleArea, bool hasRoads) {
  const double regions = std::clamp(0.8 * std::sqrt(static_cast<double>(sampleArea)), 24.0, kUsualRegions);
  shrink(base.moisture, regions / kUsualRegions);
  // Towns need more dry land in one piece.
  const double factor = (hasRoads ? 2 : 1) * regions / kUsualSeas;
  shrink(base.height, factor);
  base.home = hasRoads ? roundToInt(base.home * factor) : 0;
  base.rivers.shortest = std::max(16, roundToInt(base.rivers.shortest * factor));
}

void scaleToRoads(BaseSettings& base, const Country& country) {
  RoadSettings& roads = base.roads;
  roads.verge =
      std::max(country.vergeOf(Role::road, country.road), country.vergeOf(Role::wall, country.wall));
  roads.bank = std::max(roads.verge, country.vergeOf(Role::bridge, country.bridge)) +
               std::max(1, country.vergeOf(Role::water, country.river));
  roads.bridges = country.bridge != Laying::none;
  int largest = 1;
  for (const Building& building : country.buildings)
    largest = std::max({largest, building.tiles.area.width, building.tiles.area.height});
  // A wall runs halfway between two roads, and needs ground between itself and each.
  const int forWalls = country.wall == Laying::none ? 0 : 4 * roads.verge + 2;
  const int usual = roads.pitch;
  roads.pitch = std::clamp(std::max(2 * roads.verge + largest + 2, forWalls), usual, kWidestPitch);
  const double factor = std::max(1.0, 0.7 * roads.pitch / usual);
  base.towns.spacing = roundToInt(base.towns.spacing * factor);
  base.towns.radius = {base.towns.radius.low * factor, base.towns.radius.high * factor};
  for (SiteSettings& site : base.sites)
    site.distance = {site.distance.low * factor, site.distance.high * factor};
  for (TownKind& kind : base.towns.kinds) kind.walled = kind.walled && country.wall != Laying::none;
  base.buildings = country.buildings;
}

}  // namespace

BaseSettings baseFor(const Country& country, const Tileset& tileset, BaseSettings base) {
  const bool hasRoads = country.road != Laying::none;
  if (country.river == Laying::none) base.rivers.chance = 0;
  if (country.river == Laying::sides) base.rivers.width = {1, 1};
  if (tileset.sampleArea > 0) scaleToSample(base, tileset.sampleArea, hasRoads);
  if (!country.roles[Role::water]) {
    // With no water to keep out of, towns and roads may lie on low land too, and the start needs no
    // levelling.
    base.towns.height.low = base.roads.height.low = -1;
    base.home = 0;
  }
  if (hasRoads) {
    scaleToRoads(base, country);
  } else {
    base.sites.clear();
    base.towns.chance = 0;
  }
  return base;
}

}  // namespace mapgen::endless
