#include "endless/base/towns.hpp"

#include <algorithm>
#include <utility>

#include "core/ranges.hpp"

namespace mapgen::endless {
namespace {

constexpr int kSiteTrials = 8;
constexpr int kWalledSiteTrials = 32;
/// The squares to which a town builds its roads; the others build theirs to it.
constexpr std::array<Point, 4> kRoadsOnward{{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}};
/// How many nodes a road may stray beyond the squares of its two towns.
constexpr int kDetour = 4;
/// Walls stand this many tiles clear of rivers, stamps and the next square.
constexpr int kWallClearance = 3;

void addWalls(BasePatch& patch, const Area& walls, int verge, bool footing) {
  const auto isOnWall = [&](Point at) { return walls.contains(at) && !walls.grown(-1).contains(at); };
  walls.grown(verge + 1).within(patch.area).forEach([&](Point at) {
    BaseCell& cell = patch[at];
    for (int side = 0; side < kSides; ++side) {
      if (isOnWall(at) && isOnWall(at + kSteps[side])) cell.walls |= 1U << side;
    }
    // Open ground on both sides, so that the wall and a pond cannot shut in a corner between them.
    const bool underWall = walls.grown(verge).contains(at) && !walls.grown(-verge - 1).contains(at);
    if (footing && !underWall) cell.footing = std::max(cell.footing, Footing::open);
  });
}

}  // namespace

TownPlanner::TownPlanner(const BaseSettings& settings, const Landform& land, RiversOver rivers, Stream stream)
    : settings_(settings),
      land_(land),
      rivers_(std::move(rivers)),
      roadFinder_(settings, land, stream),
      stream_(stream.named("towns")),
      nodesPerSquare_(settings.towns.spacing / settings.roads.pitch) {}

int TownPlanner::reach() const {
  return std::max(side() + (kDetour + 1) * roadFinder_.pitch(), settlementReach(settings_.towns.radius.high));
}

Area TownPlanner::nodesOf(Point square) const { return Area::ofSquare(square, nodesPerSquare_); }

Area TownPlanner::tilesRead(Point square) const {
  const int streets = static_cast<int>(2 * settings_.towns.radius.high) / roadFinder_.pitch() + 2;
  return roadFinder_.tilesRead(nodesOf(square + kSteps[kWest])
                                   .joinedWith(nodesOf(square + Point{1, 1}))
                                   .grown(std::max(kDetour, streets)));
}

/// The outline lies between the lines of the road lattice, so roads only ever cross it squarely.
Area TownPlanner::wallsFor(const Town& town, Point square, const RiverPatch& rivers) const {
  const int nodes = std::max(2, static_cast<int>(town.radius) / roadFinder_.pitch());
  const Point half = town.oriented({nodes, town.plan() == TownPlan::ring ? nodes : std::max(2, nodes - 1)});
  const Area inner = Area::spanning(town.node - half, town.node + half);
  const Area walls = Area::spanning(roadFinder_.tileOf(inner.corner()), roadFinder_.tileOf(town.node + half))
                         .grown(roadFinder_.pitch() / 2);
  const Area cleared = walls.grown(kWallClearance + settings_.roads.verge);
  const auto allowsRoad = [&](Point node) {
    return roadFinder_.allowsRoad(node, roadFinder_.heightAt(node));
  };
  const bool fits = Area::ofSquare(square, side()).covers(cleared) && inner.grown(1).allOf(allowsRoad) &&
                    cleared.allOf([&](Point at) { return rivers[at] == 0; });
  return fits ? walls : Area();
}

/// A street may cross a narrow river between two nodes, unless there are no bridges or the road is wide.
bool TownPlanner::isDry(const RoadStep& street, const RiverPatch& rivers) const {
  if (settings_.roads.bridges && settings_.roads.bank == 0)
    return rivers[roadFinder_.tileOf(street.end())] == 0;
  return roadFinder_.wetTilesOf(rivers, street) == 0;
}

std::optional<Town> TownPlanner::site(Point square, const RiverPatch& rivers) const {
  const TownSettings& towns = settings_.towns;
  Random random(stream_.at(square.x, square.y));
  if (!random.chance(towns.chance)) return std::nullopt;
  Town town{.pitch = roadFinder_.pitch()};
  // Without kinds: many villages and few towns.
  double size = random.unit();
  if (towns.kinds.empty()) {
    size *= size;
  } else {
    const std::vector<double> weights = transformed(towns.kinds, &TownKind::weight);
    town.kind = &towns.kinds[random.weighted(weights)];
    town.turned = random.chance(0.5);
    size = mix(town.kind->size.low, town.kind->size.high, size);
  }
  town.radius = mix(towns.radius.low, towns.radius.high, size);
  const bool walled = town.kind != nullptr && town.kind->walled;
  const int wallInset = (static_cast<int>(town.radius) + 1 + kWallClearance) / roadFinder_.pitch();
  const int inset = walled ? std::min(wallInset, (nodesPerSquare_ - 1) / 2) : nodesPerSquare_ / 6;
  const auto hasRoomForStreet = [&](Point node) {
    const Point next = node + kSteps[kEast];
    return roadFinder_.allowsRoad(next, roadFinder_.heightAt(next)) && isDry({node, kEast}, rivers);
  };
  std::optional<Town> best;
  double lowest = 2;
  for (int trial = 0; trial < (walled ? kWalledSiteTrials : kSiteTrials); ++trial) {
    const int across = random.between(inset, nodesPerSquare_ - 1 - inset);
    const int down = random.between(inset, nodesPerSquare_ - 1 - inset);
    town.node = {square.x * nodesPerSquare_ + across, square.y * nodesPerSquare_ + down};
    const double height = roadFinder_.heightAt(town.node);
    if (!towns.height.contains(height) || rivers[town.centre()] != 0) continue;
    if (land_.isNearStamp(town.centre(), static_cast<int>(town.radius) + roadFinder_.pitch())) continue;
    if (needsStreet() && !hasRoomForStreet(town.node)) continue;
    if (walled) town.walls = wallsFor(town, square, rivers);
    if (town.walled()) return town;
    // The lowest site is the nearest to water, which makes harbours.
    if (height >= lowest) continue;
    lowest = height;
    best = town;
  }
  return best;
}

District TownPlanner::plan(Point square) const {
  const RiverPatch rivers = rivers_(tilesRead(square));
  District district{site(square, rivers), {}, {}};
  if (!district.town) return district;
  const Town& town = *district.town;
  const auto buildable = [&](const RoadStep& street) {
    const Point node = street.end();
    const double height = roadFinder_.heightAt(node);
    const bool inWalls =
        town.walled() && town.walls.grown(roadFinder_.pitch()).contains(roadFinder_.tileOf(node));
    return inWalls || (roadFinder_.allowsRoad(node, height) && height <= settings_.towns.height.high &&
                       isDry(street, rivers));
  };
  district.streets = layStreets(town, settings_.roads.streets, buildable,
                                Random(stream_.named("streets").at(town.node.x, town.node.y)));
  if (needsStreet() && district.streets.empty()) district.streets.push_back({town.node, kEast});
  const auto hasTown = [&](Point offset) { return site(square + offset, rivers).has_value(); };
  for (std::size_t index = 0; index < kRoadsOnward.size(); ++index) {
    const Point onward = kRoadsOnward[index];
    const bool diagonal = onward.x != 0 && onward.y != 0;
    if (diagonal && (!settings_.roads.diagonals || hasTown({onward.x, 0}) || hasTown({0, onward.y})))
      continue;
    const std::optional<Town> other = site(square + onward, rivers);
    const Stream luck = stream_.named("roads").at(square.x, square.y).at(static_cast<int>(index));
    if (!other || luck.unit() >= settings_.roads.chance) continue;
    const Area both = nodesOf(square).joinedWith(nodesOf(square + onward));
    Course road = roadFinder_.road(town.node, other->node, both.grown(kDetour), rivers);
    if (!road.empty()) district.roads.push_back(std::move(road));
  }
  return district;
}

void addDistrict(BasePatch& patch, const District& district, const BaseSettings& settings) {
  if (!district.town) return;
  const bool footing = settings.plansFooting();
  addSettlement(patch, *district.town);
  if (district.town->walled()) addWalls(patch, district.town->walls, settings.roads.verge, footing);
  const auto link = [&](Point at, int side) {
    if (!patch.area.contains(at)) return;
    patch[at].roads |= 1U << side;
    if (footing) patch[at].footing = Footing::kept;
  };
  const auto add = [&](const RoadStep& stretch) {
    const int pitch = settings.roads.pitch;
    Point at = tileOfNode(stretch.node, pitch);
    for (int step = 0; step < pitch; ++step) {
      link(at, stretch.side);
      at = at + kSteps[stretch.side];
      link(at, oppositeSide(stretch.side));
    }
  };
  std::ranges::for_each(district.streets, add);
  for (const Course& road : district.roads) {
    for (std::size_t index = 1; index < road.size(); ++index)
      add({road[index - 1], sideTowards(road[index - 1], road[index])});
  }
}

}  // namespace mapgen::endless
