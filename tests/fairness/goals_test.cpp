#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "finished.hpp"
#include "support/catch.hpp"

namespace mapgen::world::audited {
namespace {

template <class Wanted>
std::vector<double> heldBySeat(const Finished& world, Wanted wanted) {
  const std::vector<TileId> tiles = idsWhere(world.tiles.ids(), [&](TileId tile) {
    return world.tiles[tile].resource.valid() && wanted(world.tiles[tile].resource);
  });
  return world.bySeat([&](int seat) {
    double sum = 0;
    for (const TileId tile : tiles) sum += world.holds(seat, tile);
    return sum;
  });
}

std::vector<double> classHeld(const Finished& world, ResourceClass kind) {
  return heldBySeat(world,
                    [&](ResourceId id) { return world.settings.tiles.tables[id].resourceClass == kind; });
}

double worthOf(const Finished& world, int seat) {
  const Layer& weight = world.map.layer("weight");
  double sum = 0;
  for (const TileId tile : world.land(seat)) sum += world.holds(seat, tile) * weight.number(tile);
  return sum;
}

double unevenKindsOf(const Finished& world) {
  const Tables& tables = world.settings.tiles.tables;
  int uneven = 0;
  for (int row = 0; row < std::ssize(tables.resources); ++row) {
    if (tables.resources[row].resourceClass != ResourceClass::strategic) continue;
    const std::vector<double> held = heldBySeat(world, [&](ResourceId id) { return id.index() == row; });
    const auto lacking = std::count(held.begin(), held.end(), 0.0);
    uneven += lacking > 0 && lacking < world.players() ? 1 : 0;
  }
  return uneven;
}

/// For each start that has a rival on foot, the walks to its rivals.
std::vector<std::vector<double>> walksToRivals(const Finished& world) {
  std::vector<std::vector<double>> walks(world.starts.size());
  for (int seat = 0; seat < world.players(); ++seat) {
    for (int other = 0; other < world.players(); ++other) {
      const int steps = world.walked[seat][world.starts[other]];
      if (world.map.starts[other].team != world.map.starts[seat].team && steps != kUnreached)
        walks[seat].push_back(steps);
    }
  }
  std::erase(walks, std::vector<double>());
  return walks;
}

double ratioOf(const std::vector<double>& figures) {
  return figures.empty() ? 0 : std::ranges::max(figures) / std::ranges::min(figures);
}

/// By seat, the tiles within some straight steps whose entry in a layer is one of these.
std::vector<double> tilesWith(const Finished& world, int steps, const char* layer,
                              const std::set<std::string>& ids) {
  return world.bySeat([&](int seat) {
    return std::ranges::count_if(world.near(seat, steps),
                                 [&](TileId tile) { return ids.contains(world.idAt(layer, tile)); });
  });
}

bool hasFreshWater(const Finished& world, int seat) {
  return world.tiles[world.starts[seat]].riverEdges != 0 ||
         std::ranges::any_of(world.near(seat, 1), [&](TileId tile) {
           return world.tiles[tile].river >= 0 || world.idAt("terrain", tile) == "lake" ||
                  (tile != world.starts[seat] && world.idAt("feature", tile) == "oasis");
         });
}

std::vector<double> coastalCapitals(const Finished& world) {
  std::vector<double> seas = tilesWith(world, 1, "terrain", {"coast", "ocean"});
  for (double& count : seas) count = std::min(count, 1.0);
  return seas;
}

/// By kind of luxury, and then by seat.
std::vector<std::vector<double>> luxuriesHeld(const Finished& world) {
  const Tables& tables = world.settings.tiles.tables;
  std::vector<std::vector<double>> held;
  for (int row = 0; row < std::ssize(tables.resources); ++row) {
    if (tables.resources[row].resourceClass == ResourceClass::luxury)
      held.push_back(heldBySeat(world, [&](ResourceId id) { return id.index() == row; }));
  }
  return held;
}

double leastOf(const std::vector<double>& figures) {
  return *std::min_element(figures.begin(), figures.end());
}

struct Finding {
  std::string metric;
  double figure;
  double goal;
  bool isLeast = false;
};

/// The goals of `continents`, by their definitions.
std::vector<Finding> findingsOf(const Finished& world) {
  const Tables& tables = world.settings.tiles.tables;
  const auto nearby = [&](const char* yield) {
    return world.bySeat([&](int seat) { return world.total(yield, seat, 2); });
  };
  std::vector<double> walks;
  std::vector<double> pressures;
  for (const std::vector<double>& rivals : walksToRivals(world)) {
    walks.push_back(leastOf(rivals));
    double sum = 0;
    for (const double steps : rivals) sum += 1 / (steps * steps);
    pressures.push_back(std::sqrt(sum));
  }
  const auto inReach = [&](auto wanted) {
    return world.bySeat([&](int seat) { return std::ranges::count_if(world.near(seat, 3), wanted); });
  };
  const auto isBarren = [&](TileId tile) {
    return std::set<std::string>{"desert", "tundra", "snow"}.contains(world.idAt("terrain", tile)) &&
           world.idAt("feature", tile) != "floodplain" && world.idAt("feature", tile) != "oasis";
  };
  const auto earlyRoom = [&](int seat) {
    return std::ranges::count_if(world.walked[seat], [](int steps) { return steps <= 8; });
  };
  const auto luxuryKinds = [held = luxuriesHeld(world)](int seat) {
    return std::ranges::count_if(held, [&](const std::vector<double>& kind) { return kind[seat] > 0; });
  };
  const auto wondersHeld = [&, all = idsWhere(world.tiles.ids(), [&](TileId tile) {
                                 return tables.isWonder(world.tiles[tile]);
                               })](int seat) {
    double sum = 0;
    for (const TileId tile : all) sum += world.holds(seat, tile);
    return sum;
  };
  const auto foodBeside = [&](int seat) {
    double best = 0;
    for (const TileId tile : world.map.grid.neighbours(world.starts[seat]))
      best = std::max(best, world.map.layer("food").number(tile));
    return best;
  };
  const auto luxuriesInReach = [&](int seat) {
    const std::vector<TileId> reach = world.near(seat, 3);
    return std::count_if(reach.begin(), reach.end(), [&](TileId tile) {
      const ResourceId id = world.tiles[tile].resource;
      return id.valid() && tables[id].resourceClass == ResourceClass::luxury;
    });
  };
  const std::vector<double> keysLacking = world.bySeat([&](int seat) {
    const std::vector<ResourceId>& keys = world.settings.fairness.rules.keyResources;
    return std::count_if(keys.begin(), keys.end(), [&](ResourceId key) { return !world.walksTo(seat, key); });
  });
  const std::vector<double> wonders = world.bySeat([&](int seat) {
    return world.anyNear(seat, 2, [&](const Tile& tile) { return tables.isWonder(tile); });
  });
  return {
      {"value_spread", rangeOverMean(world.bySeat([&](int seat) { return world.value(seat); })), 0.05},
      {"room_spread", rangeOverMean(world.bySeat([&](int seat) { return world.room(seat); })), 0.2},
      {"worth_spread", rangeOverMean(world.bySeat([&](int seat) { return worthOf(world, seat); })), 0.25},
      {"capital_hill_gap", gapOf(tilesWith(world, 0, "relief", {"hills"})), 0},
      {"capital_coast_gap", gapOf(coastalCapitals(world)), 0},
      {"fresh_water_beside", leastOf(world.bySeat([&](int seat) { return hasFreshWater(world, seat); })), 1,
       true},
      {"resources_gap", gapOf(inReach([&](TileId tile) { return world.tiles[tile].resource.valid(); })), 1},
      {"hills_gap", gapOf(tilesWith(world, 3, "relief", {"hills"})), 3},
      {"rough_gap",
       gapOf(tilesWith(world, 3, "feature", {"forest", "taiga", "rainforest", "jungle", "marsh"})), 6},
      {"barren_gap", gapOf(inReach(isBarren)), 8},
      {"early_room_ratio", ratioOf(world.bySeat(earlyRoom)), 1.5},
      {"pressure_ratio", ratioOf(pressures), 1.6},
      {"food_gap", gapOf(nearby("food")), 4},
      {"production_gap", gapOf(nearby("production")), 4},
      {"trade_gap", gapOf(nearby("trade")), 4},
      {"bonus_gap", gapOf(classHeld(world, ResourceClass::bonus)), 2},
      {"luxury_kinds_gap", gapOf(world.bySeat(luxuryKinds)), 1},
      {"wonder_gap", gapOf(world.bySeat(wondersHeld)), 1},
      {"luxury_gap", gapOf(classHeld(world, ResourceClass::luxury)), 1},
      {"strategic_gap", gapOf(classHeld(world, ResourceClass::strategic)), 1},
      {"strategic_kinds_uneven", unevenKindsOf(world), 0},
      {"rival_ratio", ratioOf(walks), 1.6},
      {"lone_starts", walks.empty() ? 0.0 : world.players() - std::ssize(walks), 0},
      {"keys_lacking", leastOf(keysLacking) + gapOf(keysLacking), 0},
      {"wonder_starts", gapOf(wonders) * std::count(wonders.begin(), wonders.end(), 1.0), 0},
      {"food_beside", leastOf(world.bySeat(foodBeside)), 2, true},
      {"luxury_near", leastOf(world.bySeat(luxuriesInReach)), 2, true}};
}

/// Checks each reported figure on the way.
bool meetsAllGoals(const Finished& world) {
  constexpr double kRounding = 1e-5;
  bool meets = true;
  for (const auto& [metric, figure, goal, isLeast] : findingsOf(world)) {
    CAPTURE(metric);
    CHECK(world.metric(metric) == Approx(figure).margin(kRounding));
    meets = meets && (isLeast ? figure >= goal : figure <= goal + kRounding);
  }
  return meets;
}

}  // namespace

TEST_CASE("standard worlds meet every goal at once, by an audit of their tiles", "[survey]") {
  const std::string preset = GENERATE("continents", "pangaea");
  int fair = 0;
  for (int seed = 1; seed <= 20; ++seed) {
    CAPTURE(preset, seed);
    const Finished world(worldOf(preset, {}, seed));
    CHECK(brokenStartRules(world) == kNoFaults);
    const bool meets = meetsAllGoals(world);
    CHECK(world.map.report.balanced == meets);
    fair += meets ? 1 : 0;
  }
  CHECK(fair >= 19);
}

TEST_CASE("other worlds and sizes meet the same goals, and on islands every capital is coastal", "[survey]") {
  int fair = 0;
  int seed = 100;
  for (const std::string preset :
       {"archipelago", "shattered-seas", "inland-sea", "terra", "fractal", "ring"}) {
    for (const char* size : {"size=tiny", "size=large"}) {
      CAPTURE(preset, size, ++seed);
      const Finished world(worldOf(preset, {size}, seed));
      if (!meetsAllGoals(world)) continue;
      ++fair;
      if (preset == "archipelago" || preset == "shattered-seas") CHECK(leastOf(coastalCapitals(world)) == 1);
      for (const Start& start : world.map.starts) {
        CHECK(std::min(start.at.y, world.map.grid.height() - 1 - start.at.y) >= 3);
        CHECK(
            (world.map.grid.wrapsX() || std::min(start.at.x, world.map.grid.width() - 1 - start.at.x) >= 3));
      }
    }
  }
  CHECK(fair >= 11);
}

TEST_CASE("most territories are richest in a luxury of their own", "[survey]") {
  int withOwn = 0;
  for (int seed = 1; seed <= 5; ++seed) {
    const Finished world(worldOf("continents", {}, seed));
    const std::vector<std::vector<double>> held = luxuriesHeld(world);
    for (int seat = 0; seat < world.players(); ++seat) {
      const std::vector<double>& most =
          *std::ranges::max_element(held, {}, [&](const std::vector<double>& kind) { return kind[seat]; });
      withOwn += std::ranges::count_if(most, [&](double count) { return count >= most[seat]; }) == 1 ? 1 : 0;
    }
  }
  CHECK(withOwn >= 34);
}

TEST_CASE("a user's own goal is met like the built-in ones, which stay") {
  const Finished world(
      worldOf("continents",
              {R"(fairness.tallies.plains={"over": "near", "each": 1, "terrains": ["plains"]})",
               "fairness.goals.plains_gap=4",
               R"(fairness.tallies.cattle={"over": "held", "each": 1, "resources": ["cattle"]})",
               "fairness.goals.cattle_least=2", "size=small"},
              GENERATE(1, 2, 3)));
  const std::vector<double> cattle =
      heldBySeat(world, [&](ResourceId id) { return world.settings.tiles.tables[id].id == "cattle"; });
  CHECK(gapOf(tilesWith(world, 2, "terrain", {"plains"})) <= 4);
  CHECK(leastOf(cattle) >= 2);
  CHECK(meetsAllGoals(world));
}

TEST_CASE("a list of tallies, as earlier releases took it, leaves the built-in goals in force") {
  const auto settings = readSettings<WorldSettings>(
      presetWith("continents", {R"(fairness.tallies=[{"id": "rich", "each": 1, "at_least": {"food": 3}}])",
                                "fairness.goals.rich_gap=1"}));
  CHECK(settings.fairness.goalOf("rich_gap") == 1);
  CHECK(settings.fairness.goalOf("hills_gap") == 3);
}

TEST_CASE("a bias excuses its start from the goal that it contradicts, and a player may have two") {
  const Finished world(worldOf("pangaea", {R"(fairness.biases=["coast+hills", "inland"])"}, GENERATE(1, 2)));
  std::vector<double> coastal = coastalCapitals(world);
  CHECK(coastal[0] == 1);
  CHECK(coastal[1] == 0);
  CHECK(tilesWith(world, 1, "relief", {"hills"})[0] >= 3);
  CHECK(gapOf({coastal.begin() + 2, coastal.end()}) == 0);
  CHECK(world.map.report.balanced);
}

TEST_CASE("teammates are near each other, and teams have like fronts", "[survey]") {
  int fair = 0;
  for (int seed = 1; seed <= 8; ++seed) {
    CAPTURE(seed);
    const Finished world(worldOf("pangaea", {"size=small", "players=6", "fairness.teams=[3,3]"}, seed));
    const auto nearest = [&](bool ally) {
      return world.bySeat([&](int seat) {
        int least = kUnreached;
        for (int other = 0; other < world.players(); ++other) {
          if (other != seat && (other / 3 == seat / 3) == ally)
            least = std::min(least, world.walked[seat][world.starts[other]]);
        }
        return least;
      });
    };
    const std::vector<double> allies = nearest(true);
    const std::vector<double> rivals = nearest(false);
    std::vector<double> fronts(2);
    std::vector<double> walks(2);
    bool alliesAreNear = true;
    for (int seat = 0; seat < world.players(); ++seat) {
      fronts[seat / 3] += rivals[seat] <= 1.5 * leastOf(rivals) ? 1 : 0;
      walks[seat / 3] += rivals[seat];
      alliesAreNear = alliesAreNear && allies[seat] <= 1.5 * rivals[seat];
    }
    CHECK(world.metric("team_front_gap") == gapOf(fronts));
    CHECK(world.metric("team_rival_ratio") == Approx(ratioOf(walks)).margin(1e-5));
    fair += alliesAreNear && gapOf(fronts) == 0 && ratioOf(walks) <= 1.3 ? 1 : 0;
  }
  CHECK(fair >= 7);
}

TEST_CASE("all players can walk to a rival or none can, with odd numbers and with many teams", "[survey]") {
  const auto [preset, players, teams] =
      GENERATE(table<std::string, std::string, std::string>({{"shattered-seas", "5", "null"},
                                                             {"shattered-seas", "7", "null"},
                                                             {"shattered-seas", "6", "[3,3]"},
                                                             {"continents", "6", "[2,2,2]"},
                                                             {"continents", "8", "[2,2,2,2]"}}));
  for (int seed = 1; seed <= 4; ++seed) {
    CAPTURE(preset, players, teams, seed);
    const std::string teamSize = teams == "null" ? "1" : teams.substr(1, 1);
    const Finished world(worldOf(
        preset, {"players=" + players, "fairness.teams=" + teams, "landmasses.team_size=" + teamSize}, seed));
    const auto withRival = std::ssize(walksToRivals(world));
    CHECK((withRival == 0 || withRival == world.players()));
  }
}

TEST_CASE("a team's goal names a start of the weaker team") {
  const Finished world(
      worldOf("pangaea",
              {"size=small", "players=6", "fairness.teams=[3,3]", "fairness.goals.team_value_spread=0",
               "fairness.edits_per_start=0", "fairness.retries=0"},
              GENERATE(range(1, 7))));
  std::vector<double> totals(2);
  for (int seat = 0; seat < world.players(); ++seat) totals[seat / 3] += world.value(seat);
  if (totals[0] == totals[1]) return;
  const int named =
      JsonView(world.map.report.details).at("worst_starts").at("team_value_spread").integer() - 1;
  CHECK(totals[named / 3] == leastOf(totals));
}

TEST_CASE("the measures are true on every grid and with both kinds of river, and on unrepaired land") {
  const Settings settings = GENERATE(Settings{"grid=hex-flat", "rivers=edges"}, Settings{"grid=square"},
                                     Settings{"grid=square", "neighbours=4", "rivers=edges"},
                                     Settings{"fairness.edits_per_start=0", "fairness.retries=0"});
  const int seed = GENERATE(1, 2);
  CAPTURE(settings, seed);
  const Finished world(worldOf("continents", settings, seed));
  const bool meets = meetsAllGoals(world);
  CHECK((world.map.report.balanced && world.map.report.ok) == meets);
}

TEST_CASE("the report names the start that fares worst") {
  const Finished world(
      worldOf("continents", {"fairness.edits_per_start=0", "fairness.retries=0"}, GENERATE(1, 2, 3)));
  const JsonView worst = JsonView(world.map.report.details).at("worst_starts");
  const std::vector<double> food = world.bySeat([&](int seat) { return world.total("food", seat, 2); });
  const std::vector<double> worth = world.bySeat([&](int seat) { return worthOf(world, seat); });
  CHECK(food[worst.at("food_gap").integer() - 1] == leastOf(food));
  CHECK(worth[worst.at("worth_spread").integer() - 1] == Approx(leastOf(worth)));
}

TEST_CASE("starts that are equal still differ in character", "[survey]") {
  std::set<std::string> grounds;
  for (int seed = 1; seed <= 4; ++seed) {
    const Finished world(worldOf("continents", {}, seed));
    for (int seat = 0; seat < world.players(); ++seat) {
      std::map<std::string, int> counts;
      for (const TileId tile : world.near(seat, 2)) ++counts[world.map.layer("terrain").entry(tile)->id];
      for (const auto& [terrain, count] : counts) {
        if (count >= 8) grounds.insert(terrain);
      }
    }
  }
  for (const char* terrain : {"grassland", "plains"}) CHECK(grounds.contains(terrain));
}

TEST_CASE("neither region is richer, and each team keeps to one", "[survey]") {
  std::map<Region, std::vector<double>> luxuries;
  std::map<Region, std::vector<double>> worths;
  for (int seed = 25; seed <= 44; ++seed) {
    CAPTURE(seed);
    const Finished world(worldOf("continents", {"fairness.teams=[4,4]"}, seed));
    const std::vector<double> held = classHeld(world, ResourceClass::luxury);
    for (int seat = 0; seat < world.players(); ++seat) {
      const Region region = world.tiles[world.starts[seat]].region;
      luxuries[region].push_back(held[seat]);
      worths[region].push_back(worthOf(world, seat));
      const std::vector<std::string>& warnings = world.map.report.warnings;
      if (region != world.tiles[world.starts[seat / 4 * 4]].region)
        CHECK(std::any_of(warnings.begin(), warnings.end(), [](const std::string& text) {
          return text.find("split across the ocean") != std::string::npos;
        }));
    }
  }
  for (const auto& figures : {luxuries, worths})
    CHECK(meanOf(figures.at(Region::homelands)) ==
          Approx(meanOf(figures.at(Region::distantLands))).epsilon(0.05));
}

TEST_CASE("most crowds meet every goal", "[survey]") {
  const auto [size, players, seeds] =
      GENERATE(table<std::string, int, int>({{"120x76", 16, 10}, {"168x108", 32, 5}, {"238x152", 64, 5}}));
  CAPTURE(players);
  int fair = 0;
  for (int seed = 501; seed < 501 + seeds; ++seed) {
    const Finished world(worldOf("continents", {"size=" + size, "players=" + std::to_string(players)}, seed));
    CAPTURE(seed);
    CHECK(brokenStartRules(world) == kNoFaults);
    CHECK(world.map.report.balanced == meetsAllGoals(world));
    fair += meetsAllGoals(world) ? 1 : 0;
  }
  CHECK(2 * fair > seeds);
}

TEST_CASE("a crowd on untempered land keeps the hard rules and has like values and rooms", "[survey]") {
  const Finished world(
      worldOf("continents", {"size=168x108", "players=32", "temper_for_crowds=false"}, GENERATE(1, 2)));
  CHECK(brokenStartRules(world) == kNoFaults);
  CHECK(world.map.report.balanced == meetsAllGoals(world));
  CHECK(world.metric("value_spread") <= 0.05);
  CHECK(world.metric("room_spread") <= 0.2);
  CHECK(world.metric("capital_hill_gap") == 0);
}

TEST_CASE("a crowd on a frozen world gives up goals before any hard rule", "[survey]") {
  const int seed = GENERATE(range(10, 16));
  CAPTURE(seed);
  const Finished world(
      worldOf("continents",
              {"size=120x76", "players=24", "tiles.climate.temperature=-18", "fairness.retries=1"}, seed));
  CHECK(brokenStartRules(world) == kNoFaults);
}

TEST_CASE("a crowd with starts in a desert has each key resource in reach of all or of none", "[survey]") {
  const Finished world(
      worldOf("continents", {"size=238x152", "players=64", "temper_for_crowds=false"}, GENERATE(7005, 7024)));
  CHECK(brokenStartRules(world) == kNoFaults);
}

TEST_CASE("three teams each keep to one region", "[survey]") {
  const int size = GENERATE(2, 3, 4);
  const int seed = GENERATE(1, 2);
  CAPTURE(size, seed);
  const std::string each = std::to_string(size);
  const Finished world(worldOf("continents",
                               {"fairness.teams=[" + each + "," + each + "," + each + "]",
                                "players=" + std::to_string(3 * size), "landmasses.team_size=" + each},
                               seed));
  for (int seat = 0; seat < world.players(); ++seat)
    CHECK(world.tiles[world.starts[seat]].region == world.tiles[world.starts[seat - seat % size]].region);
  CHECK(meetsAllGoals(world));
}

TEST_CASE("a team that must share two landmasses keeps to one region, and leaves nobody alone", "[survey]") {
  const Finished world(
      worldOf("fractal", {"fairness.teams=[4,4]", "landmasses.team_size=4"}, GENERATE(range(1, 7))));
  for (int seat = 0; seat < world.players(); ++seat) {
    CHECK(world.tiles[world.starts[seat]].region == world.tiles[world.starts[seat - seat % 4]].region);
    CHECK(std::ranges::count_if(world.starts,
                                [&](TileId other) { return world.walked[seat][other] != kUnreached; }) == 2);
  }
}

TEST_CASE("on a large map, where the search counts samples of the land, the tiles meet the goals",
          "[survey]") {
  const Finished world(worldOf(GENERATE("continents", "pangaea"), {"size=280x180", "players=8"}, 1));
  CHECK(brokenStartRules(world) == kNoFaults);
  CHECK(meetsAllGoals(world));
}

}  // namespace mapgen::world::audited
