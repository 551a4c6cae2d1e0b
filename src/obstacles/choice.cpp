#include "obstacles/choice.hpp"

#include <algorithm>
#include <map>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"

namespace mapgen::obstacles {
namespace {

template <class T>
bool filterAllows(const std::vector<T>& filter, const T& value) {
  return filter.empty() || contains(filter, value);
}

bool tooFewSets(std::size_t drawn, bool water) { return drawn < (water ? 1U : 3U); }

/// How many sets of each type a zone chooses. `takes(chance)` decides each optional set, so that the same
/// rules also give the fewest and the most sets that a zone can draw.
template <class Takes>
std::vector<SetId> drawSets(const Catalogue& catalogue, const BiomeTerrain& biomeTerrain,
                            const Faction& faction, Random& random, Takes takes) {
  std::vector<SetId> drawn;
  std::vector<SetId> pool;
  drawn.reserve(kTypeCount + 2);
  pool.reserve(16);
  const auto gather = [&](ObjectType type) {
    for (const SetId id : biomeTerrain.sets[indexOf(type)]) {
      const ObstacleSet& set = catalogue.sets[id];
      if (filterAllows(set.levels, biomeTerrain.level) && filterAllows(set.factions, faction.id) &&
          filterAllows(set.alignments, faction.alignment))
        pool.push_back(id);
    }
  };
  const auto draw = [&](ObjectType type, int count) {
    gather(type);
    for (; count > 0 && !pool.empty(); --count) {
      std::swap(random.pick(pool), pool.back());
      drawn.push_back(pool.back());
      pool.pop_back();
    }
    pool.clear();
  };
  const auto wantsMore = [&] { return static_cast<int>(drawn.size()) < catalogue.settings.enoughSets; };

  draw(ObjectType::mountain, 1);
  draw(ObjectType::tree, takes(0.5) ? 2 : 1);
  gather(ObjectType::lake);  // one pool with the craters, so never both
  draw(ObjectType::crater, 1);
  draw(ObjectType::plant, takes(0.5) ? 2 : 1);
  draw(ObjectType::rock, takes(0.5) ? 2 : 1);
  if (wantsMore()) draw(ObjectType::structure, 1);
  if (wantsMore()) draw(ObjectType::animal, 1);
  if (wantsMore() && takes(catalogue.settings.otherChance)) draw(ObjectType::other, 1);
  return drawn;
}

}  // namespace

ZoneChoice chooseSets(const Catalogue& catalogue, BiomeTerrainId biomeTerrain, bool water, Stream stream,
                      FactionRule factionRule) {
  Random random(stream);
  const BiomeTerrain& source = catalogue.biomeTerrains[biomeTerrain];
  ZoneChoice choice;
  choice.biomeTerrain = biomeTerrain;
  std::vector<double> weights = source.factionWeights;
  for (std::size_t index = 0; index < weights.size() && factionRule != FactionRule::any; ++index) {
    if ((catalogue.factions[index].id == kNone) != (factionRule == FactionRule::none)) weights[index] = 0;
  }
  const bool possible = std::ranges::any_of(weights, [](double weight) { return weight > 0; });
  choice.faction = random.weighted(possible ? weights : source.factionWeights);
  choice.sets = drawSets(catalogue, source, catalogue.factions[choice.faction], random,
                         [&](double chance) { return random.chance(chance); });
  choice.fallback = tooFewSets(choice.sets.size(), water);
  if (choice.fallback) {
    choice.sets.clear();
    for (const std::vector<SetId>& sets : source.sets) append(choice.sets, sets);
  }
  for (const SetId set : choice.sets) ++choice.firstOf[indexOf(catalogue.sets[set].type) + 1];
  for (int type = 0; type < kTypeCount; ++type) choice.firstOf[type + 1] += choice.firstOf[type];
  return choice;
}

FallbackRisk fallbackRisk(const Catalogue& catalogue, BiomeTerrainId biomeTerrain, bool water) {
  const BiomeTerrain& source = catalogue.biomeTerrains[biomeTerrain];
  Random random{Stream()};
  bool canFall = false;
  bool canStand = false;
  for (std::size_t index = 0; index < catalogue.factions.size(); ++index) {
    if (source.factionWeights[index] <= 0) continue;
    const Faction& faction = catalogue.factions[index];
    const auto fewest =
        drawSets(catalogue, source, faction, random, [](double chance) { return chance >= 1; });
    const auto most = drawSets(catalogue, source, faction, random, [](double chance) { return chance > 0; });
    canFall = canFall || tooFewSets(fewest.size(), water);
    canStand = canStand || !tooFewSets(most.size(), water);
  }
  if (!canFall) return FallbackRisk::never;
  return canStand ? FallbackRisk::sometimes : FallbackRisk::always;
}

Zone zoneOf(const Catalogue& catalogue, const ZoneChoice& choice) {
  const BiomeTerrain& biomeTerrain = catalogue.biomeTerrains[choice.biomeTerrain];
  const Faction& faction = catalogue.factions[choice.faction];
  Zone zone{biomeTerrain.id, std::string(kLevelNames[static_cast<int>(biomeTerrain.level)]),
            faction.id,      std::string(kAlignmentNames[static_cast<int>(faction.alignment)]),
            choice.fallback, {}};
  zone.sets.reserve(choice.sets.size());
  for (const SetId id : choice.sets) {
    const ObstacleSet& set = catalogue.sets[id];
    zone.sets.push_back({set.id, std::string(nameOf(set.type)), set.look.symbol, set.look.colour});
  }
  return zone;
}

void reportScenery(const Scenery& scenery, Report& report) {
  std::map<std::pair<std::string, bool>, int> fallen;
  int total = 0;
  for (const Zone& zone : scenery.zones) {
    if (!zone.fallback) continue;
    ++fallen[{zone.terrain, zone.sets.empty()}];
    ++total;
  }
  report.setMetric(kSceneryMetrics[0], static_cast<double>(scenery.zones.size()));
  report.setMetric(kSceneryMetrics[1], total);
  report.setMetric(kSceneryMetrics[2], static_cast<double>(scenery.obstacles.size()));
  for (const auto& [sort, count] : fallen) {
    report.warnings.push_back(
        formatted("too few obstacle sets for {}: {} fell back to every template of that terrain{}",
                  inQuotes(sort.first), counted(count, "zone"), sort.second ? ", and it has none" : ""));
  }
}

}  // namespace mapgen::obstacles
