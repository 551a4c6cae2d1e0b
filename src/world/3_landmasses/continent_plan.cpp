#include "world/3_landmasses/continent_plan.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/math.hpp"
#include "core/ranges.hpp"
#include "world/3_landmasses/settlement.hpp"

namespace mapgen::world {
namespace {

/// How players are to share landmasses. A seat is a player, counting each set of symmetric images once.
struct SharingRules {
  int teamSize = 1;
  int fewest = 1;         ///< seats that a landmass should have
  bool allAlone = false;  ///< each team, or each player without one, has a landmass
};

/// Draws the Homelands' seats from the preset's share. It prefers a count that keeps teams whole, and then
/// one that leaves no player alone on a landmass.
int drawHomelandsSeats(int seats, const LandmassSettings& settings, const SharingRules& sharing,
                       Random& random) {
  const Interval& share = settings.homelandsPlayers;
  const int fewest = std::clamp(-floorToInt(1e-9 - share.low * seats), 1, seats);
  const int most = std::clamp(floorToInt(share.high * seats + 1e-9), fewest, seats);
  // Where landmasses are small, an even number needs neither a player alone nor one between two rivals.
  const bool inPairs = !settings.joinsContinents() && settings.mostPlayersPerContinent <= 3;
  const auto leavesAlone = [&](int inRegion) {
    return sharing.fewest > 1 && (inPairs ? inRegion % 2 == 1 : inRegion == 1);
  };
  const auto faultsOf = [&](int home) {
    return std::tuple(home % sharing.teamSize != 0, leavesAlone(home) || leavesAlone(seats - home));
  };
  std::vector<int> choices;
  for (int home = fewest; home <= most; ++home) choices.push_back(home);
  const auto leastFaults = faultsOf(std::ranges::min(choices, {}, faultsOf));
  // Three teams or three pairs cannot keep a share of a half. One seat more may still be near it.
  const bool isNearHalf = std::abs(2 * (most + 1) - seats) <= std::max(2, seats / 3);
  if (isNearHalf && most + 1 < seats && faultsOf(most + 1) < leastFaults) return most + 1;
  std::erase_if(choices, [&](int home) { return faultsOf(home) != leastFaults; });
  return random.pick(choices);
}

/// Either all players share their land with a rival, or none does. The same goes for teams.
SharingRules evenCompany(SharingRules sharing, int seats, int homeSeats, const LandmassSettings& settings) {
  const bool onlyPairs = !settings.joinsContinents() && settings.mostPlayersPerContinent == 2;
  const bool leavesOneAlone =
      (seats == 3 && homeSeats < seats) || (onlyPairs && (seats % 2 == 1 || homeSeats % 2 == 1));
  if (sharing.fewest > 1 && leavesOneAlone) return {.allAlone = true};
  const int team = sharing.teamSize;
  if (team == 1 || seats < 3 * team || homeSeats % team != 0 || !settings.joinsContinents()) return sharing;
  sharing.allAlone = homeSeats == team || seats - homeSeats == team;
  sharing.fewest = sharing.allAlone ? team : std::max(sharing.fewest, 2 * team);
  return sharing;
}

/// Each part gets one seat, then a second so that nobody is alone, then `fewest` as far as they go. The rest
/// fall at random, `step` at a time where a part has room for that.
std::vector<int> dealSeats(int seats, const std::vector<int>& room, int fewest, int step, Random& random) {
  const int parts = static_cast<int>(room.size());
  std::vector<int> dealt(parts);
  for (const int level : {1, std::min(2, fewest), fewest}) {
    for (int part = 0; part < parts; ++part) {
      const int more = std::clamp(std::min(level, room[part]) - dealt[part], 0, seats);
      dealt[part] += more;
      seats -= more;
    }
  }
  while (seats > 0) {
    std::vector<int> open;
    for (int part = 0; part < parts; ++part) {
      if (step <= seats && dealt[part] + step <= room[part]) open.push_back(part);
    }
    if (open.empty() && step == 1) break;
    if (open.empty()) {
      step = 1;
      continue;
    }
    dealt[random.pick(open)] += step;
    seats -= step;
  }
  return dealt;
}

struct RegionPlan {
  Region region;
  int seats;
  double area;
  Interval continents;
};

/// Draws how each of a region's continents meets an earlier one. The first continent begins a landmass, and
/// so does each one that lies across a sea.
std::vector<Link> drawLinks(const RegionPlan& region, const LandmassSettings& settings,
                            const SharingRules& sharing, int copies, Random& random) {
  const int asked = roundToInt(region.continents.low);
  const int least = std::max(1, (asked + copies - 1) / copies);
  int count = random.between(asked, roundToInt(region.continents.high));
  if (count == 0 && region.seats == 0) return {};
  count = std::max(least, count / copies);
  int mostLandmasses = count;
  if (region.seats > 0) {
    const int most = sharing.allAlone ? sharing.fewest : settings.mostPlayersPerContinent;
    mostLandmasses = std::max(1, region.seats / sharing.fewest);
    if (!settings.joinsContinents()) count = std::min({count, std::max(least, mostLandmasses), region.seats});
    count = std::max(count, (region.seats + most - 1) / most);
  }
  Odds<Link, 3> joins = settings.links;
  joins.weights[static_cast<int>(Link::sea)] = 0;
  std::vector<Link> links(count, Link::sea);
  for (int index = 1, landmasses = 1; index < count && settings.joinsContinents(); ++index) {
    if (landmasses >= mostLandmasses)
      links[index] = joins.draw(random);
    else if (!sharing.allAlone)
      links[index] = settings.links.draw(random);
    landmasses += links[index] == Link::sea ? 1 : 0;
  }
  return links;
}

/// Returns the continents of each landmass.
std::vector<std::vector<ContinentId>> addContinents(Region region, const std::vector<Link>& links,
                                                    Random& random, ContinentPlan& plan) {
  const int first = plan.size();
  std::vector<std::vector<ContinentId>> landmasses;
  for (const Link link : links) {
    const ContinentId id(plan.size());
    PlannedContinent planned{.continent = {.region = region, .landmass = id}, .link = link, .family = id};
    if (id.index() > first)
      planned.beside = ContinentId(random.between(std::max(first, id.index() - 2), id.index() - 1));
    if (link == Link::sea) landmasses.push_back({});
    if (link != Link::sea) planned.continent.landmass = plan[planned.beside].continent.landmass;
    if (link == Link::border) planned.family = plan[planned.beside].family;
    std::find_if(landmasses.begin(), landmasses.end(), [&](const std::vector<ContinentId>& members) {
      return members.empty() || members.front() == planned.continent.landmass;
    })->push_back(id);
    plan.raw().push_back(planned);
  }
  return landmasses;
}

/// One player at the far end of an isthmus would have nobody near, while the others crowd each other. Such a
/// continent gets a border with its neighbour.
void widenLonelyIsthmuses(const std::vector<ContinentId>& members, int copies, ContinentPlan& plan) {
  const auto playersOf = [&](ContinentId family) {
    int players = 0;
    for (const ContinentId id : members)
      players += plan[id].family == family ? plan[id].continent.players : 0;
    return players;
  };
  const int all = std::accumulate(members.begin(), members.end(), 0,
                                  [&](int sum, ContinentId id) { return sum + plan[id].continent.players; });
  for (const ContinentId id : members) {
    if (plan[id].link != Link::isthmus || all <= 2 * copies) continue;
    const ContinentId family = plan[plan[id].beside].family;
    if (std::min(playersOf(id), playersOf(family)) > copies) continue;
    plan[id].link = Link::border;
    for (const ContinentId other : members) {
      if (plan[other].family == id) plan[other].family = family;
    }
  }
}

void planRegion(const Frame& frame, const RegionPlan& region, const LandmassSettings& settings,
                const SharingRules& sharing, Random& random, ContinentPlan& plan) {
  constexpr int kSharesOfUnsettledContinent = 3;
  const int copies = frame.symmetry.order();
  const std::vector<Link> links = drawLinks(region, settings, sharing, copies, random);
  const auto landmasses = addContinents(region.region, links, random, plan);
  const bool settled = region.seats > 0;
  const int shares = settled ? region.seats : kSharesOfUnsettledContinent * static_cast<int>(links.size());
  const int most = settled ? settings.mostPlayersPerContinent : shares;
  const std::vector<int> room =
      transformed(landmasses, [&](const auto& members) { return most * static_cast<int>(members.size()); });
  const std::vector<int> ofLandmass = dealSeats(shares, room, sharing.fewest, sharing.teamSize, random);
  for (std::size_t index = 0; index < landmasses.size(); ++index) {
    const std::vector<ContinentId>& members = landmasses[index];
    const int seats = ofLandmass[index];
    const int count = static_cast<int>(members.size());
    // Players come in pairs where they can, so that an isthmus leaves nobody alone.
    const int fewest = frame.players > 1 ? 2 : 1;
    const std::vector<int> dealt = dealSeats(seats, std::vector<int>(count, most), fewest, 1, random);
    for (int member = 0; member < count; ++member) {
      Continent& continent = plan[members[member]].continent;
      continent.players = settled && frame.players > 1 ? dealt[member] * copies : 0;
      continent.area = region.area * (seats < count ? 1.0 * seats / count : dealt[member]) / shares;
    }
    if (settings.links.weights[static_cast<int>(Link::border)] > 0)
      widenLonelyIsthmuses(members, copies, plan);
  }
}

}  // namespace

ContinentPlan planContinents(const Frame& frame, const LandmassSettings& settings, Random& random) {
  const int seats = seatsToSizeFor(frame);
  SharingRules sharing{.teamSize = frame.symmetry.active() ? 1 : settings.teamSize};
  sharing.fewest = std::max(sharing.teamSize, settings.fewestPlayersPerLandmass);
  const int homeSeats = drawHomelandsSeats(seats, settings, sharing, random);
  if (settings.partsContinents()) sharing = evenCompany(sharing, seats, homeSeats, settings);
  const double area = (settings.landShare - settings.islandShare) * settings.exposure() * frame.areaInPlay();
  double homeShare = static_cast<double>(homeSeats) / seats;
  if (homeSeats == seats && settings.distantContinents.low >= 0.5) homeShare = 1 - settings.unsettledShare;
  ContinentPlan plan;
  planRegion(frame, {Region::homelands, homeSeats, area * homeShare, settings.homelandsContinents}, settings,
             sharing, random, plan);
  if (homeShare < 1) {
    planRegion(frame,
               {Region::distantLands, seats - homeSeats, area * (1 - homeShare), settings.distantContinents},
               settings, sharing, random, plan);
  }
  if (frame.players == 1) plan[ContinentId(0)].continent.players = 1;
  return plan;
}

}  // namespace mapgen::world
