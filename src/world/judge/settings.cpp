#include "world/judge/settings.hpp"

#include <algorithm>
#include <numeric>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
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
    fields.check(!contains(rules.keyResources, id), "key_resources",
                 formatted("{} is named twice; remove one", inQuotes(name)));
    rules.keyResources.push_back(id);
  }
}

void describeBarredGround(Fields& fields, StartRules& rules, const Tables& tables) {
  fields.texts("barred_ground", rules.barredGround,
               "Terrains, reliefs and features that no start may stand on, though they can be crossed.");
  std::vector<std::string> known = idsOf(tables.terrains);
  append(known, idsOf(tables.reliefs));
  append(known, idsOf(tables.features));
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

/// The biases that a player can have in a game with these tables.
std::vector<std::string> knownBiases(const Tables& tables) {
  std::vector<std::string> names{"none", "coast", "inland", "river", "hills"};
  for (const TerrainType& terrain : tables.terrains) {
    if (!terrain.water) names.push_back(terrain.id);
  }
  for (const FeatureType& feature : tables.features) {
    if (!feature.wonder) names.push_back(feature.id);
  }
  return names;
}

void describeBiases(Fields& fields, FairnessSettings& settings, const Tables& tables, int players) {
  fields.texts(
      "biases", settings.biasNames,
      "What each player in turn would like to start on: none, coast, inland, river, hills, or a land "
      "terrain or feature. Two are joined by +. Honoured as far as fairness allows.");
  if (!fields.reading()) return;
  fields.check(
      static_cast<int>(settings.biasNames.size()) <= players, "biases",
      formatted("there is a bias for player {} and the map has {} players; remove it, or add players",
                settings.biasNames.size(), players));
  settings.biases.clear();
  const std::vector<std::string> known = knownBiases(tables);
  for (int seat = 0; seat < std::ssize(settings.biasNames); ++seat) {
    std::vector<std::string> own;
    for (const std::string_view name : split(settings.biasNames[seat], '+')) own.emplace_back(trimmed(name));
    std::ranges::sort(own);
    fields.check(own.size() <= 2, "biases",
                 formatted("player {} has {} biases; give at most two", seat + 1, own.size()));
    fields.check(
        own.size() < 2 || (own[0] != own[1] && own != std::vector<std::string>{"coast", "inland"}), "biases",
        formatted("the two biases of player {} repeat or contradict each other; remove one", seat + 1));
    for (const std::string& name : own) {
      if (fields.checkName("biases", name, known) <= 0) continue;
      Bias* found = findBy(settings.biases, name, &Bias::name);
      (found != nullptr ? *found : settings.biases.emplace_back(Bias{name})).seats.push_back(seat);
    }
  }
}

void describeTallies(Fields& fields, FairnessSettings& settings, const Tables& tables) {
  std::vector<std::string> excuses = knownBiases(tables);
  excuses.front() = "pin";
  fields.list("tallies", settings.tallies,
              "Sums over the tiles around a start, each of which becomes a measure.",
              [&](Fields& row, Tally& tally) {
                describe(row, tally, tables);
                if (!row.reading()) return;
                const auto isLost = [&](const std::string& name) { return !contains(excuses, name); };
                if (row.builtIn("excused_by")) std::erase_if(tally.excusedBy, isLost);
                for (const std::string& name : tally.excusedBy) row.checkName("excused_by", name, excuses);
                if (tally.site.empty() || settings.sites.find(tally.site).valid()) return;
                tally.countsNothing = row.builtIn("site");
                if (!tally.countsNothing) row.checkName("site", tally.site, idsOf(settings.sites.types));
              });
  std::erase_if(settings.tallies, [](const Tally& tally) { return tally.countsNothing; });
}

void describeSprings(Fields& fields, FairnessSettings& settings, const Tables& tables) {
  fields.texts("springs", settings.springs,
               "Features that give fresh water to a start beside them, as a lake does.");
  if (!fields.reading()) return;
  const std::vector<std::string> features = idsOf(tables.features);
  if (!fields.given("springs") || fields.builtIn("springs"))
    std::erase_if(settings.springs, [&](const std::string& id) { return !contains(features, id); });
  for (const std::string& id : settings.springs) fields.checkName("springs", id, features);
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
  listMeasures(tables, settings);
  std::vector<std::string> names;
  for (const Measure& measure : settings.measures) {
    fields.check(!contains(names, measure.name), "goals",
                 formatted("two measures would be called {}; give the yield, tally or site another id",
                           inQuotes(measure.name)));
    names.push_back(measure.name);
  }
  std::erase_if(settings.namedGoals, [&](const auto& goal) {
    const JsonView given = fields.given("goals").value().at(goal.first);
    if (!contains(names, goal.first) && given.json().place().builtIn) return true;
    const int index = fields.checkName("goals", goal.first, names);
    if (index >= 0) settings.measures[index].goal = goal.second;
    return false;
  });
  const bool withTeams = !settings.teams.sizes.empty();
  for (Measure& measure : settings.measures) {
    const bool counts = measure.players == Players::inTeamsTogether
                            ? withTeams && settings.teams.teammates == Teammates::together
                            : measure.players != (withTeams ? Players::alone : Players::inTeams);
    if (!counts) measure.goal.reset();
  }
  constexpr double kAnySpread = 10;
  settings.teams.roomSpread = settings.goalOf("team_room_spread").value_or(kAnySpread);
}

}  // namespace

std::optional<double> FairnessSettings::goalOf(std::string_view name) const {
  const auto found = std::ranges::find(measures, name, &Measure::name);
  return found == measures.end() ? std::nullopt : found->goal;
}

bool StartRules::hasFloor(std::string_view yield) const {
  return contains(namedFloors, yield, &Table<double>::value_type::first);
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
  fields.integer("edits_per_start", settings.editsPerStart, 0, 32,
                 "The most changes to the ground in one start's reach, a pond included. Resources are dealt "
                 "besides, except by `balance`. With 0 no tile changes.");
  fields.integer("retries", settings.retries, 0, 200,
                 "How many more rounds the search may take while a rule or goal is missed.");
  describeStartRules(fields, settings.rules, tables);
  describeSprings(fields, settings, tables);
  fields.flag("own_luxury", settings.ownLuxury,
              "Where luxuries are dealt, each territory gets more of one kind than any other territory has.");
  describeTeams(fields, settings, players);
  describeBiases(fields, settings, tables, players);
  describePins(fields, settings.pins, players, mapSize);
  describe(fields, settings.sites, tables);
  describeTallies(fields, settings, tables);
  fields.table("goals", settings.namedGoals, 0, 1e6,
               "The goals, by the name of their measure: the most that it may be, or for _near, "
               "_beside, _least and _distance the least.");
  if (fields.reading()) resolveGoals(fields, settings, tables);
}

}  // namespace mapgen::world
