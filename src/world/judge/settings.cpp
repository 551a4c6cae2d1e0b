#include "world/judge/settings.hpp"

#include <algorithm>
#include <numeric>

#include "core/format.hpp"
#include "core/text.hpp"
#include "fairness/search.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen::world {
namespace {

constexpr int kDefaultKeyResources = 2;

void describeKeyResources(Fields& fields, StartRules& rules, const Tables& tables) {
  if (fields.reading()) {
    rules.keyResourceNames.clear();
    for (const ResourceType& type : tables.resources) {
      if (type.resourceClass == ResourceClass::strategic &&
          rules.keyResourceNames.size() < kDefaultKeyResources)
        rules.keyResourceNames.push_back(type.id);
    }
  }
  fields.texts("key_resources", rules.keyResourceNames,
               "Each of these is within reach of all starts or of none. Left out: the first two strategic "
               "resources of the table.");
  if (!fields.reading()) return;
  fields.check(rules.keyResourceNames.size() <= kMostKeyResources, "key_resources",
               formatted("name at most {} resources", kMostKeyResources));
  rules.keyResources.clear();
  for (const std::string& name : rules.keyResourceNames) {
    const ResourceId id(fields.checkName("key_resources", name, idsOf(tables.resources)));
    fields.check(std::count(rules.keyResources.begin(), rules.keyResources.end(), id) == 0, "key_resources",
                 formatted("{} is named twice; remove one", inQuotes(name)));
    rules.keyResources.push_back(id);
  }
}

void describeBarredGround(Fields& fields, StartRules& rules, const Tables& tables) {
  fields.texts("barred_ground", rules.barredGround,
               "Terrains, reliefs and features that no start may stand on, though they can be crossed.");
  std::vector<std::string> known = idsOf(tables.terrains);
  for (const auto& ids : {idsOf(tables.reliefs), idsOf(tables.features)})
    known.insert(known.end(), ids.begin(), ids.end());
  for (const std::string& name : rules.barredGround) fields.checkName("barred_ground", name, known);
}

void describeStartRules(Fields& fields, StartRules& rules, const Tables& tables) {
  fields.integer("min_distance", rules.minDistance, 1, limits::kMapSide,
                 "The least steps between two starts.");
  fields.integer("min_land", rules.minLand, 1, static_cast<int>(limits::kMapTiles),
                 "The least tiles that each start can reach on foot.");
  describeByYield(fields,
                  {.table = "floors",
                   .range = {0, 100000},
                   .help = "The least of each yield within yield_steps of each start."},
                  tables.yields, rules.floors, rules.namedFloors);
  fields.integer("yield_steps", rules.yieldSteps, 1, 8,
                 "How far from a start yields count toward its floors.");
  fields.integer("water_steps", rules.waterSteps, 0, 8,
                 "A river, a lake or the sea lies within this many steps of each start; 0 drops the rule.");
  describeKeyResources(fields, rules, tables);
  fields.flag("keys_on_foot", rules.keysOnFoot,
              "The reach of a key resource is walked, and not measured straight.");
  describeBarredGround(fields, rules, tables);
}

void describeHinterland(Fields& fields, Hinterland& hinterland, const Tables& tables) {
  fields.integer("steps", hinterland.steps, 1, 12, "How far it reaches. A tile counts less with each step.");
  fields.number("land", hinterland.land, 0, 100, "What each tile that could be settled counts in itself.");
  describeByYield(
      fields, {.table = "yields", .range = {0, 100}, .whole = false, .help = "What each of its yields adds."},
      tables.yields, hinterland.perYield);
  fields.number("rank", hinterland.rank, 0, 1,
                "The sum to aim at, from the map's poorest site at 0 to its richest at 1.");
  fields.number("tolerance", hinterland.tolerance, 0.01, 10,
                "The share by which a start may readily miss that sum.");
}

void describeTeams(Fields& fields, FairnessSettings& settings, int players) {
  std::vector<int>& sizes = settings.teams.sizes;
  fields.integers("teams", sizes, 1, limits::kPlayers,
                  "The players in each team, such as [4, 4]. Empty: everyone plays alone.");
  const int seats = std::accumulate(sizes.begin(), sizes.end(), 0);
  fields.check(sizes.size() != 1, "teams", "one team has nobody to play; give two or more, or none");
  fields.check(
      sizes.empty() || seats == players, "teams",
      formatted("the teams hold {} players and the map has {}; change one or the other", seats, players));
  fields.choice("teammates", settings.teams.teammates, kTeammatesNames,
                "Whether teammates start beside each other, or among their rivals.");
}

void describeBiases(Fields& fields, FairnessSettings& settings, const Tables& tables, int players) {
  fields.texts(
      "biases", settings.biasNames,
      "What each player in turn would like to start on: none, coast, river, hills, or a land terrain "
      "or feature. Honoured as far as fairness allows.");
  if (!fields.reading()) return;
  std::vector<std::string> names{"none", "coast", "river", "hills"};
  std::vector<Bias> meanings{
      {}, {Bias::Kind::coast}, {Bias::Kind::river}, {Bias::Kind::relief, static_cast<int>(Relief::hills)}};
  for (int row = 0; row < static_cast<int>(tables.terrains.size()); ++row) {
    if (tables.terrains[row].water) continue;
    names.push_back(tables.terrains[row].id);
    meanings.push_back({Bias::Kind::terrain, row});
  }
  for (int row = 0; row < static_cast<int>(tables.features.size()); ++row) {
    if (tables.features[row].wonder) continue;
    names.push_back(tables.features[row].id);
    meanings.push_back({Bias::Kind::feature, row});
  }
  fields.check(
      static_cast<int>(settings.biasNames.size()) <= players, "biases",
      formatted("there is a bias for player {} and the map has {} players; remove it, or add players",
                settings.biasNames.size(), players));
  settings.biases.clear();
  std::vector<int> distinct;
  for (const std::string& name : settings.biasNames) {
    const int index = std::max(fields.checkName("biases", name, names), 0);
    settings.biases.push_back(meanings[index]);
    if (std::count(distinct.begin(), distinct.end(), index) == 0) distinct.push_back(index);
  }
  constexpr std::size_t kMostKinds = 8 * sizeof(Traits);
  fields.check(distinct.size() <= kMostKinds, "biases",
               formatted("use at most {} different biases", kMostKinds));
}

void describePins(Fields& fields, std::vector<Pin>& pins, int players, Coord mapSize) {
  std::vector<Pin> seen;
  fields.list("pins", pins, "Starts that must stand on a given tile.", [&](Fields& row, Pin& pin) {
    for (const char* key : {"start", "x", "y"}) row.require(key);
    row.integer("start", pin.start, 1, limits::kPlayers, "The player, from 1.");
    row.integer("x", pin.at.x, 0, limits::kMapSide, "The column, from 0.");
    row.integer("y", pin.at.y, 0, limits::kMapSide, "The row, from 0 at the top.");
    row.check(pin.start <= players, "start", formatted("the map has {} players", players));
    row.check(pin.at.x < mapSize.x && pin.at.y < mapSize.y, "x",
              formatted("{},{} lies outside the map, whose last tile is {},{}", pin.at.x, pin.at.y,
                        mapSize.x - 1, mapSize.y - 1));
    for (const Pin& other : seen)
      row.check(other.start != pin.start && other.at != pin.at, "start",
                "this start or this tile is pinned twice; remove one");
    seen.push_back(pin);
  });
}

/// Ties each goal to its measure. One of a built-in preset lapses with the yield or the site that it is for.
void resolveGoals(Fields& fields, FairnessSettings& settings, const Tables& tables) {
  settings.tallies.clear();
  for (int yield = 0; yield < tables.yieldCount(); ++yield)
    settings.tallies.push_back(yieldTally(tables, yield, kNearSteps));
  settings.tallies.insert(settings.tallies.end(), settings.ownTallies.begin(), settings.ownTallies.end());
  settings.measures = listMeasures(tables, settings);
  std::vector<std::string> names;
  for (const Measure& measure : settings.measures) {
    fields.check(std::find(names.begin(), names.end(), measure.name) == names.end(), "goals",
                 formatted("two measures would be called {}; give the yield, tally or site another id",
                           inQuotes(measure.name)));
    names.push_back(measure.name);
  }
  std::erase_if(settings.namedGoals, [&](const auto& goal) {
    const JsonView given = fields.given("goals").value().at(goal.first);
    if (std::find(names.begin(), names.end(), goal.first) == names.end() && given.json().place().builtIn)
      return true;
    const int index = fields.checkName("goals", goal.first, names);
    if (index < 0) return false;
    settings.measures[index].goal = goal.second;
    return false;
  });
  const auto aimFor = [&](std::string_view name) {
    constexpr double kAnySpread = 10;
    return settings.measures[std::find(names.begin(), names.end(), name) - names.begin()].goal.value_or(
        kAnySpread);
  };
  settings.valueSpread = aimFor("value_spread");
  settings.roomSpread = aimFor("room_spread");
  settings.teamValueSpread = aimFor("team_value_spread");
  settings.teams.roomSpread = aimFor("team_room_spread");
  const bool withTeams = !settings.teams.sizes.empty();
  for (Measure& measure : settings.measures) {
    if (measure.players == (withTeams ? Players::alone : Players::inTeams)) measure.goal.reset();
  }
}

}  // namespace

std::optional<double> FairnessSettings::goalOf(Subject subject, int index) const {
  for (const Measure& measure : measures) {
    if (measure.subject == subject && measure.index == index && measure.goal) return measure.goal;
  }
  return std::nullopt;
}

bool StartRules::hasFloor(std::string_view yield) const {
  return std::any_of(namedFloors.begin(), namedFloors.end(),
                     [&](const auto& floor) { return floor.first == yield; });
}

bool StartRules::bars(const Tables& tables, const Tile& tile) const {
  return std::any_of(barredGround.begin(), barredGround.end(), [&](const std::string& id) {
    return id == tables[tile.terrain].id || id == tables[tile.relief].id ||
           (tile.feature.valid() && id == tables[tile.feature].id);
  });
}

void describe(Fields& fields, FairnessSettings& settings, const Tables& tables, int players, Coord mapSize) {
  fields.seed(settings.seed);
  describe(fields, settings.reach);
  fields.integer(
      "edits_per_start", settings.editsPerStart, 0, 32,
      "The most tiles near one start whose resource, feature or hills may change. With 0 no tile changes.");
  fields.integer("retries", settings.retries, 0, 200,
                 "How often the search may run again while a rule or goal is missed.");
  describeStartRules(fields, settings.rules, tables);
  fields.list("hinterlands", settings.hinterlands,
              "Measures of the land around a start that should be alike for all, as far as the goals allow.",
              [&](Fields& row, Hinterland& hinterland) { describeHinterland(row, hinterland, tables); });
  fields.check(settings.hinterlands.size() <= 4, "hinterlands", "give at most 4");
  describeTeams(fields, settings, players);
  describeBiases(fields, settings, tables, players);
  describePins(fields, settings.pins, players, mapSize);
  describe(fields, settings.places, tables);
  fields.list("tallies", settings.ownTallies,
              "Sums over the tiles around a start, each of which becomes a measure.",
              [&](Fields& row, Tally& tally) { describe(row, tally, tables); });
  fields.table("goals", settings.namedGoals, 0, 1e6,
               "The goals, by the name of their measure: the most that it may be, or for _near and "
               "_beside the least.");
  if (fields.reading()) resolveGoals(fields, settings, tables);
}

}  // namespace mapgen::world
