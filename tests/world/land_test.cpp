#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <set>

#include "sample.hpp"
#include "support/catch.hpp"

namespace mapgen::test {
namespace {

using Settings = std::vector<std::string>;

Sample landSample(const std::string& preset, Settings settings, int seed) {
  // The starts need only be seated.
  settings.emplace_back("fairness.retries=0");
  return Sample(worldGenerator(preset, settings)->generate(Seed(seed)));
}

std::vector<std::vector<int>> settledAreas(const Sample& world) {
  auto areas = world.groups([&passable = world["passable"]](int tile) { return passable[tile] == 1; });
  std::erase_if(areas, [&](const std::vector<int>& area) { return world.startsIn(area) == 0; });
  return areas;
}

void checkSharing(const Sample& world) {
  std::set<int> starts;
  std::set<double> tilesEach;
  for (const std::vector<int>& area : settledAreas(world)) {
    starts.insert(world.startsIn(area));
    tilesEach.insert(static_cast<double>(area.size()) / world.startsIn(area));
  }
  CHECK((*starts.begin() > 1 || *starts.rbegin() == 1));
  CHECK(*tilesEach.rbegin() / *tilesEach.begin() < 1.04);
}

}  // namespace

TEST_CASE("land keeps its share, and deep ocean parts the regions, on every grid") {
  const std::vector<Settings> shapes{{"wrap=none"}, {"wrap=xy"}, {"symmetry=mirror"}, {"symmetry=rotate2"}};
  int seed = 0;
  for (const Settings& grid : {Settings{"grid=hex-flat"}, {"grid=square"}, {"grid=square", "neighbours=4"}}) {
    std::vector<Settings> cases = shapes;
    cases.push_back({grid[0] == "grid=square" ? "symmetry=rotate4" : "symmetry=rotate6", "size=55x55"});
    for (Settings settings : cases) {
      settings.insert(settings.begin(), {"size=tiny", "players=0"});
      settings.insert(settings.end(), grid.begin(), grid.end());
      const Sample world = landSample("continents", settings, ++seed);
      CAPTURE(settings, seed);
      const bool hexagon = settings[2] == "symmetry=rotate6";
      CHECK(world.countOf(world.isLand()) / (hexagon ? 1 + 3 * 27 * 28 : world.count) ==
            Approx(0.34).margin(0.03));
      const Sample::Test ocean = world.is("terrain", "ocean");
      const auto& region = world["region"];
      CHECK(world.countOf([&](int tile) {
        return !ocean(tile) && world.touches(tile, [&](int next) {
          return ocean(next) ? world.land[tile] != 0 : region[next] != region[tile];
        });
      }) == 0);
    }
  }
}

TEST_CASE("nobody is alone while others share, and each landmass has room in proportion to its players") {
  int seed = 0;
  for (const std::string preset : {"continents", "fractal", "terra", "shattered-seas"}) {
    for (const std::string size : {"tiny", "small", "standard", "huge"}) {
      CAPTURE(preset, size, seed);
      checkSharing(landSample(preset, {"size=" + size}, ++seed));
    }
  }
  for (const Settings& settings : {Settings{"size=tiny", "players=3"},
                                   {"size=small", "players=5"},
                                   {"players=7", "grid=square"},
                                   {"grid=square", "neighbours=4"}}) {
    for (int repeat = 0; repeat < 2; ++repeat) {
      CAPTURE(settings, seed);
      checkSharing(landSample("continents", settings, ++seed));
    }
  }
}

TEST_CASE("a team shares one landmass") {
  for (const Settings& settings : {Settings{"players=8", "fairness.teams=[4,4]", "landmasses.team_size=4"},
                                   {"size=small", "fairness.teams=[3,3]", "landmasses.team_size=3"},
                                   {"size=small", "fairness.teams=[2,2,2]", "landmasses.team_size=2"},
                                   {"size=tiny", "fairness.teams=[2,2]", "landmasses.team_size=2"}}) {
    for (int seed = 28; seed <= 29; ++seed) {
      const Sample world = landSample("continents", settings, seed);
      std::map<int, int> landmassOf;
      for (const Start& start : world.map.starts) {
        const int landmass = world["landmass"][world.tileOf(start)];
        CAPTURE(settings, seed);
        CHECK(landmassOf.emplace(start.team, landmass).first->second == landmass);
      }
    }
  }
}

TEST_CASE("settled land lies at like latitudes, and each region has as many islands for each player") {
  constexpr int kSeeds = 12;
  std::array<double, 2> inshore{};
  double remote = 0;
  for (int seed = 1; seed <= kSeeds; ++seed) {
    const Sample world = landSample("continents", {}, seed);
    std::set<double> latitudes;
    for (const std::vector<int>& area : settledAreas(world)) {
      double degrees = 0;
      for (const int tile : area)
        degrees += std::abs(90 - 180 * (std::floor(1.0 * tile / world.width) + 0.5) / world.height);
      latitudes.insert(degrees / static_cast<double>(area.size()));
    }
    CAPTURE(seed);
    CHECK(*latitudes.rbegin() - *latitudes.begin() < 14);

    std::set<int> settled;
    std::array<int, 2> players{};
    for (const Start& start : world.map.starts) {
      settled.insert(world["landmass"][world.tileOf(start)]);
      ++players.at(world["region"][world.tileOf(start)]);
    }
    const Sample::Test ocean = world.is("terrain", "ocean");
    for (const std::vector<int>& reach : world.groups([&](int tile) { return !ocean(tile); })) {
      const auto islands = static_cast<double>(std::count_if(reach.begin(), reach.end(), [&](int tile) {
        return world.land[tile] != 0 && !settled.contains(world["landmass"][tile]);
      }));
      const int region = world["region"][reach.front()];
      if (world.startsIn(reach) > 0)
        inshore.at(region) += islands / players.at(region) / kSeeds;
      else
        remote += islands / kSeeds;
    }
  }
  CHECK(inshore[0] > 4);
  CHECK(inshore[1] == Approx(inshore[0]).epsilon(0.05));
  CHECK(remote > 80);
}

TEST_CASE("a large map has many narrow ranges, few volcanoes, and no sealed valley") {
  const Sample world = landSample("continents", {"size=400x250", "players=0"}, 7);
  const Sample::Test peak = [&relief = world["relief"]](int tile) { return relief[tile] >= 2; };
  const auto ranges = world.groups(peak);
  CHECK(world.countOf(peak) / world.countOf(world.isLand()) == Approx(0.1).margin(0.01));
  CHECK(std::count_if(ranges.begin(), ranges.end(), [](const auto& range) { return range.size() >= 5; }) >=
        45);
  CHECK(world.countOf([&](int tile) { return peak(tile) && world.touches(tile, std::not_fn(peak)); }) >=
        0.7 * world.countOf(peak));
  CHECK(world.countOf(world.is("relief", "volcano")) == Approx(50).margin(30));
  CHECK(world.map.report.metric("wonders") == 14);
  const auto lakes = world.groups(world.is("terrain", "lake"));
  CHECK(lakes[lakes.size() / 2].size() >= 5);
  std::set<int> landmasses;
  for (const std::vector<int>& area :
       world.groups([&](int tile) { return world.land[tile] != 0 && !peak(tile); }))
    CHECK(landmasses.insert(world["landmass"][area.front()]).second);
}

TEST_CASE("a count that the land cannot meet is reported, from any stage") {
  struct Case {
    std::string preset;
    Settings settings;
    std::string warning;
  };
  for (Case given : {Case{"continents",
                          {"plates.count=200", "points.hexes_per_coarse_cell=1000"},
                          "plates.count asks for 168"},
                     {"archipelago",
                      {"landmasses.homelands_continents=9"},
                      "homelands_continents asks for 9, and the map has 2"},
                     {"continents", {"islands.groups=[]"}, "island_share asks for 109 tiles"},
                     {"fractal",
                      {"players=5", "landmasses.fewest_players_per_landmass=3"},
                      "a landmass has 2 of the starts"},
                     {"continents",
                      {"players=9", "landmasses.team_size=3", "landmasses.homelands_players=[0.4,0.45]"},
                      "one team is split across the ocean"}}) {
    given.settings.insert(given.settings.end(), {"size=tiny", "fairness.retries=0"});
    const auto generator = worldGenerator(given.preset, given.settings);
    const auto whole = generator->run(Seed(1), {});
    CAPTURE(given.settings, whole->map()->report.warnings);
    CHECK(Sample(*whole->map()).warnsOf(given.warning));
    const Json data = parseJson(toText(whole->stageData(5)), "stage");
    CHECK(Sample(*generator->run(Seed(1), {.resume = Resume{5, &data}})->map()).warnsOf(given.warning));
  }
  for (const std::string symmetry : {"none", "mirror"}) {
    const Sample world =
        landSample("continents", {"players=0", "plates.count=40", "symmetry=" + symmetry}, 1);
    CHECK(std::set(world["plate"].begin(), world["plate"].end()).size() == 40);
    CHECK_FALSE(world.warnsOf("plates"));
  }
}

}  // namespace mapgen::test
