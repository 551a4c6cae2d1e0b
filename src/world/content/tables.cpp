#include "world/content/tables.hpp"

#include <algorithm>

#include "core/math.hpp"
#include "mapgen/map/map.hpp"

namespace mapgen::world {
namespace {

/// From the ground up.
template <class Visit>
void forEachType(const Tables& tables, const Tile& tile, Visit visit) {
  visit(tables[tile.terrain]);
  visit(tables[tile.relief]);
  if (tile.feature.valid()) visit(tables[tile.feature]);
  if (tile.resource.valid()) visit(tables[tile.resource]);
}

}  // namespace

TerrainId Tables::firstLandFor(const FeatureType& feature) const {
  for (const TerrainId id : terrainIds()) {
    if (!(*this)[id].water && feature.habitat.terrains.allows(id.index())) return id;
  }
  return {};
}

bool Tables::isPassable(const Tile& tile) const {
  bool passable = !tile.blocked;
  forEachType(*this, tile, [&](const TileType& type) { passable = passable && type.passable; });
  return passable;
}

bool Tables::isSailable(const Tile& tile) const {
  return isWater(tile) && (!tile.feature.valid() || (*this)[tile.feature].passable);
}

bool Tables::canHold(const Tile& tile, ResourceId resource) const {
  const Habitat& habitat = (*this)[resource].habitat;
  return habitat.suits(tile) && (!habitat.reliefs.names.empty() || isPassable(tile) || isSailable(tile));
}

int Tables::yieldOf(const Tile& tile, int yield) const {
  if (tile.blocked) return 0;
  double total = 0;
  forEachType(*this, tile,
              [&](const TileType& type) { total = type.yields[yield] + (type.replacesYields ? 0 : total); });
  if (tile.onRiver()) total += riverYields[yield];
  return std::max(static_cast<int>(total), 0);
}

double Tables::weightOf(const TileType& type) const {
  double weight = 0;
  for (int yield = 0; yield < yieldCount(); ++yield) weight += type.yields[yield] * yields[yield].weight;
  return weight + type.bonusWeight;
}

std::int32_t Tables::scaledWeightOf(const Tile& tile) const {
  if (tile.blocked) return 0;
  double weight = 0;
  for (int yield = 0; yield < yieldCount(); ++yield) weight += yieldOf(tile, yield) * yields[yield].weight;
  forEachType(*this, tile, [&](const TileType& type) { weight += type.bonusWeight; });
  constexpr double kHeaviest = 1e5;
  return roundToInt(std::min(weight, kHeaviest) * powerOfTen(kWeightDecimals));
}

}  // namespace mapgen::world
