#include <set>

#include "finished.hpp"
#include "support/catch.hpp"

namespace mapgen::world::audited {
namespace {

std::vector<TileId> sitesOf(const Finished& world, const std::string& type) {
  std::vector<TileId> tiles;
  for (const Site& site : world.map.sites) {
    if (site.type == type) tiles.push_back(world.map.grid.at(site.at));
  }
  return tiles;
}

std::vector<double> sitesHeld(const Finished& world, const std::string& type) {
  return world.bySeat([&](int seat) {
    double sum = 0;
    for (const TileId tile : sitesOf(world, type)) sum += world.holds(seat, tile);
    return sum;
  });
}

PerTile<int> stepsByRoad(const Finished& world, TileId from) {
  const Layer& road = world.map.layer("road");
  return stepsFrom(world.map.grid, std::vector{from}, [&](TileId tile) { return road.values[tile] == 1; });
}

const std::string kSites = R"(fairness.sites=[
  {"id": "village", "per_player": 3, "spacing": 4, "distance": [3, 9], "reliefs": ["flat"], "road": true},
  {"id": "ruin", "per_player": 0.5, "contested": true}])";

}  // namespace

TEST_CASE("sites keep their habitat, spacing and distance, and are held evenly") {
  const std::string grid = GENERATE("grid=hex", "grid=square");
  const int seed = GENERATE(1, 2, 3);
  CAPTURE(grid, seed);
  const Finished world(worldOf("pangaea", {grid, kSites}, seed));
  const std::vector<TileId> villages = sitesOf(world, "village");
  CHECK((villages.size() == 24 || !world.map.report.warnings.empty()));
  CHECK(villages.size() >= 16);
  for (const TileId tile : villages) {
    CHECK(world.tiles[tile].relief == Relief::flat);
    for (const TileId other : villages) CHECK((other == tile || world.map.grid.distance(tile, other) >= 4));
    const std::vector<double> steps = world.bySeat([&](int seat) { return world.stepsTo(seat, tile); });
    const auto nearest = std::min_element(steps.begin(), steps.end());
    CHECK((*nearest >= 3 && *nearest <= 9));
    CHECK(stepsByRoad(world, world.starts[nearest - steps.begin()])[tile] != kUnreached);
  }
  CHECK_FALSE(sitesOf(world, "ruin").empty());
  for (const TileId tile : sitesOf(world, "ruin")) {
    for (int seat = 0; seat < world.players(); ++seat) CHECK(world.holds(seat, tile) <= 0.5);
  }
  for (const std::string type : {"village", "ruin"}) {
    CHECK(gapOf(sitesHeld(world, type)) <= 1 + 1e-9);
    CHECK(world.metric(type + "_gap") == Approx(gapOf(sitesHeld(world, type))).margin(1e-5));
  }
}

TEST_CASE("city-states keep their distance, can live, close no pass and are shared evenly", "[survey]") {
  const int seed = GENERATE(1, 2, 3);
  CAPTURE(seed);
  const Finished world(worldOf("pangaea+civ5", {"size=small"}, seed));
  const Grid& grid = world.map.grid;
  const Tables& tables = world.settings.tiles.tables;
  const std::vector<TileId> sites = sitesOf(world, "city_state");
  CHECK(std::ssize(sites) == 2 * world.players());
  for (const TileId site : sites) {
    for (const PerTile<int>& steps : world.flown) CHECK(steps[site] >= 4);
    const std::vector<TileId> reach = grid.within(site, 3);
    CHECK(std::ranges::any_of(reach, [&](TileId tile) { return world.map.layer("food").number(tile) >= 2; }));
    CHECK(std::ranges::any_of(reach, [&](TileId tile) {
      return world.tiles[tile].resource.valid() &&
             tables[world.tiles[tile].resource].resourceClass == ResourceClass::luxury;
    }));
    const PerTile<int> around = stepsFrom(grid, std::vector{world.starts[0]}, [&](TileId tile) {
      return tables.isPassable(world.tiles[tile]) && grid.distance(site, tile) > 1;
    });
    for (const TileId start : world.starts)
      CHECK((around[start] == kUnreached) == (world.walked[0][start] == kUnreached));
  }
  CHECK(gapOf(world.bySeat([&](int seat) {
          return std::ranges::count_if(sites, [&](TileId site) { return world.flown[seat][site] <= 8; });
        })) <= 1);
}

TEST_CASE("sites that find no room are reported") {
  const Map map = worldOf(
      "continents", {"size=tiny", R"(fairness.sites=[{"id": "fort", "per_player": 30, "spacing": 9}])"}, 1);
  CHECK(std::any_of(map.report.warnings.begin(), map.report.warnings.end(), [](const std::string& text) {
    return text.starts_with("fairness.sites.fort asks for 120");
  }));
}

TEST_CASE("an adventure gives each player a guarded zone with a town and mines, and roads join the towns") {
  const std::string grid = GENERATE("grid=hex", "grid=square");
  const int seed = GENERATE(1, 2, 3);
  CAPTURE(grid, seed);
  const Finished world(worldOf("adventure", {grid}, seed));
  const PerTile<std::int32_t>& zone = world.map.layer("zone").values;
  const PerTile<std::int32_t>& passable = world.map.layer("passable").values;
  CHECK(brokenStartRules(world) == kNoFaults);
  CHECK(idsWhere(zone.ids(), [&](TileId tile) {
          return world.tiles[tile].road && passable[tile] == 0;
        }).empty());

  PerTile<Flag> guarded(world.tiles.size());
  for (const TileId guard : sitesOf(world, "guard")) {
    for (const TileId tile : world.map.grid.within(guard, 1)) guarded[tile] = 1;
  }
  // Spare guards are spread out: one that stands at no pass has no other within 2 steps.
  for (const TileId guard : sitesOf(world, "guard")) {
    const auto isBeyond = [&](TileId next) { return passable[next] == 1 && zone[next] != zone[guard]; };
    if (std::ranges::any_of(world.map.grid.neighbours(guard), isBeyond)) continue;
    for (const TileId other : sitesOf(world, "guard"))
      CHECK((other == guard || world.map.grid.distance(guard, other) > 2));
  }
  std::set<int> homes;
  const PerTile<int> byRoad = stepsByRoad(world, world.starts[0]);
  for (const TileId start : world.starts) {
    CHECK(homes.insert(zone[start]).second);
    CHECK(byRoad[start] != kUnreached);
    for (const char* type : {"town", "sawmill", "ore_mine"}) {
      const std::vector<TileId> sites = sitesOf(world, type);
      CHECK(std::count_if(sites.begin(), sites.end(),
                          [&](TileId tile) { return zone[tile] == zone[start]; }) == 1);
    }
    const PerTile<int> unopposed = stepsFrom(world.map.grid, std::vector{start}, [&](TileId tile) {
      return passable[tile] == 1 && !guarded[tile];
    });
    for (const TileId other : world.starts) CHECK((other == start || unopposed[other] == kUnreached));
  }
}

}  // namespace mapgen::world::audited
