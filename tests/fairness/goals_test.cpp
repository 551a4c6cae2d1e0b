#include <algorithm>
#include <map>
#include <set>

#include "findings.hpp"

namespace mapgen::world::audited {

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

}  // namespace mapgen::world::audited
