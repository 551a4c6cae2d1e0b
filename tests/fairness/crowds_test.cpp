#include "findings.hpp"

namespace mapgen::world::audited {

TEST_CASE("most crowds meet every goal", "[survey]") {
  const auto [size, players, seeds] =
      GENERATE(table<std::string, int, int>({{"120x76", 16, 10}, {"168x108", 32, 5}, {"238x152", 64, 5}}));
  CAPTURE(players);
  int fair = 0;
  for (int seed = 501; seed < 501 + seeds; ++seed) {
    const Finished world(worldOf("continents", {"size=" + size, "players=" + std::to_string(players)}, seed));
    CAPTURE(seed);
    CHECK(brokenStartRules(world) == kNoFaults);
    const bool meets = meetsAllGoals(world);
    CHECK(world.map.report.balanced == meets);
    fair += meets ? 1 : 0;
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

TEST_CASE("on a large map, where the search counts samples of the land, the tiles meet the goals",
          "[survey]") {
  const Finished world(worldOf(GENERATE("continents", "pangaea"), {"size=280x180", "players=8"}, 1));
  CHECK(brokenStartRules(world) == kNoFaults);
  CHECK(meetsAllGoals(world));
}

}  // namespace mapgen::world::audited
