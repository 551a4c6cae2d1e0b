#include "world/7_fairness/plan.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/format.hpp"
#include "core/math.hpp"
#include "fairness/apportion.hpp"
#include "obstacles/settings.hpp"

namespace mapgen::world {
namespace {

/// A floor that needs edits costs this much for each, since the tiles may not allow them.
constexpr float kBarrenCost = 6;
constexpr float kOwedEditCost = 0.15F;
/// Of a site outside the zones that were made for the players.
constexpr float kStrayCost = kBreachCost / 50;

/// Starts keep apart, which would drive them into the corners of a map whose land reaches its edges.
float edgeCost(const Grid& grid, TileId tile) {
  constexpr int kMargin = 6;
  const Coord at = grid.coord(tile);
  const auto within = [](int place, int size) {
    return square(std::max(kMargin - std::min(place, size - 1 - place), 0));
  };
  return static_cast<float>(0.3 * ((grid.wrapsX() ? 0 : within(at.x, grid.width())) +
                                   (grid.wrapsY() ? 0 : within(at.y, grid.height()))));
}

/// The key resources that a site has and must lose, or lacks and must gain.
KeySet keysToChange(const Prospect& prospect, KeySet everywhere) { return prospect.hasKeys ^ everywhere; }

StartSite priceSite(const StartContext& context, const Prospect& prospect, KeySet everywhere) {
  const FairnessSettings& settings = context.settings;
  const KeySet changes = keysToChange(prospect, everywhere);
  const int breaches = static_cast<int>(prospect.land < settings.rules.minLand) +
                       static_cast<int>(!prospect.water) +
                       std::popcount(static_cast<KeySet>(changes & everywhere & ~prospect.canHost));
  const int owed = std::popcount(changes) + prospect.lack;
  const int spare = settings.editsPerStart - owed;
  const float cost = kBreachCost * breaches + (spare < 0 ? kBreachCost * (1 - spare / (20.0F - spare)) : 0) +
                     kBarrenCost * std::min(prospect.lack, 100) + kOwedEditCost * owed + prospect.unlikeness +
                     edgeCost(context.grid(), prospect.tile);
  return {prospect.pool, cost, prospect.traits, -1};
}

/// The part of the value that the gauges of the yields do not already even out.
PerTile<SiteFigure> valueFigure(const StartContext& context, const Survey& survey, KeySet everywhere,
                                Ambition ambition) {
  constexpr double kKeyShare = 0.7;  ///< of a key resource's weight, at its usual distance
  constexpr int kMostEdits = 3;
  constexpr double kOuterRingShare =
      0.8;  ///< of an edit's weight, where the gauges leave only that ring free
  const FairnessSettings& settings = context.settings;
  const Tables& tables = context.tables;
  std::vector<double> evenedOut(survey.gauges.size());
  double slack = 0.35 * settings.valueSpread * std::abs(survey.meanValue);
  double editShare = 0.9;
  for (std::size_t index = 0; index < evenedOut.size(); ++index) {
    const Gauge& gauge = survey.gauges[index];
    const auto yield = gauge.terms.front().first - settings.tallies.data();
    if (yield >= tables.yieldCount() || ambition == Ambition::valueAndRoom) continue;
    evenedOut[index] = tables.yields[yield].weight;
    slack += 0.25 * gauge.gap * evenedOut[index];
    editShare = settings.reach.radius() > kNearSteps ? kOuterRingShare : 0;
  }
  slack =
      std::max(slack + editShare * survey.editWeight * std::min(settings.editsPerStart, kMostEdits), 1e-3);
  PerTile<SiteFigure> figure(context.grid().tileCount(),
                             {0, static_cast<float>(slack), static_cast<float>(slack)});
  for (const Prospect& prospect : survey.prospects) {
    double value = prospect.value + prospect.lack * survey.editWeight;
    for (std::size_t key = 0; key < settings.rules.keyResources.size(); ++key) {
      const double weight = kKeyShare * tables.weightOf(tables[settings.rules.keyResources[key]]);
      if ((keysToChange(prospect, everywhere) >> key & 1) != 0)
        value += (everywhere >> key & 1) != 0 ? weight : -weight;
    }
    for (std::size_t index = 0; index < evenedOut.size(); ++index)
      value -= evenedOut[index] * survey.gaugeFigures[index][prospect.tile].amount;
    figure[prospect.tile].amount = static_cast<float>(value);
  }
  return figure;
}

/// How many starts, up to `enough`, fit on sound sites at the least distance when packed in reading order.
int soundCapacity(const StartContext& context, const StartSites& sites, const SitePool& pool, int enough) {
  const Symmetry& symmetry = context.frame.symmetry;
  std::vector<TileId> taken;
  int count = 0;
  for (const TileId tile : pool.sites) {
    if (count == enough) break;
    if (sites.at[tile].cost >= kBreachCost) continue;
    const auto tooNear = [&](TileId other) {
      return context.frame.grid.distance(tile, other) < context.settings.rules.minDistance;
    };
    const Orbit<TileId> orbit = symmetry.orbit(tile);
    if (std::any_of(taken.rbegin(), taken.rend(), tooNear) ||
        std::any_of(orbit.begin() + 1, orbit.end(), tooNear))
      continue;
    taken.insert(taken.end(), orbit.begin(), orbit.end());
    ++count;
  }
  return count;
}

Region regionOfPool(const PlanningGround& ground, int pool) {
  return ground.tiles.tiles[ground.survey.pools[pool].anyTile].region;
}

/// The pools that could matter, largest first: no region can fill more of them than there are starts.
std::vector<int> largestPools(const PlanningGround& ground, const StartSites& sites, int starts) {
  std::vector<int> order(sites.pools.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](int a, int b) { return sites.pools[a].tiles > sites.pools[b].tiles; });
  std::array<int, 3> sound{};
  std::vector<int> kept;
  for (const int pool : order) {
    if (sites.pools[pool].sites.empty()) continue;
    int& soundInRegion = sound[static_cast<int>(regionOfPool(ground, pool)) + 1];
    const bool isSound = soundCapacity(ground.context, sites, sites.pools[pool], 1) > 0;
    const bool matters = isSound ? soundInRegion++ < starts : static_cast<int>(kept.size()) < starts;
    if (matters || !sites.pools[pool].pinned.empty()) kept.push_back(pool);
  }
  return kept;
}

/// Which pools, like an ice cap, have far fewer fertile sites for their size than the others.
std::vector<Flag> wastelands(const StartSites& sites, const std::vector<int>& pools) {
  std::vector<double> fertile;
  fertile.reserve(pools.size());
  double tiles = 0;
  for (const int index : pools) {
    const SitePool& pool = sites.pools[index];
    fertile.push_back(std::count_if(pool.sites.begin(), pool.sites.end(),
                                    [&](TileId tile) { return sites.at[tile].cost < kBreachCost; }));
    tiles += pool.tiles;
  }
  const double usualShare = std::accumulate(fertile.begin(), fertile.end(), 0.0) / tiles;
  std::vector<Flag> waste(pools.size());
  for (std::size_t index = 0; index < pools.size(); ++index)
    waste[index] = static_cast<Flag>(fertile[index] < usualShare / 4 * sites.pools[pools[index]].tiles);
  return waste;
}

/// By landmass or by region if the land allows it; or else on any sound sites; or else on any sites at all.
void apportionPools(const PlanningGround& ground, StartPlan& plan) {
  const StartContext& context = ground.context;
  const Survey& survey = ground.survey;
  const int order = context.frame.symmetry.order();
  const int starts = context.frame.players / order;
  const std::vector<int> pools = largestPools(ground, plan.sites, starts);
  const LoneStarts lone =
      context.settings.goalOf(Subject::loneStarts) && order == 1 ? LoneStarts::shunned : LoneStarts::allowed;
  std::vector<Constituency> constituencies;
  constituencies.reserve(pools.size());
  for (const int index : pools) {
    const SitePool& pool = plan.sites.pools[index];
    const int pinned = static_cast<int>(pool.pinned.size());
    constituencies.push_back(
        {pool.tiles, std::max(soundCapacity(context, plan.sites, pool, starts), pinned), 0, pinned});
  }
  std::vector<int> counts;
  const auto seatsAllOn = [&](const std::vector<Constituency>& open, const std::vector<int>& quotas) {
    counts = apportion(open, quotas, lone);
    return std::accumulate(counts.begin(), counts.end(), 0) == starts;
  };
  const std::vector<Flag> waste = wastelands(plan.sites, pools);
  const auto seatsAll = [&](const std::vector<int>& quotas) {
    std::vector<Constituency> fertile = constituencies;
    for (std::size_t index = 0; index < pools.size(); ++index) {
      if (waste[index] != 0) fertile[index].capacity = fertile[index].pinned;
    }
    return seatsAllOn(fertile, quotas) || seatsAllOn(constituencies, quotas);
  };
  const auto seatsBy = [&](const std::vector<int>& quotas, auto quotaOf) {
    for (std::size_t index = 0; index < pools.size(); ++index)
      constituencies[index].quota = quotaOf(pools[index]);
    return std::accumulate(quotas.begin(), quotas.end(), 0) == starts && seatsAll(quotas);
  };
  const auto seatsByLandmass = [&](const SeatPlan& seats) {
    std::vector<int> quotas{0};
    for (const int players : seats.byLandmass) quotas.push_back(players / order);
    // Ranges or erosion may have cut a landmass up, so that the plan no longer gives equal rooms.
    return !seats.byLandmass.empty() &&
           seatsBy(quotas, [&](int pool) { return seats.landmassOf[survey.pools[pool].anyTile] + 1; }) &&
           leastRoomSpread(constituencies, counts) <= context.settings.roomSpread;
  };
  const auto seatsByRegion = [&](const SeatPlan& seats) {
    const int distant = seats.byRegion[1] / order;
    return seatsBy({starts - distant, distant}, [&](int pool) {
      return static_cast<int>(regionOfPool(ground, pool) == Region::distantLands);
    });
  };
  if (!ground.seats || !(seatsByLandmass(*ground.seats) || seatsByRegion(*ground.seats))) {
    plan.keepsRegions = !ground.seats || !context.settings.pins.empty();
    plan.fits = seatsBy({starts}, [](int /*pool*/) { return 0; });
  }
  if (!plan.fits) {
    for (std::size_t index = 0; index < pools.size(); ++index)
      constituencies[index].capacity = static_cast<int>(plan.sites.pools[pools[index]].sites.size()) / order;
    if (!seatsAll({starts})) {
      throw RuleError(
          formatted("the hard rule start_tile cannot be met: {} players need a passable land tile each, "
                    "and the map has {} "
                    "that can hold a start; use fewer players, a larger size or more land",
                    context.frame.players, survey.prospects.size()));
    }
  }
  for (std::size_t index = 0; index < pools.size(); ++index)
    plan.sites.pools[pools[index]].starts = counts[index];
  plan.leastRoomSpread = leastRoomSpread(constituencies, counts);
}

}  // namespace

std::vector<KeySet> rankKeyChoices(const StartContext& context, const Survey& survey) {
  // A resource that every player has makes the better game, so it is withheld only where that is much easier.
  const double preferenceForAll = context.settings.goalOf(Subject::keys) ? 2 : 0.45;
  const int keys = static_cast<int>(context.settings.rules.keyResources.size());
  const std::size_t stride = 1 + survey.prospects.size() / 300;
  std::vector<std::pair<double, KeySet>> ranked;
  for (unsigned choice = 0; choice < 1U << keys; ++choice) {
    double trouble = 0;
    double samples = 0;
    for (std::size_t index = 0; index < survey.prospects.size(); index += stride, ++samples) {
      const StartSite site = priceSite(context, survey.prospects[index], static_cast<KeySet>(choice));
      trouble += std::min(site.cost - survey.prospects[index].unlikeness, 2.0F);
    }
    ranked.emplace_back(trouble / std::max(samples, 1.0) - preferenceForAll * std::popcount(choice), choice);
  }
  std::sort(ranked.begin(), ranked.end());
  std::vector<KeySet> choices;
  choices.reserve(ranked.size());
  for (const auto& [trouble, choice] : ranked) choices.push_back(choice);
  return choices;
}

StartPlan planStarts(const PlanningGround& ground, KeySet everywhere, std::span<const TileId> shunned,
                     Ambition ambition) {
  const StartContext& context = ground.context;
  const Survey& survey = ground.survey;
  StartPlan plan{everywhere, {PerTile<StartSite>(context.grid().tileCount()), {}, {}}};
  plan.sites.figures.push_back(valueFigure(context, survey, everywhere, ambition));
  for (const PerTile<SiteFigure>& figures : survey.gaugeFigures) {
    plan.sites.figures.push_back(figures);
    if (ambition == Ambition::allGoals) continue;
    for (SiteFigure& figure : plan.sites.figures.back())
      figure = {figure.amount, kConcededSlack * figure.below, kConcededSlack * figure.above};
  }
  for (const LandPool& pool : survey.pools)
    plan.sites.pools.push_back({.tiles = pool.tiles, .worth = pool.worth});
  const std::vector<Zone>& zones = ground.tiles.scenery.zones;
  const bool ownZones = context.settings.goalOf(Subject::sharedZones).has_value();
  for (const Prospect& prospect : survey.prospects) {
    StartSite& site = plan.sites.at[prospect.tile] = priceSite(context, prospect, everywhere);
    if (ownZones) site.zone = context.zoneOf(prospect.tile);
    if (site.zone >= 0 && zones[site.zone].faction == obstacles::kNone) site.cost += kStrayCost;
    plan.sites.pools[prospect.pool].sites.push_back(prospect.tile);
  }
  for (const Pin& pin : context.settings.pins) {
    const TileId tile = context.grid().at(pin.at);
    if (plan.sites.at[tile].pool < 0) {
      throw RuleError(formatted(
          "the hard rule start_tile cannot be met: start {} is pinned to {},{}, which is not passable land; "
          "choose another tile",
          pin.start, pin.at.x, pin.at.y));
    }
    plan.sites.pools[plan.sites.at[tile].pool].pinned.push_back(tile);
  }
  for (const TileId tile : shunned) plan.sites.at[tile].cost += kBreachCost;
  apportionPools(ground, plan);
  for (SitePool& pool : plan.sites.pools)
    std::erase_if(pool.sites, [&](TileId tile) {
      return plan.fits && plan.sites.at[tile].cost >= kBreachCost &&
             std::count(pool.pinned.begin(), pool.pinned.end(), tile) == 0;
    });
  return plan;
}

}  // namespace mapgen::world
