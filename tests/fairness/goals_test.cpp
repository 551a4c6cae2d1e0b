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

/// Of the starts that have a rival on foot.
std::vector<double> rivalWalksOf(const Finished& world) {
  std::vector<double> walks = world.bySeat([&](int seat) {
    int least = kUnreached;
    for (const TileId other : world.starts) {
      if (other != world.starts[seat]) least = std::min(least, world.walked[seat][other]);
    }
    return least;
  });
  std::erase(walks, kUnreached);
  return walks;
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
  const std::vector<double> walks = rivalWalksOf(world);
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
  return {{"value_spread", rangeOverMean(world.bySeat([&](int seat) { return world.value(seat); })), 0.03},
          {"room_spread", rangeOverMean(world.bySeat([&](int seat) { return world.room(seat); })), 0.15},
          {"worth_spread", rangeOverMean(world.bySeat([&](int seat) { return worthOf(world, seat); })), 0.08},
          {"food_gap", gapOf(nearby("food")), 3},
          {"production_gap", gapOf(nearby("production")), 3},
          {"luxury_gap", gapOf(classHeld(world, ResourceClass::luxury)), 1},
          {"strategic_gap", gapOf(classHeld(world, ResourceClass::strategic)), 1},
          {"strategic_kinds_uneven", unevenKindsOf(world), 0},
          {"rival_ratio", walks.empty() ? 0 : 1 + gapOf(walks) / leastOf(walks), 1.6},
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
  CHECK(fair >= 18);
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
  for (const char* terrain : {"grassland", "plains", "desert"}) CHECK(grounds.contains(terrain));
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

TEST_CASE("in a crowd the other goals give way to value and room", "[survey]") {
  int fair = 0;
  for (int seed = 1; seed <= 4; ++seed) {
    const Finished world(worldOf("continents", {"size=168x108", "players=32"}, seed));
    CHECK(world.map.report.ok);
    fair += world.metric("value_spread") <= 0.03 && world.metric("room_spread") <= 0.15 ? 1 : 0;
  }
  CHECK(fair >= 3);
}

}  // namespace mapgen::world::audited
