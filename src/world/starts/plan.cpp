#include "world/starts/plan.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/format.hpp"
#include "core/math.hpp"
#include "fairness/apportion.hpp"

namespace mapgen::world {
namespace {

/// A floor that needs edits costs this much for each, since the tiles may not allow them.
constexpr float kBarrenCost = 6;
constexpr float kOwedEditCost = 0.15F;
/// How far an edit can be relied on to move a value, in mean weights of a bonus resource.
constexpr double kEditYield = 1.05;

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

StartSite priceSite(const StartContext& context, const Survey& survey, const Prospect& prospect,
                    KeySet everywhere) {
  const FairnessSettings& settings = context.settings;
  const StartRules& rules = settings.rules;
  double value = prospect.value;
  int breaches = static_cast<int>(prospect.land < rules.minLand) + static_cast<int>(!prospect.water);
  int owed = 0;
  for (std::size_t key = 0; key < survey.keyWeights.size(); ++key) {
    const int deposits = prospect.deposits[key];
    const int change = (everywhere >> key & 1) != 0 ? static_cast<int>(deposits == 0) : -deposits;
    if (change > 0 && (prospect.canHost >> key & 1) == 0) ++breaches;
    owed += std::abs(change);
    value += 0.75 * change * survey.keyWeights[key];
  }
  const int lack =
      std::max(rules.minFood - prospect.food, 0) + std::max(rules.minProduction - prospect.production, 0);
  owed += lack;
  value += lack * survey.editWeight;
  const int spare = settings.editsPerStart - owed;
  const double slack = 0.35 * settings.valueSpread * std::abs(survey.meanValue) +
                       kEditYield * survey.editWeight * std::max(spare, 0);
  const float cost = kBreachCost * breaches + (spare < 0 ? kBreachCost * (1 - spare / (20.0F - spare)) : 0) +
                     kBarrenCost * std::min(lack, 100) + kOwedEditCost * owed + prospect.unlikeness +
                     edgeCost(context.frame.grid, prospect.tile);
  return {prospect.pool, static_cast<float>(value), static_cast<float>(std::max(slack, 1e-3)), cost,
          prospect.traits};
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

/// The pools that could matter, largest first: no region can fill more of them than there are starts.
std::vector<int> largestPools(const StartContext& context, const Survey& survey, const StartSites& sites,
                              int starts) {
  std::vector<int> order(sites.pools.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](int a, int b) { return survey.poolTiles[a] > survey.poolTiles[b]; });
  std::array<int, 3> sound{};
  std::vector<int> kept;
  for (const int pool : order) {
    if (sites.pools[pool].sites.empty()) continue;
    int& soundInRegion = sound[static_cast<int>(survey.poolRegions[pool]) + 1];
    const bool isSound = soundCapacity(context, sites, sites.pools[pool], 1) > 0;
    if (isSound ? soundInRegion++ < starts : static_cast<int>(kept.size()) < starts) kept.push_back(pool);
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

/// By region if the land allows it; or else on any sound sites; or else on any sites at all.
void apportionPools(const StartContext& context, const Survey& survey, const RegionPlayers& regionPlayers,
                    StartPlan& plan) {
  const int order = context.frame.symmetry.order();
  const int starts = context.frame.players / order;
  const std::vector<int> pools = largestPools(context, survey, plan.sites, starts);
  std::vector<Constituency> constituencies;
  constituencies.reserve(pools.size());
  for (const int pool : pools) {
    constituencies.push_back({survey.poolTiles[pool],
                              soundCapacity(context, plan.sites, plan.sites.pools[pool], starts),
                              static_cast<int>(survey.poolRegions[pool] == Region::distantLands)});
  }
  std::vector<int> counts;
  const auto seatsAllOn = [&](const std::vector<Constituency>& open, const std::vector<int>& quotas) {
    counts = apportion(open, quotas);
    return std::accumulate(counts.begin(), counts.end(), 0) == starts;
  };
  const std::vector<Flag> waste = wastelands(plan.sites, pools);
  const auto seatsAll = [&](const std::vector<int>& quotas) {
    std::vector<Constituency> fertile = constituencies;
    for (std::size_t index = 0; index < pools.size(); ++index) {
      if (waste[index] != 0) fertile[index].capacity = 0;
    }
    return seatsAllOn(fertile, quotas) || seatsAllOn(constituencies, quotas);
  };
  const int distant = regionPlayers ? (*regionPlayers)[1] / order : 0;
  if (!regionPlayers || !seatsAll({starts - distant, distant})) {
    plan.keepsRegions = !regionPlayers;
    for (Constituency& constituency : constituencies) constituency.quota = 0;
    plan.fits = seatsAll({starts});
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
  constexpr double kPreferenceForAll = 0.45;
  const int keys = static_cast<int>(survey.keyWeights.size());
  const std::size_t stride = 1 + survey.prospects.size() / 300;
  std::vector<std::pair<double, KeySet>> ranked;
  for (unsigned choice = 0; choice < 1U << keys; ++choice) {
    double trouble = 0;
    double samples = 0;
    for (std::size_t index = 0; index < survey.prospects.size(); index += stride, ++samples) {
      const StartSite site = priceSite(context, survey, survey.prospects[index], static_cast<KeySet>(choice));
      trouble += std::min(site.cost, 2.0F);
    }
    ranked.emplace_back(trouble / std::max(samples, 1.0) - kPreferenceForAll * std::popcount(choice), choice);
  }
  std::sort(ranked.begin(), ranked.end());
  std::vector<KeySet> choices;
  choices.reserve(ranked.size());
  for (const auto& [trouble, choice] : ranked) choices.push_back(choice);
  return choices;
}

StartPlan planStarts(const StartContext& context, const Survey& survey, const RegionPlayers& regionPlayers,
                     KeySet everywhere, std::span<const TileId> shunned) {
  StartPlan plan{everywhere, {PerTile<StartSite>(context.frame.grid.tileCount()), {}}};
  for (const int tiles : survey.poolTiles) plan.sites.pools.push_back({{}, tiles});
  for (const Prospect& prospect : survey.prospects) {
    plan.sites.at[prospect.tile] = priceSite(context, survey, prospect, everywhere);
    plan.sites.pools[prospect.pool].sites.push_back(prospect.tile);
  }
  for (const TileId tile : shunned) plan.sites.at[tile].cost += kBreachCost;
  apportionPools(context, survey, regionPlayers, plan);
  for (SitePool& pool : plan.sites.pools)
    std::erase_if(pool.sites,
                  [&](TileId tile) { return plan.fits && plan.sites.at[tile].cost >= kBreachCost; });
  return plan;
}

}  // namespace mapgen::world
