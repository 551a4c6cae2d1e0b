#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/json_view.hpp"
#include "sample.hpp"
#include "support/catch.hpp"
#include "support/paths.hpp"

namespace mapgen::test {
namespace {

std::string fantasyFile() { return testFile("../examples/fantasy.json").string(); }

Sample tinyWorld(std::vector<std::string> settings, int seed = 1) {
  settings.insert(settings.begin(), {"size=tiny", "players=0"});
  return Sample(worldGenerator("continents", settings)->generate(Seed(seed)));
}

double numberIn(const Json& row, std::string_view key) {
  const Json* value = row.find(key);
  return value != nullptr ? JsonView(*value).number() : 0;
}

double amountIn(const Json& row, const std::string& yield) {
  const Json* table = row.find("yields");
  return numberIn(row, yield) + (table != nullptr ? numberIn(*table, yield) : 0);
}

/// Works out each tile's yields and weight from the tables of the map's own recipe.
void checkWorth(const Sample& world, const std::map<std::string, double>& weights) {
  const Json& tables = *world.map.recipe.preset.find("tiles");
  const auto* edges = world.map.findLayer("river_edges");
  CHECK(world.countOf([&](int tile) {
    std::vector<const Json*> rows;
    for (const std::string layer : {"terrain", "relief", "feature", "resource"}) {
      if (const int index = world[layer][tile]; index >= 0)
        rows.push_back(&tables.find(layer + "s")->as<Json::List>()->at(index));
    }
    const bool river = world["river"][tile] >= 0 || (edges != nullptr && edges->values.raw()[tile] != 0);
    double weight = 0;
    for (const Json* row : rows) weight += numberIn(*row, "weight");
    for (const auto& [yield, each] : weights) {
      double amount = 0;
      for (const Json* row : rows)
        amount = amountIn(*row, yield) + (JsonView(*row).at("replaces_yields").flag() ? 0 : amount);
      amount = std::max(0.0, amount + (river ? amountIn(*tables.find("river_yields"), yield) : 0));
      if (world[yield][tile] != amount) return true;
      weight += amount * each;
    }
    return world["weight"][tile] != Approx(weight * 1e4).margin(0.5);
  }) == 0);
}

/// The tiles at most this many steps from one that passes the test.
std::set<int> tilesNear(const Sample& world, const Sample::Test& test, int steps) {
  const std::vector<int> sources = world.where(test);
  std::set<int> near(sources.begin(), sources.end());
  for (int step = 0; step < steps; ++step) {
    for (const int tile : std::set(near)) {
      for (const int next : world.around(tile)) near.insert(next);
    }
  }
  return near;
}

}  // namespace

TEST_CASE("a tile's yields and weight follow from the preset's tables") {
  checkWorth(tinyWorld({"players=4", R"(tiles.weights={"food": 1.25, "production": 2, "trade": 0.3})",
                        "tiles.resources.iron.weight=1.5", "tiles.features.forest.food=-3"}),
             {{"food", 1.25}, {"production", 2}, {"trade", 0.3}});
}

TEST_CASE("the fantasy example has its own yields, floors, goals and terrains") {
  const auto generator = worldGenerator(fantasyFile());
  for (int seed = 1; seed <= 4; ++seed) {
    const Sample world(generator->generate(Seed(seed)));
    CAPTURE(seed, world.map.report.warnings);
    CHECK(world.map.report.ok);
    CHECK(world.map.starts.size() == 6);
    CHECK_FALSE(world.warnsOf("built-in"));
    CHECK(world.map.findLayer("food") == nullptr);
    checkWorth(world, {{"grain", 1}, {"gold", 0.75}, {"mana", 1.5}, {"lore", 1}});
    CHECK(std::set(world["terrain"].begin(), world["terrain"].end()).size() == 9);

    std::set<int> mana;
    for (const Start& start : world.map.starts) {
      std::map<std::string, int> near;
      for (const int tile : tilesNear(world, [&](int at) { return at == world.tileOf(start); }, 2)) {
        for (const std::string yield : {"grain", "mana"}) near[yield] += world[yield][tile];
      }
      CHECK(near["grain"] >= 16);
      CHECK(near["mana"] >= 2);
      mana.insert(near["mana"]);
    }
    CHECK(world.map.report.metric("mana_gap") == *mana.rbegin() - *mana.begin());

    const std::set<int> scorched = tilesNear(world, world.is("relief", "volcano"), 3);
    for (const int tile : world.where(world.is("terrain", "ashland"))) CHECK(scorched.contains(tile));
    for (const int tile : world.where(world.is("terrain", "frostland")))
      CHECK_FALSE(world.touches(tile, world.is("terrain", "dunes")));
    // Several of the resources name no reliefs.
    CHECK(world.countOf([&](int tile) {
      return world["resource"][tile] >= 0 && world.land[tile] != 0 && world["passable"][tile] == 0;
    }) == 0);
  }
}

TEST_CASE("a biome keeps to its habitat, and takes its share of it in patches") {
  const auto withBog = [](const std::string& habitat, int seed) {
    return tinyWorld({"size=standard", R"(tiles.terrains.bog={"food": 1})",
                      R"(tiles.biomes=[{"terrain": "bog", )" + habitat + R"(}, {"terrain": "grassland"}])"},
                     seed);
  };
  const std::string lowland = R"("reliefs": ["flat"], "elevation": [0, 300], "steps_to_sea": [2, 32], )";
  std::map<int, double> pieces;
  for (const int width : {0, 2, 10}) {
    const double cover = width == 0 ? 0.1 : 0.4;
    const Sample world = withBog(
        lowland + R"("cover": )" + std::to_string(cover) + R"(, "patch_tiles": )" + std::to_string(width), 3);
    const Sample::Test bog = world.is("terrain", "bog");
    const Sample::Test suits = [&](int tile) {
      return world.land[tile] != 0 && world["relief"][tile] == 0 && world["elevation"][tile] <= 300 &&
             !world.touches(tile, world.is("terrain", "coast"));
    };
    CAPTURE(width);
    CHECK(world.countOf([&](int tile) { return bog(tile) && !suits(tile); }) == 0);
    // Narrow patches leave more lone specks, which their surroundings absorb.
    CHECK(world.countOf(bog) / world.countOf(suits) == Approx(cover).margin(width == 2 ? 0.08 : 0.03));
    pieces[width] = static_cast<double>(world.groups(bog).size()) / world.countOf(bog);
  }
  CHECK(pieces[0] == 1);
  CHECK(pieces[2] > 1.3 * pieces[10]);

  const Sample banks = withBog(R"("water": "river")", 4);
  CHECK(banks.where(banks.is("terrain", "bog")) ==
        banks.where([&](int tile) { return banks["river"][tile] >= 0; }));
}

TEST_CASE("a terrain that is like another inherits its biomes, features and resources") {
  constexpr int kSeedWithFloodPlains = 2;
  const Sample plain = tinyWorld({}, kSeedWithFloodPlains);
  const Sample renamed =
      tinyWorld({R"(tiles.terrains.desert={"id": "dunes", "like": "desert"})"}, kSeedWithFloodPlains);
  CHECK_FALSE(renamed.warnsOf("built-in"));
  CHECK(renamed.where(renamed.is("terrain", "dunes")) == plain.where(plain.is("terrain", "desert")));
  const std::vector<int> floodplains = renamed.where(renamed.is("feature", "floodplain"));
  CHECK_FALSE(floodplains.empty());
  CHECK(floodplains == plain.where(plain.is("feature", "floodplain")));
  CHECK(renamed.countOf(renamed.is("resource", "incense")) > 0);
}

TEST_CASE("inherited rows that lose a terrain or a yield are named, and the user's own are refused") {
  const Sample world =
      tinyWorld({R"(tiles.terrains=[{"id": "ocean"}, {"id": "coast"}, {"id": "lake"}, {"id": "moor"}])",
                 R"(tiles.biomes=[{"terrain": "moor"}])", R"(tiles.yields=[{"id": "food"}, {"id": "mana"}])",
                 R"(tiles.reliefs.hills.yields={"food": 1})", "tiles.reliefs.mountain.production=null"});
  CHECK(world.warnsOf("are left out: floodplain, oasis"));
  CHECK(world.warnsOf("your own): volcano, reef"));
  CHECK(world.warnsOf("no tile has any: mana"));
  CHECK(world.countOf(world.is("feature", "forest")) > 0);
  CHECK(world.countOf(world.is("resource", "iron")) > 0);

  CHECK_THROWS_WITH(tinyWorld({"tiles.terrains.snow=null"}), Mentions(R"("like": "snow")"));
  CHECK_THROWS_WITH(tinyWorld({R"(tiles.yields=[{"id": "flow"}])"}), Mentions("another use"));
  for (const std::string setting : {"tiles.terrains.swamp.yields.manna=1", "fairness.floors.manna=1"})
    CHECK_THROWS_WITH(worldGenerator(fantasyFile(), {setting}), Mentions(R"(did you mean "mana")"));
  CHECK_THROWS_WITH(worldGenerator(fantasyFile(), {"tiles.terrains.swamp.food=1"}), Mentions("grain"));
}

TEST_CASE("a resource seed deals the resources again, and changes no other content") {
  const Sample first = tinyWorld({"rivers=edges"});
  const Sample second = tinyWorld({"rivers=edges", "tiles.resource_seed=5"});
  for (const char* layer : {"terrain", "relief", "feature", "elevation", "rainfall", "river_edges", "flow"})
    CHECK((first[layer] == second[layer]));
  const double dealt = first.countOf([&](int tile) { return first["resource"][tile] >= 0; });
  CHECK(second.countOf([&](int tile) { return second["resource"][tile] >= 0; }) ==
        Approx(dealt).epsilon(0.15));
  CHECK(first.countOf([&](int tile) {
    return first["resource"][tile] >= 0 && first["resource"][tile] == second["resource"][tile];
  }) < 0.2 * dealt);
}

TEST_CASE("a count of wonders is met, each kind once, or else reported") {
  std::set<bool> met;
  for (const int asked : {0, 1, 4, 9, 16, 40}) {
    const Sample world = tinyWorld({"size=standard", "tiles.wonders=" + std::to_string(asked)}, asked);
    const Layer& feature = world.map.layer("feature");
    std::multiset<int> wonders;
    for (const int index : feature.values) {
      if (index >= 0 && feature.legend[index].is("wonder")) wonders.insert(index);
    }
    const int count = static_cast<int>(wonders.size());
    CAPTURE(asked, count);
    CHECK(std::adjacent_find(wonders.begin(), wonders.end()) == wonders.end());
    CHECK(world.map.report.metric("wonders") == count);
    CHECK(world.warnsOf("tiles.wonders asks for " + std::to_string(asked)) == (count != asked));
    CHECK((asked > 9 || count == asked));
    met.insert(count == asked);
  }
  CHECK(met.size() == 2);
}

}  // namespace mapgen::test
