#include "core/format.hpp"
#include "core/json_view.hpp"
#include "mapgen/io/disk_files.hpp"
#include "mapgen/io/preset_file.hpp"
#include "mapgen/pipeline/generator.hpp"
#include "support/catch.hpp"
#include "support/paths.hpp"

namespace mapgen {
namespace {

TEST_CASE("Combined presets each add their own differences from their common base") {
  const test::ScratchFolder folder;
  folder.write("base.json", R"({"a": 1, "b": 1, "c": 1, "rows": [{"id": "x"}, {"id": "y"}, {"id": "z"}]})");
  const auto left = folder.write(
      "left.json", R"({"extends": "base.json", "a": 2, "c": 2, "rows": {"x": null, "y": null}})");
  const auto right = folder.write(
      "right.json",
      R"({"extends": "base.json", "b": 3, "c": 3, "rows": {"x": null, "y": {"n": 1}, "w": {}}})");
  Json expected =
      parseJson(R"({"name": "both", "a": 2, "b": 3, "c": 3, "rows": [{"id": "z"}, {"id": "w"}]})", "");
  CHECK(loadPreset(folder.write("both.json", R"({"extends": ["left.json", "right.json"]})").string()) ==
        expected);
  expected.set("name", "left+right");
  expected.set("description", "");
  CHECK(loadPreset(left.string() + "+" + right.string()) == expected);
}

TEST_CASE("A file with a plus in its name is still a file") {
  const test::ScratchFolder folder;
  CHECK(JsonView(loadPreset(folder.write("a+b.json", R"({"a": 1})").string())).at("a").integer() == 1);
}

TEST_CASE("Presets that cannot be combined are refused") {
  CHECK_THROWS_WITH(loadPreset("pangaea+board"), Mentions("another kind"));
  CHECK_THROWS_WITH(loadPreset("pangea+terra"), Mentions("did you mean \"pangaea\""));
  CHECK_THROWS_WITH(loadPreset("pangaea+"), Mentions("neither a built-in preset nor a file"));
  const test::ScratchFolder folder;
  folder.write("0.json", "{}");
  for (int link = 1; link <= 12; ++link) {
    folder.write(formatted("{}.json", link),
                 formatted(R"({{"extends": ["{0}.json", "{0}.json", "{0}.json"]}})", link - 1));
  }
  CHECK_THROWS_WITH(loadPreset((folder.path() / "12.json").string()), Mentions("limit"));
}

TEST_CASE("Any two built-in worlds combine into a valid preset") {
  std::vector<std::string> worlds = builtInPresets();
  std::erase_if(worlds,
                [](const std::string& name) { return *loadPreset(name).find("kind") != Json("world"); });
  for (const std::string land : {"pangaea", "archipelago", "inland-sea", "terra", "shattered-seas"}) {
    for (const std::string& other : worlds) {
      CAPTURE(land, other);
      DiskFiles files;
      CHECK_NOTHROW(makeGenerator(loadPreset(formatted("{}+{}", land, other)), files));
    }
  }
}

}  // namespace
}  // namespace mapgen
