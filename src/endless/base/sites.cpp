#include "endless/base/sites.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "core/format.hpp"
#include "core/ranges.hpp"

namespace mapgen::endless {
namespace {

constexpr int kWildTrials = 6;
/// How many nodes a trail may stray beyond the rectangle of its ends.
constexpr int kTrailDetour = 3;
/// A stamp's road leads to a site at most this many tiles away.
constexpr int kStampRoadTiles = 80;
/// The spawn point is in one of the towns this many squares from 0,0.
constexpr int kHomeSquares = 2;

WorldSite siteAt(const SiteSettings& row, Point at) {
  return {.id = idAt(row.id, at), .type = row.id, .at = at};
}

WorldRoute routeAlong(std::span<const Point> nodes, int pitch, std::string from, std::string to, bool trail) {
  WorldRoute route{std::move(from), std::move(to), trail, (static_cast<int>(nodes.size()) - 1) * pitch, {}};
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const bool straight =
        index > 0 && index + 1 < nodes.size() &&
        (nodes[index - 1].x == nodes[index + 1].x || nodes[index - 1].y == nodes[index + 1].y);
    if (!straight) route.course.push_back(tileOfNode(nodes[index], pitch));
  }
  return route;
}

/// Returns null if no site lies within `most` tiles.
const WorldSite* nearestSite(const std::vector<WorldSite>& sites, Point at, double most, bool alsoWalled) {
  const WorldSite* nearest = nullptr;
  for (const WorldSite& site : sites) {
    const double distance = length(offsetOf(site.at, at));
    if (distance > most || (site.walled && !alsoWalled)) continue;
    most = distance;
    nearest = &site;
  }
  return nearest;
}

template <class Visit>
void forEachLeg(const WorldRoute& route, Visit visit) {
  for (std::size_t index = 1; index < route.course.size(); ++index)
    visit(Area::spanning(route.course[index - 1], route.course[index]));
}

}  // namespace

struct SitePlanner::Surroundings {
  std::vector<Point> roadNodes;
  std::vector<WorldSite> roadSites;
  std::vector<Town> towns;
  std::vector<Area> walls;
};

std::string idAt(std::string_view type, Point at) { return formatted("{}:{},{}", type, at.x, at.y); }

SitePlanner::SitePlanner(const BaseSettings& settings, const TownPlanner& towns,
                         const Lattice<District>& districts, const Landform& land, Stream stream)
    : settings_(settings),
      towns_(towns),
      districts_(districts),
      land_(land),
      stream_(stream),
      pitch_(settings.roads.pitch) {
  for (const SiteSettings& row : settings.sites) {
    const bool fromStamps = row.place == SitePlace::stamp && !settings.stampAreas.empty();
    if (row.place != SitePlace::wild && !fromStamps) continue;
    const int longest = fromStamps ? kStampRoadTiles + 3 * pitch_ : static_cast<int>(row.distance.high);
    reach_ = std::max(reach_, longest + (kTrailDetour + 1) * pitch_);
  }
}

const SiteSettings* SitePlanner::rowFor(SitePlace place) const {
  return findBy(settings_.sites, place, &SiteSettings::place);
}

RoadMap SitePlanner::alongRoads(const District& district) const {
  const SiteSettings* townRow = rowFor(SitePlace::town);
  if (townRow == nullptr || !district.town) return {};
  const Town& town = *district.town;
  RoadMap found{.sites = {siteAt(*townRow, town.centre())}};
  WorldSite& own = found.sites.back();
  own.kind = town.kind != nullptr ? town.kind->id : "";
  own.plan = kTownPlanNames[static_cast<int>(town.plan())];
  own.radius = roundToInt(town.radius);
  own.walled = town.walled();
  for (const Course& road : district.roads) {
    const int last = static_cast<int>(road.size()) - 1;
    std::vector<std::pair<int, std::string>> stops{{0, idAt(townRow->id, town.centre())}};
    for (const SiteSettings& row : settings_.sites) {
      if (row.place != SitePlace::road) continue;
      const int legs = roundToInt(1.0 * last * pitch_ / row.interval);
      for (int leg = 1; leg < legs; ++leg) {
        const int index = roundToInt(1.0 * last * leg / legs);
        stops.emplace_back(index, found.sites.emplace_back(siteAt(row, tileOf(road[index]))).id);
      }
    }
    stops.emplace_back(last, idAt(townRow->id, tileOf(road.back())));
    std::ranges::sort(stops);
    for (std::size_t stop = 1; stop < stops.size(); ++stop) {
      const auto& [start, from] = stops[stop - 1];
      const auto& [end, to] = stops[stop];
      found.routes.push_back(
          routeAlong(std::span(road).subspan(start, end - start + 1), pitch_, from, to, false));
    }
  }
  return found;
}

SitePlanner::Surroundings SitePlanner::surroundingsOf(const Area& area) const {
  Surroundings around;
  districts_.forEachReaching(area, [&](const District& district) {
    if (!district.town) return;
    around.towns.push_back(*district.town);
    if (district.town->walled())
      around.walls.push_back(district.town->walls.grown(1 + settings_.roads.verge));
    for (const RoadStep& street : district.streets) around.roadNodes.push_back(street.end());
    for (const Course& road : district.roads) append(around.roadNodes, road);
    for (WorldSite& site : alongRoads(district).sites) around.roadSites.push_back(std::move(site));
  });
  return around;
}

bool SitePlanner::placeInTheWild(const SiteSettings& row, Point node, const Surroundings& around,
                                 RoadMap& found) const {
  const Point at = tileOf(node);
  const auto distanceTo = [&](Point other) { return length(offsetOf(other, at)); };
  const double height = land_.height(at);
  if (!towns_.roadFinder().allowsRoad(node, height) || !row.habitat.holds({height, land_.moisture(at)}))
    return false;
  const auto nearRoad = [&](Point other) { return distanceTo(tileOf(other)) < row.distance.low; };
  const auto nearTown = [&](const Town& town) { return distanceTo(town.centre()) < 2 * town.radius; };
  const auto nearSite = [&](const WorldSite& site) { return distanceTo(site.at) < row.distance.low; };
  if (std::ranges::any_of(around.roadNodes, nearRoad) || std::ranges::any_of(around.towns, nearTown) ||
      std::ranges::any_of(found.sites, nearSite))
    return false;
  const WorldSite* start = nearestSite(around.roadSites, at, row.distance.high, false);
  if (start == nullptr) return false;
  const Point from{start->at.x / pitch_, start->at.y / pitch_};
  const Area nodes = Area::spanning(from, node).grown(kTrailDetour);
  const Course trail = towns_.roadFinder().trail(from, node, nodes, towns_.riversAmong(nodes), around.walls);
  if (trail.empty()) return false;
  found.routes.push_back(
      routeAlong(trail, pitch_, start->id, found.sites.emplace_back(siteAt(row, at)).id, true));
  return true;
}

/// The road runs straight out to a line of the lattice that is clear of the stamp, and along that to a node.
void SitePlanner::joinStamp(const SiteSettings& row, const StampArea::Exit& exit, const Surroundings& around,
                            RoadMap& found) const {
  const Point gateway = exit.at + kSteps[exit.side];
  const bool eastWest = exit.side == kEast || exit.side == kWest;
  Point turn = gateway;
  while (stepsBetween(turn, exit.at) <= pitch_ || (eastWest ? turn.x : turn.y) % pitch_ != 0)
    turn = turn + kSteps[exit.side];
  const auto nodeOf = [this](std::int64_t at) { return floorDiv<std::int64_t>(at + pitch_ / 2, pitch_); };
  const Point node{nodeOf(turn.x), nodeOf(turn.y)};
  const WorldSite* end = nearestSite(around.roadSites, turn, kStampRoadTiles, true);
  if (end == nullptr || land_.isNearStamp(gateway + kSteps[exit.side], 0) || land_.isNearStamp(turn, 1))
    return;
  const Point to{end->at.x / pitch_, end->at.y / pitch_};
  const Area nodes = Area::spanning(node, to).grown(kTrailDetour);
  const Course road = towns_.roadFinder().road(node, to, nodes, towns_.riversAmong(nodes));
  if (road.empty()) return;
  WorldRoute route =
      routeAlong(road, pitch_, found.sites.emplace_back(siteAt(row, gateway)).id, end->id, false);
  // A road that leaves its node by way of the turn begins there, or it would have a stub.
  if (route.course.size() > 1 && Area::spanning(tileOf(node), route.course[1]).contains(turn)) {
    route.length -= static_cast<int>(stepsBetween(turn, tileOf(node)));
    route.course.front() = turn;
  }
  for (const Point at : {turn, gateway}) {
    route.length += static_cast<int>(stepsBetween(at, route.course.front()));
    if (at != route.course.front()) route.course.insert(route.course.begin(), at);
  }
  found.routes.push_back(std::move(route));
}

RoadMap SitePlanner::inTheWild(Point square) const {
  RoadMap found;
  if (reach_ == 0) return found;
  const Surroundings around = surroundingsOf(districts_.areaOf(square).grown(reach_));
  const int nodes = towns_.side() / pitch_;
  if (const SiteSettings* row = rowFor(SitePlace::stamp)) {
    for (const StampArea& stamp : settings_.stampAreas) {
      for (const StampArea::Exit& exit : stamp.exits) {
        if (districts_.areaOf(square).contains(exit.at)) joinStamp(*row, exit, around, found);
      }
    }
  }
  for (const SiteSettings& row : settings_.sites) {
    Random random(stream_.named(row.id).at(square.x, square.y));
    if (row.place != SitePlace::wild || !random.chance(row.chance)) continue;
    for (int trial = 0; trial < kWildTrials; ++trial) {
      // Inset, so that the sites of two squares do not crowd each other.
      const int across = random.between(1, nodes - 2);
      const Point node{square.x * nodes + across, square.y * nodes + random.between(1, nodes - 2)};
      if (placeInTheWild(row, node, around, found)) break;
    }
  }
  return found;
}

Area SitePlanner::home() const {
  if (rowFor(SitePlace::spawn) == nullptr) return {};
  return Area::around({}, kHomeSquares * towns_.side() + 1);
}

RoadMap SitePlanner::spawn() const {
  const SiteSettings* row = rowFor(SitePlace::spawn);
  if (row == nullptr) return {};
  // The nearest of the towns that roads leave in several directions.
  const District* best = nullptr;
  const auto rank = [](const District& district) {
    return std::pair(district.roads.size() < 2, length(offsetOf(district.town->node, {})));
  };
  Area{-kHomeSquares, -kHomeSquares, 2 * kHomeSquares, 2 * kHomeSquares}.forEach([&](Point square) {
    const District& district = districts_.at(square);
    if (district.town && (best == nullptr || rank(district) < rank(*best))) best = &district;
  });
  if (best == nullptr || !best->town) return {};
  const Point centre = best->town->centre();
  const Point at = centre + kSteps[best->streets.front().side];
  RoadMap found{.sites = {siteAt(*row, at)}};
  found.routes.push_back({found.sites[0].id, alongRoads(*best).sites[0].id, false, 1, {at, centre}});
  return found;
}

void forEachTileOn(const WorldRoute& route, const Area& area, const std::function<void(Point)>& visit) {
  forEachLeg(route, [&](const Area& leg) { leg.within(area).forEach(visit); });
}

void addRoutes(BasePatch& patch, const RoadMap& wild) {
  for (const WorldRoute& route : wild.routes) {
    forEachLeg(route, [&](const Area& leg) {
      leg.within(patch.area).forEach([&](Point at) {
        patch[at].footing = Footing::kept;
        for (int side = 0; side < kSides; ++side) {
          if (!route.trail && leg.contains(at + kSteps[side])) patch[at].roads |= 1U << side;
        }
      });
    });
    // A stamp's road goes on into the stamp.
    const Point first = route.course.front();
    if (!route.trail && patch.area.contains(first))
      patch[first].roads |= 1U << sideTowards(route.course[1], first);
  }
}

void addWithin(RoadMap& whole, const RoadMap& part, const Area& area) {
  for (const WorldSite& site : part.sites) {
    if (area.contains(site.at)) whole.sites.push_back(site);
  }
  for (const WorldRoute& route : part.routes) {
    bool touches = area.contains(route.course.front());
    forEachLeg(route, [&](const Area& leg) { touches = touches || leg.touches(area); });
    if (touches) whole.routes.push_back(route);
  }
}

}  // namespace mapgen::endless
