#include <algorithm>
#include <map>
#include <set>

#include "core/format.hpp"
#include "finished.hpp"
#include "flags/shorthand.hpp"
#include "geometry/routes.hpp"
#include "support/catch.hpp"
#include "world/7_fairness/starts.hpp"
#include "world/judge/judge.hpp"

namespace mapgen::world::audited {
namespace {

void checkFigures(const Finished& world) {
  std::vector<double> values;
  std::vector<double> rooms;
  double error = 0;
  for (int seat = 0; seat < world.players(); ++seat) {
    values.push_back(world.value(seat));
    rooms.push_back(world.room(seat));
    const Start& start = world.map.starts[seat];
    const double difference = JsonView(start.details).at("difference").number();
    error = std::max({error, std::abs(start.value - values.back()), std::abs(start.room - rooms.back()),
                      std::abs(start.value - world.metric("mean_value") - difference)});
  }
  CHECK(error < 1e-5);
  CHECK(world.metric("value_spread") == Approx(rangeOverMean(values)).margin(1e-5));
  CHECK(world.metric("room_spread") == Approx(rangeOverMean(rooms)).margin(1e-5));
}

/// Compares a repaired map with the same land unrepaired.
Faults illegalEdits(const Finished& before, const Finished& after) {
  const Tables& tables = after.settings.tiles.tables;
  const Grid& grid = after.map.grid;
  Faults faults;
  const auto demand = [&](bool holds, const char* fault) {
    if (!holds) faults.emplace_back(fault);
  };
  std::set<TileId> listed;
  std::set<std::pair<TileId, std::string>> entries;
  std::vector<int> spent(after.players());
  for (const std::string list : {"edits", "dealt"}) {
    const std::vector<JsonView> edits = JsonView(after.map.report.details).at(list).items();
    demand(after.metric(list) == static_cast<double>(edits.size()), "miscounted");
    for (const JsonView& edit : edits) {
      const TileId tile = grid.at({edit.at("x").integer(), edit.at("y").integer()});
      listed.insert(tile);
      demand(entries.emplace(tile, edit.at("layer").text()).second, "edited twice");
      const LegendEntry* now = after.map.layer(edit.at("layer").text()).entry(tile);
      demand(edit.find("to") ? now != nullptr && now->id == edit.at("to").text() : now == nullptr,
             "listed wrongly");
      if (list == "dealt") {
        for (const PerTile<int>& steps : after.flown)
          demand(steps[tile] > 3 || edit.at("layer").text() == "resource",
                 "ground changed outside the budget");
        continue;
      }
      const int seat = edit.at("start").integer(1, after.players()) - 1;
      demand(after.flown[seat][tile] <= 3, "out of reach");
      demand(++spent[seat] <= after.settings.fairness.editsPerStart, "over budget");
    }
  }
  const auto wondersOf = [&](const Finished& world) {
    std::multiset<FeatureId> wonders;
    for (const Tile& tile : world.tiles) {
      if (tables.isWonder(tile)) wonders.insert(tile.feature);
    }
    return wonders;
  };
  demand(wondersOf(before) == wondersOf(after), "wonders came or went");
  for (const TileId tile : grid.tiles()) {
    const Tile& was = before.tiles[tile];
    const Tile& is = after.tiles[tile];
    const bool isPond = is.terrain == tables.lake && was.terrain != tables.lake;
    Tile rest = is;
    rest.freshWater = was.freshWater;
    demand((was != rest) == listed.contains(tile), "not listed");
    if (was == rest) continue;
    const int fromStart =
        std::ranges::min(after.flown, {}, [&](const PerTile<int>& steps) { return steps[tile]; })[tile];
    const auto hadItsTerrain = [&](TileId next) { return before.tiles[next].terrain == is.terrain; };
    if (isPond) rest.climate = was.climate;
    if (isPond ? fromStart == 1
               : fromStart <= 3 && !tables.isWater(was) && !tables.isWater(is) &&
                     std::ranges::any_of(grid.within(tile, 2), hadItsTerrain))
      rest.terrain = was.terrain;
    rest.resource = was.resource;
    rest.feature = was.feature;
    if (!isPeak(was.relief) && !isPeak(is.relief)) rest.relief = was.relief;
    demand(rest == was, "changed the land");
    demand(isPond || tables.isPassable(was) == tables.isPassable(is), "passability changed");
    demand(!is.feature.valid() || tables[is.feature].habitat.suits(is), "feature out of its habitat");
    if (is.resource.valid()) {
      demand(tables[is.resource].habitat.suits(is), "resource out of its habitat");
      for (const TileId other : grid.within(tile, tables[is.resource].spacing - 1))
        demand(other == tile || after.tiles[other].resource != is.resource, "resource too near another");
    } else if (was.resource.valid() && was.region != Region::none) {
      const auto left = std::count_if(after.tiles.begin(), after.tiles.end(), [&](const Tile& other) {
        return other.resource == was.resource && other.region == was.region;
      });
      demand(left >= tables[was.resource].minimumPerRegion, "below the regional minimum");
    }
  }
  return faults;
}

Finished unrepaired(const std::string& preset, Settings settings, int seed) {
  settings.insert(settings.end(), {"fairness.edits_per_start=0", "fairness.retries=0"});
  return Finished(worldOf(preset, settings, seed));
}

std::set<std::string> failedRules(const Report& report) {
  std::set<std::string> ids;
  for (const RuleResult& rule : report.rules) {
    if (!rule.ok) ids.insert(rule.id);
  }
  return ids;
}

Json withFlag(std::string_view flag, const std::vector<std::string>& values, const Settings& settings = {}) {
  Json preset = presetWith("continents", settings);
  for (const Shorthand& shorthand : startShorthands()) {
    if (shorthand.flag == flag) shorthand.apply(preset, values);
  }
  return preset;
}

}  // namespace

TEST_CASE("the search carries wonders, and neither makes nor loses one", "[survey]") {
  const Settings settings{"size=tiny", "tiles.wonders=10"};
  for (int seed = 1; seed <= 20; ++seed) {
    CAPTURE(seed);
    const Finished world(worldOf("continents", settings, seed));
    CHECK(illegalEdits(unrepaired("continents", settings, seed), world) == kNoFaults);
  }
}

TEST_CASE("no pond is dug under a start, however crowded the map") {
  const Finished world(worldOf("continents", {"size=24x16", "players=24"}, GENERATE(1, 2, 3)));
  for (const TileId start : world.starts) CHECK(world.map.layer("passable").values[start] == 1);
}

TEST_CASE("every world preset keeps the hard rules and reports true figures", "[survey]") {
  int seed = 0;
  for (const std::string& preset : builtInPresets()) {
    if (kindOf(loadPreset(preset)) != Kind::world) continue;
    for (const Settings& size : {Settings{}, Settings{"size=60x38", "players=4"}}) {
      CAPTURE(preset, size, ++seed);
      const Finished world(worldOf(preset, size, seed));
      CHECK(world.map.report.ok);
      CHECK(brokenStartRules(world) == kNoFaults);
      checkFigures(world);
    }
  }
}

TEST_CASE("any shape with 400 tiles a player keeps the hard rules") {
  const Settings shape =
      GENERATE(Settings{"size=30x30", "players=2"}, Settings{"size=31x120", "players=9"},
               Settings{"size=161x30", "players=12", "wrap=none"},
               Settings{"size=50x40", "players=5", "wrap=xy"}, Settings{"size=40x30", "players=1"});
  const int seed = GENERATE(1, 2, 3);
  CAPTURE(shape, seed);
  const Finished world(worldOf("continents", shape, seed));
  CHECK(brokenStartRules(world) == kNoFaults);
  checkFigures(world);
}

TEST_CASE("every change to a standard world is legal and listed", "[survey]") {
  const std::string preset = GENERATE("continents", "pangaea");
  const int seed = GENERATE(range(1, 7));
  CAPTURE(preset, seed);
  const Finished world(worldOf(preset, {}, seed));
  CHECK(illegalEdits(unrepaired(preset, {}, seed), world) == kNoFaults);
}

TEST_CASE("stricter rules are met, within a larger budget") {
  const Settings settings{"size=tiny",
                          "fairness.min_distance=9",
                          "fairness.floors.food=26",
                          "fairness.floors.production=12",
                          "fairness.water_steps=1",
                          "fairness.edits_per_start=20"};
  const int seed = GENERATE(1, 2, 3);
  const Finished world(worldOf("continents", settings, seed));
  CHECK(brokenStartRules(world) == kNoFaults);
  CHECK(illegalEdits(unrepaired("continents", settings, seed), world) == kNoFaults);
}

TEST_CASE("a rule that cannot be met is named, and the best map is kept") {
  const auto [setting, rule] =
      GENERATE(table<std::string, std::string>({{"fairness.min_distance=50", "start_distance"},
                                                {"fairness.min_land=5000", "start_land"},
                                                {"fairness.floors.food=500", "start_food"},
                                                {"fairness.floors.food=100000", "start_food"}}));
  const Finished world(worldOf("continents", {"size=tiny", setting}, 1));
  CHECK_FALSE(world.map.report.ok);
  CHECK(failedRules(world.map.report).contains(rule));
  CHECK(std::set(world.starts.begin(), world.starts.end()).size() == 4);
  CHECK_THROWS_WITH(worldOf("continents", {"size=12x10", "players=100"}, 1), Mentions("start_tile"));
}

TEST_CASE("a missed goal is reported, after a bounded number of retries") {
  const Map map = worldOf(
      "continents",
      {"size=tiny", "fairness.goals.value_spread=0", "fairness.goals.room_spread=0", "fairness.retries=2"},
      1);
  CHECK(map.report.ok);
  CHECK_FALSE(map.report.balanced);
  CHECK(map.report.metric("retries") == 2);
}

TEST_CASE("a world with no players has every metric and no start") {
  const Map map = worldOf("continents", {"size=tiny", "players=0"}, 1);
  CHECK(map.starts.empty());
  CHECK(map.report.balanced);
  for (const std::string& name : fairnessMetricNames(readSettings<WorldSettings>(map.recipe.preset).fairness))
    CHECK(map.report.metric(name) == 0);
}

TEST_CASE("the judge finds what was changed by hand") {
  Finished world(worldOf("continents", {}, 5));
  const Tables& tables = world.settings.tiles.tables;
  std::vector<Start> starts = world.map.starts;
  const auto failed = [&] {
    Report report;
    const Frame frame = frameOf(world.settings);
    const PerTile<int> zones;
    const StartContext context{frame, tables, world.settings.fairness, zones};
    reportStarts(context, world.tiles, judgeStarts(context, world.tiles, starts, {}), starts, report);
    return failedRules(report);
  };
  SECTION("a start on top of another") {
    starts[1].at = starts[0].at;
    CHECK(failed().contains("start_distance"));
  }
  SECTION("a start that is missing") {
    starts.pop_back();
    CHECK(failed().contains("start_count"));
  }
  SECTION("a start sunk in the ocean") {
    for (const TileId tile : world.near(2, 3)) world.tiles[tile] = Tile{tables.ocean};
    const std::set<std::string> ids = failed();
    for (const char* id : {"start_tile", "start_land", "start_production", "value_spread", "room_spread"})
      CHECK(ids.contains(id));
  }
  SECTION("a key resource for one start alone") {
    const ResourceId key = world.settings.fairness.rules.keyResources.at(0);
    for (Tile& tile : world.tiles) tile.resource = ResourceId();
    world.tiles[world.starts[3]].resource = key;
    CHECK(failed().contains("key_" + tables[key].id));
  }
}

TEST_CASE("starts and edits keep a symmetry exact") {
  const Settings settings =
      GENERATE(Settings{"symmetry=mirror", "fairness.teams=[4,4]"}, Settings{"symmetry=rotate2"},
               Settings{"symmetry=rotate3", "players=6", "fairness.teams=[2,2,2]"},
               Settings{"symmetry=rotate6", "players=6"});
  const int seed = GENERATE(1, 2);
  CAPTURE(settings, seed);
  const Finished world(worldOf("continents", settings, seed));
  CHECK(brokenStartRules(world) == kNoFaults);
  CHECK(illegalEdits(unrepaired("continents", settings, seed), world) == kNoFaults);
  checkFigures(world);
  const Symmetry symmetry = frameOf(world.settings).symmetry;
  for (int seat = 0; seat < world.players(); ++seat) {
    const auto twin =
        std::find(world.starts.begin(), world.starts.end(), symmetry.image(world.starts[seat], 1));
    REQUIRE(twin != world.starts.end());
    const Start& image = world.map.starts[twin - world.starts.begin()];
    CHECK(image.value == Approx(world.map.starts[seat].value));
    CHECK(image.room == Approx(world.map.starts[seat].room));
    CHECK(image.team != world.map.starts[seat].team);
  }
  const PerTile<std::int32_t>& weight = world.map.layer("weight").values;
  CHECK(idsWhere(weight.ids(), [&](TileId tile) {
          return weight[tile] != weight[symmetry.leader(tile)];
        }).empty());
}

TEST_CASE("teams have equal totals, and start together or spread") {
  std::map<std::string, int> stepsToMates;
  for (const std::string teammates : {"together", "spread"}) {
    for (int seed = 1; seed <= 4; ++seed) {
      const Finished world(
          worldOf("pangaea", {"fairness.teams=[4,4]", "fairness.teammates=" + teammates}, seed));
      std::vector<double> totals(2);
      for (int seat = 0; seat < 8; ++seat) {
        REQUIRE(world.map.starts[seat].team == seat / 4);
        totals[seat / 4] += world.value(seat);
        for (int mate = seat / 4 * 4; mate < seat; ++mate)
          stepsToMates[teammates] += world.flown[seat][world.starts[mate]];
      }
      CHECK(world.metric("team_value_spread") == Approx(rangeOverMean(totals)).margin(1e-5));
      CHECK(rangeOverMean(totals) <= 0.02);
    }
  }
  CHECK(stepsToMates["together"] < 0.8 * stepsToMates["spread"]);
}

TEST_CASE("biases are honoured and reported") {
  int met = 0;
  for (int seed = 1; seed <= 8; ++seed) {
    const Finished world(worldOf("continents", {R"(fairness.biases=["river","none","coast"])"}, seed));
    const Tables& tables = world.settings.tiles.tables;
    const bool onRiver = world.tiles[world.starts[0]].river >= 0;
    const auto seas = findComponents(world.map.grid, [&](TileId tile) {
      return tables.isWater(world.tiles[tile]) && world.tiles[tile].terrain != tables.lake;
    });
    const std::vector<TileId> beside = world.near(2, 1);
    const bool onCoast =
        std::any_of(beside.begin(), beside.end(), [&](TileId tile) { return seas.sizeAt(tile) > 1000; });
    CHECK(JsonView(world.map.starts[0].details).at("bias_met").flag() == onRiver);
    CHECK(JsonView(world.map.starts[2].details).at("bias_met").flag() == onCoast);
    CHECK(world.map.starts[1].details.find("bias") == nullptr);
    met += static_cast<int>(onRiver) + static_cast<int>(onCoast);
  }
  CHECK(met >= 15);
}

TEST_CASE("pinned starts stand where they are asked to, and the others make room") {
  const int seed = GENERATE(1, 2, 3);
  const Map free = worldOf("continents", {}, seed);
  const Coord at = free.starts[4].at;
  const Finished world(worldOf(
      "continents",
      {"fairness.seed=9", formatted(R"(fairness.pins=[{{"start":2,"x":{},"y":{}}}])", at.x, at.y)}, seed));
  CHECK(world.map.starts[1].at == at);
  CHECK(brokenStartRules(world) == kNoFaults);
  CHECK_THROWS_WITH(worldOf("continents", {R"(fairness.pins=[{"start":1,"x":0,"y":0}])"}, seed),
                    Mentions("pinned to 0,0"));
}

TEST_CASE("--teams and --bias are shorthands for settings") {
  const auto teams = readSettings<WorldSettings>(withFlag("teams", {"2v2V1"}));
  CHECK(teams.players == 5);
  CHECK(teams.fairness.teams.sizes == std::vector{2, 2, 1});
  CHECK(readSettings<WorldSettings>(withFlag("bias", {"3=coast,river", "1=desert"})).fairness.biasNames ==
        Settings{"desert", "none", "coast", "river"});
  CHECK(readSettings<WorldSettings>(withFlag("bias", {"1=inland", "1=hills"})).fairness.biasNames ==
        Settings{"inland+hills"});
  for (const char* bad : {"", "4", "4v", "v4", "0v4", "4vs4", "-1v2", "100v100", "4v99999999999"})
    CHECK_THROWS_WITH(withFlag("teams", {bad}), Mentions("--teams"));
  for (const char* bad : {"", "0=coast", "x=coast", "1=", "999=coast"})
    CHECK_THROWS_WITH(withFlag("bias", {bad}), Mentions("--bias"));
  CHECK_THROWS_WITH(readSettings<WorldSettings>(withFlag("teams", {"4v4"}, {"players=6"})),
                    Mentions("hold 8 players"));
}

TEST_CASE("fairness settings that make no sense are refused with their cause") {
  const auto [setting, cause] =
      GENERATE(table<std::string, std::string>({{"fairness.teams=[8]", "two or more"},
                                                {"fairness.teams=[3,3]", "the map has 8"},
                                                {"fairness.goals.fod_gap=2", "\"food_gap\""},
                                                {"fairness.biases=rivr", "\"river\""},
                                                {"fairness.biases=ocean", "unknown name"},
                                                {"fairness.biases=coast+inland", "contradict"},
                                                {"fairness.biases=coast+river+hills", "at most two"},
                                                {"fairness.tallies.hills.excused_by=hils", "\"hills\""},
                                                {"fairness.key_resources=irn", "\"iron\""},
                                                {R"(fairness.key_resources=["iron","iron"])", "twice"}}));
  CHECK_THROWS_WITH(readSettings<WorldSettings>(presetWith("continents", {setting})), Mentions(cause));
}

}  // namespace mapgen::world::audited
