#include <cmath>
#include <utility>

#include "endless/helpers.hpp"
#include "mapgen/endless/live_world.hpp"
#include "mapgen/io/map_file.hpp"
#include "pipeline/kind.hpp"
#include "support/catch.hpp"
#include "support/paths.hpp"

namespace mapgen::test {
namespace {

Json withStamps(Json preset, const std::vector<std::pair<std::filesystem::path, Coord>>& stamps) {
  Json rows = Json::list();
  for (const auto& [file, at] : stamps)
    rows.push(Json::object({{"file", file.string()}, {"x", at.x}, {"y", at.y}}));
  preset.set("stamps", std::move(rows));
  return preset;
}

std::string idOn(const Map& map, Coord world) {
  return entryAt(map, world.x - map.origin.x, world.y - map.origin.y).id;
}

}  // namespace

TEST_CASE("a stamp lies in every window and in a live world, and the land fits it", "[survey]") {
  const std::filesystem::path file = testFile("endless/fixtures/outpost.json");
  for (int seed = 1; seed <= 6; ++seed) {
    // Over the outlines of the blocks of every layer in turn, and wherever the sea may be.
    const Coord at{-1000000 * seed + 4 * seed, 2000000000 + 7 * seed};
    Json preset = withStamps(loadPreset("endless"), {{file, at}, {file, {at.x + 9, at.y - 3}}});
    const Map whole = endlessMap(preset, seed, {at.x - 25, at.y - 25, 60, 55});
    CHECK(whole.report.ok);
    CHECK(whole.report.metric("failed_block_share") == 0);
    CHECK(idOn(whole, at) == "turret 0");
    CHECK(idOn(whole, {at.x + 1, at.y + 1}) == "keep");
    CHECK(idOn(whole, {at.x + 4, at.y + 4}) == "water");
    CHECK(idOn(whole, {at.x + 11, at.y - 3}) == "gate 0");
    CHECK(entryAt(whole, 27, 24).is("road"));
    const Map part = endlessMap(preset, seed, {at.x + 3, at.y + 2, 14, 9});
    preset.set("supertile", 8);
    DiskFiles files;
    LiveWorld world(preset, Seed(seed), files);
    world.moveTo(at.x + 10, at.y + 6);
    while (world.queued() > 0) world.step();
    int wrong = 0;
    for (const TileId tile : part.grid.tiles()) {
      const Coord own{part.origin.x + part.grid.coord(tile).x, part.origin.y + part.grid.coord(tile).y};
      wrong += idOn(part, own) != idOn(whole, own) ? 1 : 0;
      wrong += world.legend()[required(world.tileAt(own.x, own.y)).tile].id != idOn(whole, own) ? 1 : 0;
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("a window of one world is a stamp for another, with its variants") {
  const std::string name = GENERATE("endless", "caves");
  const ScratchFolder folder;
  const Map piece = endlessMap(loadPreset(name), 42, {0, 20, 50, 40});
  const Json preset =
      withStamps(loadPreset(name), {{folder.write("map.json", toText(mapToJson(piece))), {5000, -70}}});
  const Map same = endlessMap(preset, 9, {5000, -70, 50, 40});
  CHECK(same.layer("tile").values.raw() == piece.layer("tile").values.raw());
  CHECK(same.layer("variant").values.raw() == piece.layer("variant").values.raw());
  CHECK(same.scenery.obstacles.empty());
  Map around = endlessMap(preset, 9, {4980, -90, 90, 80});
  CHECK(around.report.ok);
  CHECK(around.report.metric("unchanged_block_share") == 0);
  const TileId inside = around.grid.at({30, 30});
  around.layer("tile").values[inside] = around.layer("tile").values[inside] == 0 ? 1 : 0;
  around.layer("variant").values[inside] = 0;
  DiskFiles files(folder.path());
  files.expect(around.recipe.files);
  CHECK_THAT(endlessKind().judge(around, files).report.rules.back().detail,
             Mentions("differ from their stamp: 1, the first at 5010,-60"));
}

TEST_CASE("the roads that leave a stamp join the road graph") {
  const ScratchFolder folder;
  const auto file = folder.write("crossing.json", R"({"rows": ["crossroads"]})");
  int joined = 0;
  for (int seed = 1; seed <= 3; ++seed) {
    const Map map =
        endlessMap(withStamps(loadPreset("endless"), {{file, {seed, -seed}}}), seed, {-40, -40, 80, 80});
    CHECK(map.report.balanced);
    for (const JsonView& route : JsonView(map.details).at("routes").items()) {
      if (!route.at("from").text().starts_with("gateway")) continue;
      ++joined;
      endless::Point at{seed, -seed};
      endless::Point before = at;
      int steps = -1;
      for (const JsonView& turn : route.at("course").items()) {
        const endless::Point to{std::lround(turn.numbers()[0]), std::lround(turn.numbers()[1])};
        for (; at != to; ++steps) {
          const int side = endless::sideTowards(at, to);
          const TileId tile = map.grid.at({static_cast<int>(at.x) + 40, static_cast<int>(at.y) + 40});
          if (tile.valid())
            CHECK(JsonView(map.layer("tile").entry(tile)->properties).at("edges").items()[side].text() ==
                  "road");
          CHECK(at + endless::kSteps[side] != before);
          before = std::exchange(at, at + endless::kSteps[side]);
        }
      }
      CHECK(steps == route.at("length").integer());
    }
  }
  CHECK(joined >= 9);
}

TEST_CASE("a Tiled map is a stamp, by its topmost tiles") {
  const ScratchFolder folder;
  const auto file = folder.write(
      "piece.tmx", R"(<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
      <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="3" columns="3">
        <image source="t.png" width="24" height="8"/></tileset>
      <layer name="low" width="3" height="1"><data encoding="csv">2,2,0</data></layer>
      <layer name="high" width="3" height="1"><data encoding="csv">0,3,0</data></layer></map>)");
  const Json tiles =
      presetWithTileset(R"({"tiles": [{"id": "0"}, {"id": "1", "weight": 0}, {"id": "2", "weight": 0}]})");
  const Map map = endlessMap(withStamps(tiles, {{file, {-1, 0}}}), 1, {-2, 0, 4, 1});
  CHECK(map.layer("tile").values.raw() == std::vector<std::int32_t>{0, 1, 2, 0});
}

TEST_CASE("a stamp's second tileset is not taken for the world's own") {
  const ScratchFolder folder;
  const auto file = folder.write(
      "piece.tmx", R"(<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
      <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2">
        <image source="t.png" width="16" height="8"/></tileset>
      <tileset firstgid="3" name="props" tilewidth="8" tileheight="8" tilecount="2" columns="2">
        <image source="props.png" width="16" height="8"/></tileset>
      <layer name="low" width="2" height="1"><data encoding="csv">2,4</data></layer></map>)");
  const Json tiles = presetWithTileset(R"({"tiles": [{"id": "0"}, {"id": "1", "weight": 0}]})");
  CHECK_THROWS_WITH(endlessMap(withStamps(tiles, {{file, {0, 0}}}), 1, {0, 0, 2, 1}),
                    Mentions(R"(cell 1,0: the tile is from a second tileset, "props")"));
}

TEST_CASE("a stamp that cannot fit is refused with its place") {
  const ScratchFolder folder;
  const auto make = [&](const Json& preset, const std::string& stamp, Coord second = {900, 900}) {
    const std::filesystem::path file = folder.write("bad.json", stamp);
    endlessMap(withStamps(preset, {{file, {100, -20}}, {file, second}}), 1, {0, 0, 1, 1});
  };
  const Json endless = loadPreset("endless");
  CHECK_THROWS_WITH(make(endless, R"({"rows": ["grass, grass, deep"]})"),
                    Mentions(R"(at 101,-20, which is its cell 1,0: "deep" may not lie east of "grass")"));
  CHECK_THROWS_WITH(make(endless, R"({"rows": ["house 0", "grass"]})"), Mentions("houses_face_a_road"));
  CHECK_THROWS_WITH(make(endless, R"({"rows": ["deep, *, snow"]})"), Mentions("no tiles lead from there"));
  CHECK_THROWS_WITH(make(endless, R"({"rows": ["grass, tree"]})", {101, -20}),
                    Mentions("at 101,-20, which is its cell 0,0: an earlier stamp"));
  CHECK_THROWS_WITH(make(endless, R"({"rows": ["grass, gras"]})"),
                    Mentions(R"(cell 1,0: this world has no tile "gras")"));
  CHECK_THROWS_WITH(make(endless, R"({"rows": ["grass, *", "grass"]})"), Mentions("has 1 cells"));
  CHECK_THROWS_WITH(make(endless, R"({"rows": ["*"]})"), Mentions("no tiles; paint"));
  CHECK_THROWS_WITH(make(endless, "[]"), Mentions("not a stamp"));
  const Json apart = presetWithTileset(R"({"background": "a", "materials": [{"id": "x"}],
      "tiles": [{"id": "a"}, {"id": "b", "corners": "x"}]})");
  CHECK_THROWS_WITH(make(apart, R"({"rows": ["b"]})"), Mentions("cannot fit at 100,-20"));
}

}  // namespace mapgen::test
