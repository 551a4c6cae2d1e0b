#include "endless/base/lots.hpp"

#include <algorithm>
#include <utility>

#include "core/ranges.hpp"
#include "mapgen/core/id.hpp"

namespace mapgen::endless {
namespace {

/// Streets have houses where the settlement is above this, in thousandths.
constexpr int kLeastSettlement = 440;

/// Buildings keep out of the land that is fitted around a stamp.
constexpr int kStampDistance = 17;

Area areaOf(const Lot& lot) {
  return {lot.corner.x, lot.corner.y, lot.building->tiles.area.width, lot.building->tiles.area.height};
}

/// The lot on one side of a street's tile, with the middle of its front `setback` tiles away.
Lot lotBeside(Point street, int side, int setback, const Building& building) {
  const Area& size = building.tiles.area;
  Point corner{street.x - size.width / 2, street.y - size.height / 2};
  if (side == kEast) corner.x = street.x + setback;
  if (side == kSouth) corner.y = street.y + setback;
  if (side == kWest) corner.x = street.x - setback - size.width + 1;
  if (side == kNorth) corner.y = street.y - setback - size.height + 1;
  return {corner, &building};
}

/// Marks the tiles that no building may cover.
Patch<Flag> takenLand(const BasePatch& ground, const BaseSettings& settings, const Landform& land) {
  Patch<Flag> taken(ground.area, 1);
  const int verge = settings.roads.verge;
  const int lowest = toThousandths(settings.roads.height.low);
  // What lies beyond the patch is not known, so its rim stays taken.
  taken.fill(ground.area.grown(-1 - std::max(verge, settings.roads.bank)), 0);
  const auto take = [&](Point at, int margin) { taken.fill(Area::around(at, margin), 1); };
  ground.area.forEach([&](Point at) {
    const BaseCell& cell = ground[at];
    if (cell.roads != 0) take(at, verge);
    if (cell.walls != 0) take(at, verge + 1);
    if (cell.river != 0) take(at, settings.roads.bank + 1);
    if (cell.footing == Footing::kept || cell.height < lowest || land.isNearStamp(at, kStampDistance))
      taken[at] = 1;
  });
  return taken;
}

std::vector<Point> streetTiles(const Town& town, const BasePatch& ground) {
  std::vector<Point> tiles = ground.area.pointsWhere(
      [&](Point at) { return ground[at].roads != 0 && ground[at].settlement >= kLeastSettlement; });
  const auto rank = [&](Point at) { return std::pair(stepsBetween(at, town.centre()), at); };
  std::ranges::sort(tiles, {}, rank);
  return tiles;
}

}  // namespace

Area landForLots(const Town& town, const BaseSettings& settings) {
  return Area::around(town.centre(), static_cast<int>(1.4 * town.radius) + 3 * settings.roads.pitch);
}

Lots planLots(const Town& town, const BasePatch& ground, const BaseSettings& settings, const Landform& land,
              Stream stream) {
  Patch<Flag> taken = takenLand(ground, settings, land);
  const std::vector<Point> streets = streetTiles(town, ground);
  std::vector<double> weights = transformed(settings.buildings, &Building::weight);
  const auto isFree = [&](const Area& area) {
    return taken.area.covers(area) && area.allOf([&](Point at) { return taken[at] == 0; });
  };
  const auto findLot = [&](const Building& building) -> std::optional<Lot> {
    for (const Point street : streets) {
      for (int side = 0; side < kSides; ++side) {
        if ((building.doors >> oppositeSide(side) & 1) == 0) continue;
        const Lot lot = lotBeside(street, side, settings.roads.verge + 1, building);
        if (isFree(areaOf(lot))) return lot;
      }
    }
    return std::nullopt;
  };
  // The building is drawn first and its place is sought afterwards, so that small ones are not favoured. The
  // town is full once the kinds that have no room left make up half of the weight.
  Lots lots;
  Random random(stream);
  double weightLeft = 0;
  for (const double weight : weights) weightLeft += weight / 2;
  while (weightLeft > 0) {
    const int kind = random.weighted(weights);
    if (const std::optional<Lot> lot = findLot(settings.buildings[kind])) {
      lots.push_back(*lot);
      taken.fill(areaOf(*lot).grown(1), 1);
    } else {
      weightLeft -= std::exchange(weights[kind], 0);
    }
  }
  return lots;
}

void addLots(BasePatch& patch, const Lots& lots) {
  for (const Lot& lot : lots) {
    const Area own = areaOf(lot);
    own.grown(1).within(patch.area).forEach([&](Point at) {
      patch[at].footing = Footing::kept;
      if (own.contains(at)) patch[at].building = lot.building->tiles[at - lot.corner];
    });
  }
}

}  // namespace mapgen::endless
