#include <algorithm>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/json_view.hpp"
#include "mapgen/core/error.hpp"
#include "sample.hpp"
#include "support/catch.hpp"
#include "world/world_map.hpp"

namespace mapgen::test {
namespace {

const char* const kTwoContinents = R"([
  {"id": "west", "kind": "land", "at": [0.27, 0.5], "share": 0.16, "players": 3},
  {"id": "east", "kind": "land", "at": [0.72, 0.5], "share": 0.16, "players": 3, "joins": {"west": "isthmus"}},
  {"id": "wall", "kind": "range", "path": [[0.17, 0.3], [0.2, 0.7]]},
  {"id": "inner", "kind": "sea", "at": [0.72, 0.4], "share": 0.02},
  {"id": "waste", "kind": "terrain", "terrain": "desert", "at": [0.78, 0.68], "share": 0.02}])";

std::unique_ptr<Generator> laidOut(const std::string& rows, std::vector<std::string> settings = {}) {
  settings.insert(settings.begin(), {"wrap=none", "players=6", "layout=" + rows});
  return worldGenerator("continents", settings);
}

std::string refusalOf(const std::string& rows, const std::vector<std::string>& settings = {}) {
  try {
    laidOut(rows, settings);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

bool follows(const Sample& world) {
  const auto& rules = world.map.report.rules;
  const auto rule = std::ranges::find(rules, "layout", &RuleResult::id);
  return rule != rules.end() && rule->ok;
}

/// The tiles within a rectangle, given in shares of the map.
Sample::Test inBox(const Sample& world, double left, double top, double right, double bottom) {
  return [=, &world](int tile) {
    const int row = tile / world.width;
    const double x = (tile % world.width + 0.5) / world.width;
    const double y = (row + 0.5) / world.height;
    return x >= left && x <= right && y >= top && y <= bottom;
  };
}

Sample::Test bothOf(Sample::Test first, Sample::Test second) {
  return [first = std::move(first), second = std::move(second)](int tile) {
    return first(tile) && second(tile);
  };
}

Sample::Test landOfRow(const Sample& world, const char* row) {
  return bothOf(world.isLand(), world.is("layout_area", row));
}

double meanOfLayer(const Sample& world, const char* layer, const Sample::Test& test) {
  double sum = 0;
  for (const int tile : world.where(test)) sum += world[layer][tile];
  return sum / world.countOf(test);
}

double sharedLand(const Sample& first, const Sample& second) {
  return first.countOf(bothOf(first.isLand(), second.isLand())) /
         first.countOf([&](int tile) { return first.land[tile] != 0 || second.land[tile] != 0; });
}

void checkTwoContinents(const Sample& world) {
  const std::vector<int> mainland = world.groups(world.isLand()).front();
  CHECK(static_cast<double>(mainland.size()) == Approx(0.32 * world.count).epsilon(0.12));
  CHECK(world.startsIn(mainland) == 6);
  const Sample::Test west = landOfRow(world, "west");
  const Sample::Test east = landOfRow(world, "east");
  CHECK(world.startsIn(world.where(west)) == 3);
  CHECK(world.countOf(bothOf(west, inBox(world, 0, 0, 0.5, 1))) > 0.9 * world.countOf(west));
  CHECK(world.countOf([&](int tile) { return west(tile) && world.touches(tile, east); }) <= 8);

  const auto& relief = world["relief"];
  std::set<int> rowsOfWall;
  for (const int tile : world.where(inBox(world, 0.1, 0.3, 0.27, 0.7))) {
    if (relief[tile] >= 2) rowsOfWall.insert(tile / world.width);
  }
  CHECK(static_cast<double>(rowsOfWall.size()) >= 0.7 * 0.4 * world.height);

  const Sample::Test waste = bothOf(world.is("layout_patch", "waste"), world.is("terrain", "desert"));
  CHECK(world.countOf(bothOf(waste, inBox(world, 0.6, 0.5, 1, 0.9))) > 0.014 * world.count);
  CHECK(meanOfLayer(world, "rainfall", waste) < 330);
}

}  // namespace

TEST_CASE("a layout's lands, isthmus, range, sea and desert lie where it says", "[survey]") {
  constexpr int kSeeds = 12;
  const auto generator = laidOut(kTwoContinents);
  std::vector<Sample> worlds;
  int followed = 0;
  int enclosedSeas = 0;
  for (int seed = 1; seed <= kSeeds; ++seed) {
    CAPTURE(seed);
    const Sample& world = worlds.emplace_back(generator->generate(Seed(seed)));
    checkTwoContinents(world);
    followed += follows(world) ? 1 : 0;
    for (const std::vector<int>& water : world.groups([&](int tile) { return world.land[tile] == 0; }))
      enclosedSeas +=
          water.size() > 50 && std::ranges::all_of(water, inBox(world, 0.55, 0.15, 0.9, 0.65)) ? 1 : 0;
  }
  CHECK(followed >= kSeeds - 1);
  CHECK(enclosedSeas >= kSeeds - 1);
  for (std::size_t index = 1; index < worlds.size(); ++index)
    CHECK(sharedLand(worlds[index - 1], worlds[index]) <= 0.7);
}

TEST_CASE("a layout is followed on every grid") {
  for (const std::vector<std::string>& grid : everyGrid()) {
    CAPTURE(grid);
    checkTwoContinents(Sample(laidOut(kTwoContinents, grid)->generate(Seed(21))));
  }
}

TEST_CASE("two plates meet along a layout's range") {
  for (int seed = 1; seed <= 3; ++seed) {
    const Sample world(laidOut(kTwoContinents)->generate(Seed(seed)));
    const auto& plate = world["plate"];
    const auto onBoundary = [&](int tile) {
      return world.touches(tile, [&](int next) { return plate[next] != plate[tile]; });
    };
    const auto nearBoundary = [&](int tile) { return onBoundary(tile) || world.touches(tile, onBoundary); };
    const Sample::Test wall = world.is("layout_line", "wall");
    CHECK(world.countOf(bothOf(wall, nearBoundary)) > 0.7 * world.countOf(wall));
  }
}

TEST_CASE("a layout's river runs along its path, and a row may have a region of its own or none") {
  const auto generator = laidOut(R"([
    {"id": "main", "kind": "land", "path": [[0.2, 0.35], [0.55, 0.4]], "share": 0.2, "players": 4},
    {"id": "south", "kind": "land", "at": [0.3, 0.8], "share": 0.05, "region": "none"},
    {"id": "far", "kind": "land", "at": [0.85, 0.6], "share": 0.1, "players": 2, "region": "orient"},
    {"id": "long", "kind": "river", "path": [[0.5, 0.4], [0.35, 0.33], [0.2, 0.1]]}])");
  for (int seed = 1; seed <= 3; ++seed) {
    CAPTURE(seed);
    const Sample world(generator->generate(Seed(seed)));
    const auto& river = world["river"];
    std::set<int> columns;
    for (const int tile : world.where(world.is("layout_line", "long"))) {
      if (river[tile] >= 0) columns.insert(tile % world.width);
    }
    CHECK(columns.size() >= 14);
    CHECK(world.startsIn(world.where(world.is("region", "orient"))) == 2);
    const std::vector<int> south = world.where(landOfRow(world, "south"));
    CHECK(south.size() > 180);
    CHECK(world.startsIn(south) == 0);
    CHECK(std::ranges::all_of(south, [&](int tile) { return world["region"][tile] == -1; }));
    const Sample::Test ocean = world.is("terrain", "ocean");
    for (const std::vector<int>& reach : world.groups([&](int tile) { return !ocean(tile); })) {
      CHECK_FALSE((std::ranges::any_of(reach, landOfRow(world, "main")) &&
                   std::ranges::any_of(reach, landOfRow(world, "far"))));
    }
  }
}

TEST_CASE("a habitat that names a row keeps to it") {
  const Sample world(laidOut(kTwoContinents, {R"(tiles.resources.amber={"colour": "#ffaa00", "symbol": "gem",
      "terrains": ["grassland", "plains"], "places": ["west"], "frequency": 0.1})"})
                         ->generate(Seed(1)));
  const std::vector<int> amber = world.where(world.is("resource", "amber"));
  CHECK(amber.size() >= 10);
  CHECK(std::ranges::all_of(amber, world.is("layout_area", "west")));
}

TEST_CASE("under a symmetry, a land at the centre stays one and the corners become images") {
  const Sample world(
      worldGenerator("four-corners", {"grid=square", "size=61x61", "symmetry=rotate4"})->generate(Seed(1)));
  CHECK(follows(world));
  CHECK(world.groups(landOfRow(world, "centre")).size() == 1);
  CHECK(world.countOf(landOfRow(world, "centre")) == Approx(0.085 * world.count).epsilon(0.25));
  const auto corners = world.groups(landOfRow(world, "corner"));
  REQUIRE(corners.size() >= 4);
  for (int corner = 0; corner < 4; ++corner) CHECK(world.startsIn(corners[corner]) == 1);
}

TEST_CASE("a layout that cannot fit is refused, and the message names the rows") {
  const auto names = [](const char* first, const char* second) {
    return Catch::Matchers::Predicate<std::string>([=](const std::string& message) {
      return message.find(first) != std::string::npos && message.find(second) != std::string::npos;
    });
  };
  const auto twoLands = [](const std::string& first, const std::string& second) {
    return R"([{"id": "one", "kind": "land", )" + first + R"(}, {"id": "two", "kind": "land", )" + second +
           "}]";
  };
  const auto both = names("\"one\"", "\"two\"");
  CHECK_THAT(refusalOf(twoLands(R"("share": 0.5)", R"("share": 0.45)")), both);
  CHECK_THAT(refusalOf(twoLands(R"("at": [0.5, 0.5])", R"("at": [0.52, 0.5])")), both);
  CHECK_THAT(refusalOf(twoLands(R"("players": 1)", R"("players": 2)")), both);
  CHECK_THAT(refusalOf(twoLands(R"("region": "a")", R"("region": "b", "joins": {"one": "isthmus"})")), both);
  CHECK_THAT(refusalOf(twoLands(R"("share": 0.001, "players": 3)", R"("players": 3)")),
             names("\"one\"", "tiles"));
  CHECK_THAT(refusalOf(twoLands(R"("players": 3)", R"("joins": {"onee": "sea"})")), names("onee", "\"one\""));
  CHECK_THAT(refusalOf(R"([{"id": "isle", "kind": "land", "at": [0.15, 0.5], "share": 0.05},
                           {"id": "reef", "kind": "range", "at": [0.9, 0.5]}])"),
             names("\"reef\"", "\"isle\""));
  CHECK_THAT(refusalOf(R"([{"id": "a", "kind": "terrain", "terrain": "dessert"}])"),
             names("dessert", "\"desert\""));
  CHECK_THAT(refusalOf(R"([{"id": "a", "kind": "sea", "players": 2}])"), names("players", "sea"));
  CHECK_THAT(refusalOf(R"([{"id": "a", "kind": "land", "at": [30, 20]}])"), names("at", "0 to 1"));
}

TEST_CASE("ring: the land surrounds a lagoon, and has every start, for any number of players", "[survey]") {
  for (const int players : {2, 3, 5, 8, 12}) {
    CAPTURE(players);
    const Sample world(
        worldGenerator("ring", {"players=" + std::to_string(players)})->generate(Seed(players)));
    CHECK(world.map.report.ok);
    CHECK(world.startsIn(world.groups(world.isLand()).front()) == players);
    const auto waters = world.groups([&](int tile) { return world.land[tile] == 0; });
    REQUIRE(waters.size() >= 2);
    CHECK(static_cast<double>(waters[1].size()) > 0.05 * world.count);
    CHECK(std::ranges::count_if(waters[1], inBox(world, 0.4, 0.4, 0.6, 0.6)) > 50);
  }
}

TEST_CASE("four-corners: a start in each corner, and a rich centre that all can walk to", "[survey]") {
  for (int seed = 1; seed <= 4; ++seed) {
    CAPTURE(seed);
    const Sample world(worldGenerator("four-corners")->generate(Seed(seed)));
    for (const double x : {0.0, 0.5}) {
      for (const double y : {0.0, 0.5})
        CHECK(world.startsIn(world.where(inBox(world, x, y, x + 0.5, y + 0.5))) == 1);
    }
    const auto& passable = world["passable"];
    CHECK(world.startsIn(world.groups([&](int tile) { return passable[tile] != 0; }).front()) == 4);
    const auto& resource = world["resource"];
    const auto richness = [&](const char* row) {
      const Sample::Test land = landOfRow(world, row);
      return world.countOf([&](int tile) { return land(tile) && resource[tile] >= 0; }) / world.countOf(land);
    };
    CHECK(richness("centre") > 1.5 * richness("corner"));
  }
}

TEST_CASE("isthmus: each team has a continent, and the two meet at one neck", "[survey]") {
  for (int seed = 1; seed <= 4; ++seed) {
    CAPTURE(seed);
    const Sample world(worldGenerator("isthmus")->generate(Seed(seed)));
    const Sample::Test west = landOfRow(world, "west");
    const Sample::Test east = landOfRow(world, "east");
    for (const Start& start : world.map.starts) CHECK((start.team == 0 ? west : east)(world.tileOf(start)));
    const auto necks = world.groups([&](int tile) { return west(tile) && world.touches(tile, east); });
    REQUIRE(necks.size() == 1);
    CHECK(necks.front().size() <= 8);
  }
}

TEST_CASE("an isthmus is judged by its width, however the lands' border winds along it") {
  for (const int seed : {437, 492}) CHECK(follows(Sample(worldGenerator("isthmus")->generate(Seed(seed)))));
  for (int seed = 1; seed <= 3; ++seed) {
    CAPTURE(seed);
    Map map = laidOut(R"([
      {"id": "west", "kind": "land", "at": [0.38, 0.5], "share": 0.2, "players": 3},
      {"id": "east", "kind": "land", "at": [0.62, 0.5], "share": 0.2, "players": 3, "joins": {"west": "border"}}])")
                  ->generate(Seed(seed));
    CHECK(follows(Sample(map)));
    map.details.find("layout")->as<Json::List>()->at(1).set("joins", Json::object({{"west", "isthmus"}}));
    CHECK_FALSE(follows(Sample(world::judgeMap(map))));
  }
}

TEST_CASE("highlands: all the water is lakes, at every size", "[survey]") {
  for (const std::string size : {"tiny", "standard", "huge"}) {
    const Sample world(worldGenerator("highlands", {"size=" + size})->generate(Seed(1)));
    CHECK(world.map.report.ok);
    CHECK(world.countOf(world.isLand()) + world.countOf(world.is("terrain", "lake")) == world.count);
    CHECK(world.countOf(world.isLand()) > 0.85 * world.count);
  }
}

TEST_CASE("shuffle and wesnoth pick a shape by the seed", "[survey]") {
  for (const char* preset : {"shuffle", "wesnoth"}) {
    const auto generator = worldGenerator(preset, {"size=tiny"});
    std::set<std::string> shapes;
    for (int seed = 1; seed <= 16; ++seed) {
      const Map map = generator->generate(Seed(seed));
      CAPTURE(preset, seed);
      CHECK(map.report.ok);
      const JsonView last = JsonView(map.details).at("layout").items().back();
      shapes.insert(last.at("id").text().substr(0, 4));
    }
    CHECK(shapes.size() >= 5);
  }
}

}  // namespace mapgen::test
