#include <algorithm>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "core/format.hpp"
#include "core/json_view.hpp"
#include "mapgen/io/disk_files.hpp"
#include "mapgen/io/map_file.hpp"
#include "mapgen/io/png.hpp"
#include "mapgen/io/preset_file.hpp"
#include "mapgen/mapgen.h"
#include "mapgen/pipeline/generator.hpp"
#include "support/catch.hpp"

namespace mapgen::capi_test {
namespace {

struct Call {
  explicit Call(mapgen_result* given) : result(given, mapgen_free) {}

  int status() const { return mapgen_status(result.get()); }
  std::string error() const { return mapgen_error(result.get()); }
  std::string text() const { return mapgen_text(result.get()); }
  Json json() const {
    REQUIRE(error().empty());
    return parseJson(text(), "answer");
  }
  std::string name(std::size_t index) const { return mapgen_file_name(result.get(), index); }
  std::string file(std::size_t index) const {
    const std::uint8_t* bytes = mapgen_file_bytes(result.get(), index);
    return {bytes, bytes + mapgen_file_size(result.get(), index)};
  }
  bool refuses(const std::string& words) const {
    UNSCOPED_INFO(error());
    return status() == MAPGEN_BAD_INPUT && text().empty() && error().find(words) != std::string::npos;
  }

  std::unique_ptr<mapgen_result, void (*)(mapgen_result*)> result;
};

Map madeInCpp(const std::string& name, const std::vector<std::string>& settings, std::uint64_t seed) {
  Json preset = loadPreset(name);
  for (const std::string& setting : settings) applySetting(preset, setting);
  DiskFiles files;
  return makeGenerator(preset, files)->generate(Seed(seed));
}

const std::string& tinyWorld() {
  static const std::string text = Call(mapgen_generate(R"({"seed": "42", "set": ["size=tiny"]})")).text();
  return text;
}

}  // namespace

TEST_CASE("C: a recipe gives the library's map, in each of its spellings") {
  CHECK(tinyWorld() == toText(mapToJson(madeInCpp("continents", {"size=tiny"}, 42))));
  CHECK(Call(mapgen_generate(R"({"preset": "continents", "seed": 42, "size": "tiny"})")).text() ==
        tinyWorld());
  const std::string board = toText(
      mapToJson(madeInCpp("board", {"players=3", "tiles.promos=true", "tiles.modifiers.barrens=1"}, 7)));
  CHECK(
      Call(
          mapgen_generate(
              R"({"preset": "board", "seed": "7", "players": 3, "promos": true, "modifier": ["barrens=+1"]})"))
          .text() == board);
  CHECK(Call(mapgen_generate(R"({"seed": "7", "modifier": "barrens=1", "promos": true,
                                 "preset": {"extends": "board", "name": "board", "players": 3}})"))
            .text() == board);
}

TEST_CASE("C: bad input is a value that names its cause") {
  CHECK(Call(mapgen_generate(nullptr)).refuses("NULL"));
  CHECK(Call(mapgen_generate("{")).refuses("recipe"));
  CHECK(Call(mapgen_generate("[]")).refuses("object"));
  CHECK(Call(mapgen_generate("{\"seed\": \"a\xff\"}")).refuses("UTF-8"));
  CHECK(Call(mapgen_generate(R"({"sede": "1"})")).refuses(R"(did you mean "seed")"));
  CHECK(Call(mapgen_generate(R"({"preset": "bord"})")).refuses(R"(did you mean "board")"));
  CHECK(Call(mapgen_generate(R"({"preset": "board", "size": "tiny"})")).refuses("is for worlds"));
  CHECK(Call(mapgen_generate(R"({"size": ["tiny", "huge"]})")).refuses("size"));
  CHECK(Call(mapgen_judge("{}", nullptr)).refuses("map"));
  CHECK(Call(mapgen_draw(tinyWorld().c_str(), R"({"format": "gif"})")).refuses("png"));
  CHECK(Call(mapgen_draw(tinyWorld().c_str(), R"({"colour": 1})")).refuses("colour"));
  CHECK(Call(mapgen_export(tinyWorld().c_str(), nullptr)).refuses("to"));
  CHECK(
      Call(mapgen_export(tinyWorld().c_str(), R"({"to": "csv", "name": "../a.csv"})")).refuses("no folder"));
  CHECK(Call(mapgen_live_move(nullptr, 0, 0)).refuses("NULL"));
  CHECK(Call(mapgen_live_open(R"({"preset": "endless"})", nullptr)).refuses("NULL"));
  mapgen_live* world = nullptr;
  CHECK(Call(mapgen_live_open(R"({"preset": "board"})", &world)).refuses("endless"));
  CHECK(world == nullptr);
  CHECK(Call(nullptr).refuses("NULL"));
}

TEST_CASE("C: a rule that cannot be met has its own status") {
  const Call crowded(mapgen_generate(R"({"seed": "1", "size": "16x12", "players": 40})"));
  CHECK(crowded.status() == MAPGEN_RULE_BROKEN);
  CHECK_FALSE(crowded.error().empty());
}

TEST_CASE("C: judging trusts no stored figure") {
  const Json untouched = Call(mapgen_judge(tinyWorld().c_str(), nullptr)).json();
  CHECK(JsonView(untouched).at("report").at("ok").flag());
  CHECK(JsonView(untouched).at("differences").items().empty());
  Map map = mapFromJson(parseJson(tinyWorld(), "map"));
  map.starts[1].at = {map.starts[0].at.x, map.starts[0].at.y + 1};
  const Json moved = Call(mapgen_judge(toText(mapToJson(map)).c_str(), "{}")).json();
  CHECK_FALSE(JsonView(moved).at("report").at("ok").flag());
  CHECK_FALSE(JsonView(moved).at("differences").items().empty());
}

TEST_CASE("C: pictures and exports come as named files") {
  const Call picture(mapgen_draw(tinyWorld().c_str(), R"({"width": 200, "layer": "elevation"})"));
  CHECK(picture.name(0) == "continents-42.png");
  CHECK(decodeImage(picture.file(0), "picture").width == 200);
  CHECK(mapgen_file_name(picture.result.get(), 1) == nullptr);
  CHECK(mapgen_file_size(picture.result.get(), 1) == 0);
  const Call heights(
      mapgen_export(tinyWorld().c_str(), R"({"to": "heightmap", "width": 64, "name": "h.png"})"));
  REQUIRE(mapgen_file_count(heights.result.get()) == 2);
  CHECK(decodeImage(heights.file(0), "heights").width == 64);
  CHECK(heights.name(1) == "h.png.json");
}

TEST_CASE("C: every preset has choices, and a board's impossible steps are those that are refused") {
  const Json presets = Call(mapgen_presets()).json();
  REQUIRE(JsonView(presets).items().size() == builtInPresets().size());
  for (const JsonView& preset : JsonView(presets).items()) {
    const std::string recipe = toText(Json::object({{"preset", preset.at("name").json()}}));
    CHECK(*Call(mapgen_choices(recipe.c_str())).json().find("kind") == preset.at("kind").json());
  }
  const Json choices = Call(mapgen_choices(R"({"preset": "board", "players": 2})")).json();
  std::set<bool> seen;
  for (const JsonView& modifier : JsonView(choices).at("modifiers").items()) {
    for (const JsonView& step : modifier.at("steps").items()) {
      const std::string recipe =
          formatted(R"({{"preset": "board", "seed": 1, "players": 2, "modifier": "{}={}"}})",
                    modifier.at("id").text(), step.at("step").integer());
      const Call made(mapgen_generate(recipe.c_str()));
      const bool possible = step.at("possible").flag();
      CHECK((possible ? made.status() != MAPGEN_BAD_INPUT : made.refuses(step.at("cause").text())));
      seen.insert(possible);
    }
  }
  CHECK(seen.size() == 2);
}

TEST_CASE("C: every game can be played on each of its lands, and every preset is offered") {
  const Json games = Call(mapgen_games()).json();
  std::set<std::string> offered{"civ2civ3"};
  for (const JsonView& game : JsonView(games).items()) {
    for (const JsonView& land : game.at("lands").items()) {
      const std::string preset = land.at("preset").text();
      CAPTURE(preset);
      offered.insert(preset);
      const std::string recipe = toText(Json::object({{"preset", preset}}));
      CHECK(*Call(mapgen_choices(recipe.c_str())).json().find("kind") == game.at("kind").json());
      // A game's preset that passed for a land would speak of its export.
      CHECK((game.at("description").text() + land.at("description").text()).find('`') == std::string::npos);
    }
  }
  for (const std::string& name : builtInPresets()) CHECK(offered.contains(name));
  CHECK(offered.contains("pangaea+civ5"));
}

TEST_CASE("C: a live world loads the tiles of a window, and unloads them behind the unit") {
  mapgen_live* opened = nullptr;
  const Json ready =
      Call(mapgen_live_open(R"({"preset": "endless", "seed": "5", "set": ["supertile=16"]})", &opened))
          .json();
  const std::unique_ptr<mapgen_live, void (*)(mapgen_live*)> world(opened, mapgen_live_close);
  REQUIRE(JsonView(ready).at("size").integer() == 16);
  CHECK(Call(mapgen_live_step(opened, -1)).refuses("budget"));
  CHECK(Call(mapgen_live_road_map(opened, 0, 0, 0, 9)).status() == MAPGEN_BAD_INPUT);
  std::vector<Json> loads;
  for (Json turn = Call(mapgen_live_move(opened, 3, 3)).json(); JsonView(turn).at("queued").integer() > 0;) {
    turn = Call(mapgen_live_step(opened, 500)).json();
    for (const JsonView& event : JsonView(turn).at("events").items()) loads.push_back(event.json());
  }
  REQUIRE(loads.size() == 9);
  const Map window = madeInCpp("endless", {"supertile=16", "window.width=16", "window.height=16"}, 5);
  CHECK(std::ranges::equal(JsonView(loads.front()).at("tiles").numbers(), window.layer("tile").values));
  const Json far = Call(mapgen_live_move(opened, 100000, 0)).json();
  CHECK(JsonView(far).at("events").items().size() == 9);
  CHECK(*Call(mapgen_live_road_map(opened, 0, 0, 64, 64)).json().find("event") == Json("road_map"));
}

}  // namespace mapgen::capi_test
