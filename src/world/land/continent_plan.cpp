#include "world/land/continent_plan.hpp"

#include "core/math.hpp"

namespace mapgen::world {
namespace {

/// Stands in for the players of a map that has none or one, so that its sizes come from the preset alone.
constexpr int kNominalPlayers = 8;

int drawHomelandsSeats(int seats, const Interval& share, int teamSize, Random& random) {
  const int fewest = std::clamp(-floorToInt(1e-9 - share.low * seats), 1, seats);
  const int most = std::clamp(floorToInt(share.high * seats + 1e-9), fewest, seats);
  const int fewestTeams = (fewest + teamSize - 1) / teamSize;
  if (fewestTeams * teamSize > most) return random.between(fewest, most);
  return teamSize * random.between(fewestTeams, most / teamSize);
}

/// Each part gets one, and the rest fall at random on parts with fewer than `most`.
std::vector<int> dealSeats(int seats, int parts, int most, Random& random) {
  std::vector<int> dealt(parts, 1);
  for (int left = seats - parts; left > 0; --left) {
    int part = random.below(parts);
    while (dealt[part] >= most) part = (part + 1) % parts;
    ++dealt[part];
  }
  return dealt;
}

struct RegionPlan {
  Region region;
  int seats;  ///< players, counting each set of symmetric images once
  double area;
  Interval continents;
};

void planRegion(const Frame& frame, const RegionPlan& region, const LandmassSettings& settings,
                Random& random, ContinentPlan& plan) {
  const int copies = frame.symmetry.order();
  int count = random.between(roundToInt(region.continents.low), roundToInt(region.continents.high));
  if (count > 0) count = std::max(1, count / copies);
  const int most = settings.mostPlayersPerContinent;
  if (region.seats > 0) count = std::clamp(count, (region.seats + most - 1) / most, region.seats);
  if (count == 0) return;
  const int shares = region.seats > 0 ? region.seats : 3 * count;
  const int first = plan.size();
  for (const int share : dealSeats(shares, count, region.seats > 0 ? most : shares, random)) {
    const ContinentId id(plan.size());
    PlannedContinent planned{.family = id};
    planned.continent = {.region = region.region,
                         .players = region.seats > 0 && frame.players > 1 ? share * copies : 0,
                         .landmass = id,
                         .area = region.area * share / shares};
    if (id.index() > first) {
      planned.beside = ContinentId(random.between(std::max(first, id.index() - 2), id.index() - 1));
      planned.link = settings.links.draw(random);
      if (planned.link != Link::sea) planned.continent.landmass = plan[planned.beside].continent.landmass;
      if (planned.link == Link::border) planned.family = plan[planned.beside].family;
    }
    plan.raw().push_back(planned);
  }
}

}  // namespace

ContinentPlan planContinents(const Frame& frame, const LandmassSettings& settings, Random& random) {
  const int seats =
      std::max(1, (frame.players > 1 ? frame.players : kNominalPlayers) / frame.symmetry.order());
  const int homeSeats = drawHomelandsSeats(seats, settings.homelandsPlayers,
                                           frame.symmetry.active() ? 1 : settings.teamSize, random);
  const double area = (settings.landShare - settings.islandShare) * settings.exposure() * frame.areaInPlay();
  double homeShare = static_cast<double>(homeSeats) / seats;
  if (homeSeats == seats && settings.distantContinents.low >= 0.5) homeShare = 1 - settings.unsettledShare;
  ContinentPlan plan;
  planRegion(frame, {Region::homelands, homeSeats, area * homeShare, settings.homelandsContinents}, settings,
             random, plan);
  if (homeShare < 1) {
    planRegion(frame,
               {Region::distantLands, seats - homeSeats, area * (1 - homeShare), settings.distantContinents},
               settings, random, plan);
  }
  if (frame.players == 1) plan[ContinentId(0)].continent.players = 1;
  return plan;
}

}  // namespace mapgen::world
