#include <cstdlib>

#include "core/text.hpp"
#include "endless/helpers.hpp"
#include "io/files.hpp"
#include "mapgen/endless/live_world.hpp"
#include "mapgen/io/map_file.hpp"
#include "pipeline/kind.hpp"
#include "support/catch.hpp"
#include "support/paths.hpp"

namespace mapgen::test {
namespace {

endless::Window makeWindow(const endless::Model& model, const Seed& seed, const endless::Area& area,
                           int jobs = 1) {
  endless::Window window{area};
  for (int stage = 0; stage < std::ssize(endless::kStageNames); ++stage)
    runStage(static_cast<endless::Stage>(stage), window, model, model.streams(seed), jobs);
  return window;
}

using endless::Area;
using endless::Point;

constexpr std::int64_t kFirstCoordinate = -(1LL << 31);

std::string socketOf(const LegendEntry& entry, std::string_view kind, int index) {
  const Json* list = entry.properties.find(kind);
  return list == nullptr ? "none" : *(*list->as<Json::List>())[index].as<std::string>();
}

bool socketsDiffer(const LegendEntry& a, const LegendEntry& b, bool south) {
  return socketOf(a, "edges", south ? 1 : 0) != socketOf(b, "edges", south ? 3 : 2) ||
         socketOf(a, "corners", south ? 3 : 1) != socketOf(b, "corners", 0) ||
         socketOf(a, "corners", 2) != socketOf(b, "corners", south ? 1 : 3);
}

int differences(const endless::Window& a, const endless::Window& b) {
  int count = 0;
  a.area.within(b.area).forEach([&](Point at) {
    if (a.tiles[at] != b.tiles[at] || a.variants[at] != b.variants[at] || a.base[at] != b.base[at]) ++count;
  });
  return count;
}

Json smallSupertiles(int side) {
  Json preset = loadPreset("endless");
  preset.set("supertile", side);
  return preset;
}

/// Steps until all is loaded, and returns the most tiles that one step collapsed or refined.
int catchUp(LiveWorld& world, int budget) {
  int most = 0;
  while (world.queued() > 0) {
    const LiveStep step = world.step(budget);
    most = std::max({most, step.collapsed, step.refined});
  }
  return most;
}

std::vector<Json> streamed(const std::string& input) {
  const ScratchFolder folder;
  const std::string command =
      formatted("'{}' --preset endless --seed 5 --set supertile=16 --stream <'{}' >'{}/out'",
                programPath().string(), folder.write("in", input).string(), folder.path().string());
  REQUIRE(std::system(command.c_str()) == 0);
  const std::string output = readFile(folder.path() / "out");
  std::vector<Json> events;
  for (const std::string_view line : split(trimmed(output), '\n'))
    events.push_back(parseJson(std::string(line), "event"));
  return events;
}

}  // namespace

TEST_CASE("overlapping windows agree, on any number of threads, out to the last coordinates") {
  for (const char* name : {"endless", "caves"}) {
    DiskFiles files;
    const endless::Model model(loadPreset(name), files);
    std::uint64_t seed = 0;
    for (const Point corner : {Point{-40, -30}, Point{kFirstCoordinate, -kFirstCoordinate - 60},
                               Point{-kFirstCoordinate - 70, kFirstCoordinate}}) {
      const endless::Window whole = makeWindow(model, Seed(++seed), {corner.x, corner.y, 70, 60});
      CHECK(differences(whole, makeWindow(model, Seed(seed), {corner.x + 23, corner.y + 17, 47, 43}, 3)) ==
            0);
      CHECK(differences(whole, makeWindow(model, Seed(seed), {corner.x + 40, corner.y + 16, 1, 1})) == 0);
      CHECK(differences(whole, makeWindow(model, Seed(seed + 100), {corner.x, corner.y, 20, 20})) > 0);
    }
  }
}

TEST_CASE("shores are continuous, roads join up and houses face them", "[survey]") {
  int houses = 0;
  for (const char* name : {"endless", "caves"}) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
      const Map map = endlessMap(loadPreset(name), seed, {-45, -45, 90, 90});
      CHECK(map.report.ok);
      CHECK(countPairs(map, socketsDiffer) == 0);
      CHECK(countPairs(map, [&](const LegendEntry& a, const LegendEntry& b, bool south) {
              const bool aFaces = a.id == (south ? "house 0" : "house 3");
              const bool bFaces = b.id == (south ? "house 2" : "house 1");
              houses += aFaces || bFaces ? 1 : 0;
              return (aFaces && !b.is("road")) || (bFaces && !a.is("road"));
            }) == 0);
      CHECK(map.report.metric("failed_block_share") == 0);
      CHECK(map.report.metric("unchanged_share") == 0);
    }
  }
  CHECK(houses > 100);
}

TEST_CASE("tiles follow the base: roads keep their course, and seas lie low", "[survey]") {
  DiskFiles files;
  const endless::Model model(loadPreset("endless"), files);
  int roads = 0;
  int sea = 0;
  int astray = 0;
  for (std::int64_t seed = 1; seed <= 8; ++seed) {
    const endless::Window window = makeWindow(model, Seed(seed), {seed * 1000, 0, 80, 80});
    window.area.forEach([&](Point at) {
      const LegendEntry& entry = model.tileset().tiles[window.tiles[at]].legend;
      unsigned links = 0;
      for (int side = 0; side < 4; ++side) links |= socketOf(entry, "edges", side) == "road" ? 1U << side : 0;
      roads += links != 0 ? 1 : 0;
      sea += window.base[at].height < -100 ? 1 : 0;
      const bool wet = JsonView(entry.properties).at("terrain").text() == "water";
      const bool mayBeWet = window.base[at].height <= 50 || window.base[at].river != 0;
      if (links != window.base[at].roads || (wet ? !mayBeWet : window.base[at].height < -100)) ++astray;
    });
  }
  CHECK(roads > 300);
  CHECK(sea > 3000);
  CHECK(astray == 0);
}

TEST_CASE("soft rules give way from the least important up, and each relaxation is logged") {
  const Map map = endlessMap(presetWithTileset(R"({"tiles": [{"id": "a"}, {"id": "b"}], "rules": [
      {"id": "minor", "tiles": "*", "never": "*", "side": "east", "importance": 1},
      {"id": "major", "tiles": "b", "never": "b", "importance": 2}]})"),
                             1, {-7, 3, 20, 10});
  CHECK(map.report.ok);
  CHECK(map.report.metric("relaxations") == 19 * 10);
  CHECK(countsOf(map)["b"] > 30);
  CHECK(countPairs(map, [](const LegendEntry& a, const LegendEntry& b, bool) {
          return a.id == "b" && b.id == "b";
        }) == 0);
  const JsonView details(map.report.details);
  CHECK(details.at("relaxations").items().size() == 19 * 10);
  CHECK(details.at("relaxations").items()[0].json() ==
        parseJson(R"({"x": -7, "y": 3, "side": "east", "rule": "minor"})", "breach"));
  CHECK(details.at("failing_rules").items()[0].at("rule").text() == "minor");
}

TEST_CASE("a tileset that cannot cover the plane gets a map whose violations are counted") {
  const Map map = endlessMap(presetWithTileset(R"({"materials": [{"id": "x"}, {"id": "y"}], "tiles": [
      {"id": "head", "edges": ["x", "none", "none", "none"]}, {"id": "tail", "edges": ["y", "none", "x", "none"]}]})"),
                             1, {0, 0, 30, 30});
  const int broken = countPairs(map, socketsDiffer);
  CHECK_FALSE(map.report.ok);
  CHECK(broken >= 14 * 30);
  CHECK(map.report.metric("violations") == broken);
  CHECK(std::ssize(JsonView(map.report.details).at("violations").items()) == broken);
}

TEST_CASE("refine rules replace exactly their matches, across supertiles, and never clash") {
  const std::string tiles = R"("tiles": [{"id": "a"}, {"id": "b"}, {"id": "c", "weight": 0}])";
  const std::string rule =
      R"(, "refine": [{"id": "r", "pattern": ["*, *, b", "*, a, *", "*, !b, *"], "replace": "c"}])";
  const Area area{110, -20, 40, 40};
  const Map plain = endlessMap(presetWithTileset("{" + tiles + "}"), 3, area.grown(1));
  const Map refined = endlessMap(presetWithTileset("{" + tiles + rule + "}"), 3, area);
  int wrong = 0;
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) {
      const std::string& before = entryAt(plain, x + 1, y + 1).id;
      const bool matches =
          before == "a" && entryAt(plain, x + 2, y).id == "b" && entryAt(plain, x + 1, y + 2).id != "b";
      wrong += entryAt(refined, x, y).id != (matches ? "c" : before) ? 1 : 0;
    }
  }
  CHECK(wrong == 0);
  const Map apart = endlessMap(
      presetWithTileset("{" + tiles + rule + R"(, "rules": [{"id": "apart", "tiles": "c", "never": "c"}]})"),
      3, area);
  CHECK(countsOf(apart)["c"] > 100);
  CHECK(countPairs(apart, [](const LegendEntry& a, const LegendEntry& b, bool) {
          return a.id == "c" && b.id == "c";
        }) == 0);
}

TEST_CASE("tiles and variants are chosen by weight") {
  const Map map = endlessMap(
      presetWithTileset(R"({"tiles": [{"id": "a", "weight": 3, "variants": [1, 0, 4]}, {"id": "b"}]})"), 1,
      {0, 0, 100, 100});
  const std::vector<std::int32_t>& variants = map.layer("variant").values.raw();
  CHECK(countsOf(map)["a"] == Approx(7500).margin(200));
  CHECK(std::count(variants.begin(), variants.end(), 1) == 0);
  CHECK(std::count(variants.begin(), variants.end(), 2) == Approx(6000).margin(200));
}

TEST_CASE("going on from any stage gives the same map, and damaged stages are refused") {
  DiskFiles files;
  const auto generator = makeGenerator(withWindow(loadPreset("caves"), {-9, 4, 30, 20}), files);
  const auto whole = generator->run(Seed(8), {});
  for (int stage = 0; stage < 4; ++stage) {
    Json data = parseJson(toText(whole->stageData(stage)), "stage.json");
    CHECK(toText(mapToJson(*generator->run(Seed(8), {.resume = Resume{stage, &data}})->map())) ==
          toText(mapToJson(*whole->map())));
    constexpr std::array<std::pair<const char*, const char*>, 4> kColumns{
        {{"base", "height"}, {"collapse", "tile"}, {"refine", "tile"}, {"variants", "variant"}}};
    data.find(kColumns[stage].first)->find(kColumns[stage].second)->as<Json::Numbers>()->at(5) = 999;
    CHECK_THROWS_AS(generator->run(Seed(8), {.resume = Resume{stage, &data}}), InputError);
  }
}

TEST_CASE("judging a stored map finds a tile that was changed by hand") {
  DiskFiles files;
  Map map = endlessMap(loadPreset("endless"), 2, {0, 0, 12, 12});
  CHECK(toText(mapToJson(endlessKind().judge(map, files))) == toText(mapToJson(map)));
  map.layer("tile").values[TileId(40)] = map.layer("tile").indexOf("mountain");
  map.layer("variant").values[TileId(40)] = 0;
  const Map judged = endlessKind().judge(map, files);
  CHECK_FALSE(judged.report.ok);
  CHECK(judged.report.metric("violations") >= 4);
}

TEST_CASE("live walks in any order and with any budget give the tiles of a window") {
  DiskFiles files;
  const Json preset = smallSupertiles(20);
  const endless::Window window = makeWindow(endless::Model(preset, files), Seed(4), {-20, -20, 60, 60});
  const std::vector<std::pair<int, std::vector<Coord>>> walks{
      {200, {{0, 0}}}, {1, {{-30, 5}, {5, 5}}}, {37, {{0, 0}, {900, 900}, {25, 45}, {19, 19}}}};
  for (const auto& [budget, path] : walks) {
    LiveWorld world(preset, Seed(4), files);
    for (const Coord at : path) {
      world.moveTo(at.x, at.y);
      // The unit moves on while a block is half solved.
      for (int step = 0; step < 150; ++step) world.step(budget);
    }
    CHECK(catchUp(world, budget) <= budget);
    int wrong = 0;
    window.area.forEach([&](Point at) {
      wrong += world.tileAt(static_cast<int>(at.x), static_cast<int>(at.y)) !=
                       LiveTile{window.tiles[at], window.variants[at]}
                   ? 1
                   : 0;
    });
    CHECK(wrong == 0);
  }
}

TEST_CASE("far supertiles are unloaded, and come back the same") {
  DiskFiles files;
  LiveWorld world(smallSupertiles(8), Seed(1), files);
  CHECK(world.moveTo(-1, -1).empty());
  CHECK(world.queued() == 9);
  CHECK(world.visited({-2, 0}));
  CHECK_FALSE(world.visited({1, 0}));
  CHECK_FALSE(world.tileAt(-1, -1));
  CHECK(catchUp(world, 200) == 200);
  const std::vector<LiveTile> before = world.find({-1, -1})->tiles;
  CHECK(world.moveTo(2147483647, 2147483647).size() == 9);
  CHECK(world.queued() == 4);
  CHECK(world.find({-1, -1}) == nullptr);
  world.moveTo(-1, -1);
  catchUp(world, 1000);
  CHECK(world.find({-1, -1})->tiles == before);
}

TEST_CASE("--stream reports loads, unloads and bad lines, and goes on") {
  const std::vector<Json> events = streamed("3 4\r\nhello\n\n1,5\n99999999999 0\n{\"x\": 500.5, \"y\": 0}");
  std::map<std::string, int> counts;
  for (const Json& event : events) ++counts[JsonView(event).at("event").text()];
  CHECK(counts == std::map<std::string, int>{{"ready", 1}, {"load", 18}, {"error", 2}, {"unload", 9}});
  CHECK(JsonView(events[10]).at("line").integer() == 2);
  CHECK(JsonView(events[1]).at("tiles").column(256, 0, 1024) ==
        endlessMap(loadPreset("endless"), 5, {0, 0, 16, 16}).layer("tile").values.raw());
}

TEST_CASE("--stream gives the spawn point, what is passable, and the road map of land that is not loaded") {
  const std::vector<Json> events =
      streamed("{\"road_map\": [-90, -90, 180, 180]}\n{\"road_map\": [0, 0, 9999, 1]}\n0 0");
  const Map map = endlessMap(loadPreset("endless"), 5, {-90, -90, 180, 180});
  const Json document = parseJson(toText(mapToJson(map)), "map.json");
  for (const char* key : {"sites", "routes", "rivers"})
    CHECK(JsonView(events[1]).at(key).json() == JsonView(document).at(key).json());
  const auto spawn =
      std::find_if(map.sites.begin(), map.sites.end(), [](const Site& site) { return site.type == "spawn"; });
  REQUIRE(spawn != map.sites.end());
  CHECK(JsonView(events[0]).at("spawn").numbers() == JsonView(spawn->details).at("world").numbers());
  CHECK(JsonView(events[2]).at("event").text() == "error");
  CHECK(JsonView(events[3]).at("passable").column(256, 0, 1) ==
        endlessMap(loadPreset("endless"), 5, {0, 0, 16, 16}).layer("passable").values.raw());
}

TEST_CASE("night is dark, apart from pools around lights") {
  DiskFiles files;
  Map map = endlessMap(presetWithTileset(R"({"tiles": [{"id": "a", "colour": "#c0c0c0"},
      {"id": "lamp", "colour": "#c0c0c0", "light": 4, "weight": 0}]})"),
                       1, {0, 0, 21, 21});
  const auto middle = [&](bool night) {
    const Image image = endlessKind().draw(map, {.width = 400, .night = night}, files);
    return image.at(image.width / 2, image.height / 2).red;
  };
  CHECK(middle(false) == 0xc0);
  CHECK(middle(true) < 60);
  map.layer("tile").values[map.grid.at({10, 10})] = 1;
  CHECK(middle(true) > 130);
}

}  // namespace mapgen::test
