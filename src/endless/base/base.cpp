#include "endless/base/base.hpp"

#include <algorithm>
#include <tuple>

namespace mapgen::endless {
namespace {

/// Where all open ground is joined, this many tiles around a stamp are open, so that one can walk round it.
constexpr int kStampApron = 3;

/// Sorting makes the order independent of the area. Duplicates arise where two roads share a stretch.
template <class Item, class Key>
void sortAndDeduplicate(std::vector<Item>& items, Key key) {
  std::ranges::sort(items, {}, key);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace

BaseField::BaseField(const BaseSettings& settings, Stream stream)
    : settings_(settings),
      land_(settings, stream),
      riverPlanner_(settings.rivers, land_, stream.named("rivers")),
      rivers_(settings.rivers.spacing, riverPlanner_.reach(),
              [this](Point square) { return riverPlanner_.plan(square); }),
      townPlanner_(
          settings, land_, [this](const Area& area) { return riversOver(area); }, stream),
      districts_(townPlanner_.side(), townPlanner_.reach(),
                 [this](Point square) { return townPlanner_.plan(square); }),
      sitePlanner_(settings, townPlanner_, districts_, land_, stream.named("sites")),
      wilds_(townPlanner_.side(), sitePlanner_.reach(),
             [this](Point square) { return sitePlanner_.inTheWild(square); }),
      lots_(townPlanner_.side(), 0,
            [this, stream](Point square) {
              const std::optional<Town>& town = districts_.at(square).town;
              if (!town) return Lots();
              return planLots(*town, readGround(landForLots(*town, settings_).within(lots_.areaOf(square))),
                              settings_, land_, stream.named("lots").at(square.x, square.y));
            }),
      ways_(settings.ways.spacing, kWayReach, [this, stream](Point square) {
        const Area own = ways_.areaOf(square);
        return planWays(own, readGround(own.grown(kWayMargin)), stream.named("ways"));
      }) {}

RiverPatch BaseField::riversOver(const Area& area) const {
  const int bank = settings_.roads.bank;
  RiverPatch corners(area.grown(bank));
  if (settings_.rivers.chance > 0)
    rivers_.forEachReaching(corners.area, [&](const River& river) { river.markCorners(corners); });
  if (bank == 0) return corners;
  RiverPatch widened(area);
  corners.area.forEach([&](Point at) {
    if (corners[at] != 0) widened.fill(Area::around(at, bank), 1);
  });
  return widened;
}

BasePatch BaseField::readGround(const Area& area) const {
  BasePatch patch = land_.over(area);
  if (settings_.rivers.chance > 0) {
    const BasePatch land = patch;
    RiverPatch corners(area);
    rivers_.forEachReaching(area, [&](const River& river) {
      river.markCorners(corners);
      river.carveValley(land, patch);
    });
    area.forEach([&](Point at) { patch[at].river = corners[at]; });
  }
  districts_.forEachReaching(area,
                             [&](const District& district) { addDistrict(patch, district, settings_); });
  wilds_.forEachReaching(area, [&](const RoadMap& wild) { addRoutes(patch, wild); });
  if (!settings_.ways.joins()) return patch;
  for (const StampArea& stamp : settings_.stampAreas) {
    stamp.area.grown(kStampApron).within(area).forEach([&](Point at) {
      patch[at].footing = std::max(patch[at].footing, Footing::open);
    });
  }
  addNaturalFooting(patch, settings_.ways);
  return patch;
}

BasePatch BaseField::read(const Area& area) const {
  BasePatch patch = readGround(area);
  if (!settings_.buildings.empty())
    lots_.forEachReaching(area, [&](const Lots& lots) { addLots(patch, lots); });
  if (!settings_.ways.joins()) return patch;
  ways_.forEachReaching(area, [&](const Ways& ways) { ways.fill(patch); });
  ways_.forEachReaching(area, [&](const Ways& ways) { ways.dig(patch); });
  return patch;
}

RoadMap BaseField::roadMap(const Area& area) const {
  RoadMap found;
  districts_.forEachReaching(
      area, [&](const District& district) { addWithin(found, sitePlanner_.alongRoads(district), area); });
  wilds_.forEachReaching(area, [&](const RoadMap& wild) { addWithin(found, wild, area); });
  if (sitePlanner_.home().touches(area)) addWithin(found, sitePlanner_.spawn(), area);
  rivers_.forEachReaching(area, [&](const River& river) {
    const auto isInside = [&](const River::CoursePoint& point) { return area.contains(point.corner); };
    if (!river.bounds.touches(area) || std::ranges::none_of(river.course, isInside)) return;
    const Point source = river.course.front().corner;
    found.rivers.push_back({idAt("river", source), source, river.course.back().corner});
  });
  sortAndDeduplicate(found.sites,
                     [](const WorldSite& site) { return std::tie(site.at.y, site.at.x, site.type); });
  sortAndDeduplicate(found.routes,
                     [](const WorldRoute& route) { return std::tie(route.from, route.to, route.course); });
  sortAndDeduplicate(found.rivers,
                     [](const WorldRiver& river) { return std::tie(river.source, river.mouth); });
  return found;
}

std::optional<WorldSite> BaseField::spawn() const {
  RoadMap found = sitePlanner_.spawn();
  return found.sites.empty() ? std::nullopt : std::optional(std::move(found.sites.front()));
}

BaseField::Task BaseField::nextRiver(const Area& area) const {
  const std::optional<Point> square = rivers_.missing(area);
  if (!square || settings_.rivers.chance == 0) return {};
  return [this, at = *square] { rivers_.at(at); };
}

BaseField::Task BaseField::nextDistrict(const Area& area) const {
  const std::optional<Point> square = districts_.missing(area);
  if (!square) return nextRiver(area);
  if (Task first = nextRiver(townPlanner_.tilesRead(*square).grown(settings_.roads.bank))) return first;
  return [this, at = *square] { districts_.at(at); };
}

BaseField::Task BaseField::nextInTheWild(const Area& area) const {
  const std::optional<Point> square = wilds_.missing(area);
  if (!square) return nextDistrict(area);
  if (Task first = nextDistrict(wilds_.areaOf(*square).grown(sitePlanner_.reach()))) return first;
  return [this, at = *square] { wilds_.at(at); };
}

BaseField::Task BaseField::nextLots(const Area& area) const {
  const std::optional<Point> square = settings_.buildings.empty() ? std::nullopt : lots_.missing(area);
  if (!square) return nextInTheWild(area);
  if (Task first = nextInTheWild(lots_.areaOf(*square))) return first;
  return [this, at = *square] { lots_.at(at); };
}

BaseField::Task BaseField::nextPlan(const Area& area) const {
  if (sitePlanner_.home().touches(area)) {
    if (Task first = nextDistrict(sitePlanner_.home())) return first;
  }
  const std::optional<Point> square = settings_.ways.joins() ? ways_.missing(area) : std::nullopt;
  if (!square) return nextLots(area);
  if (Task first = nextInTheWild(ways_.areaOf(*square).grown(kWayMargin))) return first;
  return [this, at = *square] { ways_.at(at); };
}

void BaseField::keepOnly(const Area& area) {
  ways_.keepOnly(area);
  lots_.keepOnly(area);
  const Area underWays = area.grown(std::max(ways_.span(), settings_.buildings.empty() ? 0 : lots_.span()));
  wilds_.keepOnly(underWays);
  const Area underWilds = underWays.grown(wilds_.span());
  districts_.keepOnly(underWilds);
  rivers_.keepOnly(underWilds.grown(districts_.span()));
}

}  // namespace mapgen::endless
