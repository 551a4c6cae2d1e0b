#include "io/files.hpp"
#include "mapgen/io/preset_file.hpp"
#include "preset/fields.hpp"
#include "preset/merge.hpp"
#include "support/catch.hpp"
#include "support/paths.hpp"

namespace mapgen {
namespace {

struct FarmCrop {
  std::string id;
  int food = 1;
};

struct Farm {
  double share = 0.5;
  Interval rain{0, 100};
  std::vector<FarmCrop> crops;
};

void describe(Fields& fields, FarmCrop& crop) {
  fields.text("id", crop.id, "Its name.");
  fields.integer("food", crop.food, 0, 9, "Its yield.");
}

void describe(Fields& fields, Farm& farm) {
  fields.number("share", farm.share, 0, 1, "Of the land.");
  fields.interval("rain", farm.rain, 0, 5000, "In mm.");
  fields.list("crops", farm.crops, "What grows.");
}

Json json(const std::string& text) { return parseJson(text, "farm.json"); }
Farm farm(const std::string& text) { return readSettings<Farm>(json(text)); }

TEST_CASE("One description reads, writes and documents settings") {
  CHECK(writeSettings(farm(R"({"share": null, "crops": [{"id": "rye"}]})")) ==
        json(R"({"share": 0.5, "rain": [0, 100], "crops": [{"id": "rye", "food": 1}]})"));
  const Json schema = settingsSchema<Farm>();
  CHECK(JsonView(schema).at("properties").at("share").at("maximum").number() == 1);
}

TEST_CASE("A bad setting is refused with its place and the fix") {
  CHECK_THROWS_WITH(farm("{\n\"Share\": 1}"), Mentions("farm.json:2") && Mentions("did you mean \"share\""));
  CHECK_THROWS_WITH(farm(R"({"crops": [{"id": "rye", "food": 10}]})"),
                    Mentions("crops[0].food") && Mentions("9"));
  CHECK_THROWS_WITH(farm(R"({"crops": [{"id": "rye"}, {"id": "rye"}]})"), Mentions("rye"));
  CHECK_THROWS_WITH(farm(R"({"rain": [9, 1]})"), Mentions("rain"));
  CHECK_THROWS_WITH(farm(R"({"crops": 3})"), Mentions("crops"));
}

TEST_CASE("Patches merge objects, and change the rows of a list by name or index") {
  Json preset = json(R"({"a": {"b": 1, "c": [1]}, "crops": [{"id": "rye"}, {"id": "oat"}, {"id": "pea"}]})");
  mergePreset(preset, json(R"({"a": {"c": [2]}, "crops": {"oat": null, "rye": {"food": 2}, "fig": {}}})"));
  applySetting(preset, "crops[1].food=3");
  applySetting(preset, "a.d=plain text");
  CHECK(preset == json(R"({"a": {"b": 1, "c": [2], "d": "plain text"},
                           "crops": [{"id": "rye", "food": 2}, {"id": "pea", "food": 3}, {"id": "fig"}]})"));
  for (const char* setting : {"a", "=1", "a..b=1", "crops.7.food=1", "crops.yam=null", "a=[1"})
    CHECK_THROWS_WITH(applySetting(preset, setting), Mentions("--set"));
}

TEST_CASE("A preset extends a file beside it, and errors still point into that file") {
  const test::ScratchFolder folder;
  folder.write("é s/base.json", "{\"name\": \"base\",\n\"share\": 7}");
  Json preset = loadPreset(folder.write("é s/mine.json", R"({"extends": "base.json"})").string());
  CHECK(JsonView(preset).at("name").text() == "mine");
  preset.erase("name");
  CHECK_THROWS_WITH(readSettings<Farm>(preset), Mentions("base.json:2"));
}

TEST_CASE("Cycles and long chains of presets are refused") {
  const test::ScratchFolder folder;
  folder.write("b.json", R"({"extends": "./a.json"})");
  CHECK_THROWS_WITH(loadPreset(folder.write("a.json", R"({"extends": "b.json"})").string()),
                    Mentions("cycle"));
  folder.write("0.json", "{}");
  for (int link = 1; link <= limits::kExtendsDepth + 1; ++link)
    folder.write(std::to_string(link) + ".json", R"({"extends": ")" + std::to_string(link - 1) + ".json\"}");
  CHECK_NOTHROW(loadPreset((folder.path() / "16.json").string()));
  CHECK_THROWS_WITH(loadPreset((folder.path() / "17.json").string()), Mentions("limit"));
}

}  // namespace
}  // namespace mapgen
