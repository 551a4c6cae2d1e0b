#include <algorithm>
#include <map>

#include "findings.hpp"

namespace mapgen::world::audited {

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

}  // namespace mapgen::world::audited
