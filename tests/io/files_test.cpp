#include "io/files.hpp"

#include "io/output_files.hpp"
#include "mapgen/core/error.hpp"
#include "mapgen/io/disk_files.hpp"
#include "mapgen/io/map_file.hpp"
#include "preset/merge.hpp"
#include "support/catch.hpp"
#include "support/paths.hpp"
#include "upgrade/upgrade.hpp"

namespace mapgen {
namespace {

std::ptrdiff_t entriesIn(const std::filesystem::path& folder) {
  return std::distance(std::filesystem::directory_iterator(folder), {});
}

TEST_CASE("A failed write leaves the old file, and the old folder") {
  const test::ScratchFolder folder;
  const std::filesystem::path old = folder.write("map.json", "old");
  const auto fail = [](const TextSink& sink) {
    sink("half");
    throw OutputError("full");
  };
  CHECK_THROWS_AS(writeFiles({{old, fail}}), OutputError);
  const std::vector<OutputFile> files{fileOf(old, "new"), {folder.path() / "stages/map.png", fail}};
  CHECK_THROWS_AS(replaceFiles(files, {.folder = folder.path(), .isMapFolder = true}), OutputError);
  CHECK(readFile(old) == "old");
  CHECK(entriesIn(folder.path()) == 1);
}

TEST_CASE("A failure while the new files move in puts the old ones back") {
  const test::ScratchFolder folder;
  const std::filesystem::path old = folder.write("old.txt", "old");
  const auto loseTheFolder = [&](const TextSink& /*sink*/) {
    std::filesystem::remove_all(folder.path() / "lost");
  };
  CHECK_THROWS_AS(writeFiles({{folder.path() / "lost/main.txt", loseTheFolder},
                              fileOf(old, "new"),
                              fileOf(folder.path() / "added.txt", "new")}),
                  OutputError);
  CHECK(readFile(old) == "old");
  CHECK(entriesIn(folder.path()) == 1);
}

TEST_CASE("Reading stops at the limit, even where the size is unknown") {
  CHECK_THROWS_WITH(readFile("/dev/zero", 1 << 20), Mentions("limit"));
  CHECK_THROWS_AS(readFile(test::testFile("io")), InputError);
}

TEST_CASE("A recorded file is found again by its content") {
  const test::ScratchFolder folder;
  const FileRecord record = DiskFiles().open("mask", folder.write("first/coast.png", "land").string()).record;
  CHECK(record.name == "coast.png");
  DiskFiles files(folder.path() / "moved");
  files.expect({record});
  CHECK_THROWS_WITH(files.open("mask", record.name), Mentions("--mask"));
  folder.write("moved/coast.png", "sea");
  CHECK_THROWS_WITH(files.open("mask", record.name), Mentions("differs"));
  folder.write("moved/coast.png", "land");
  CHECK(files.open("mask", record.name).record == record);

  DiskFiles wrong = files;
  wrong.offer("mask", folder.write("other.png", "sea"));
  CHECK_THROWS_WITH(wrong.open("mask", record.name), Mentions("other.png"));
  files.offer("mask", folder.write("renamed.png", "land"));
  CHECK_THAT(files.open("mask", record.name).location, Mentions("renamed.png"));
}

TEST_CASE("A stored map is written again without loss") {
  for (const std::string kind : {"world", "board", "endless"}) {
    Json stored = readJsonFile(test::testFile("cli/version-1/" + kind + ".json"));
    const Json copy = parseJson(toText(mapToJson(mapFromJson(stored))), "copy");
    upgradePreset(*stored.find("recipe")->find("preset"));
    CHECK((copy == stored));
  }
}

TEST_CASE("Damage to a map is refused with its place") {
  const Json stored = readJsonFile(test::testFile("cli/version-1/world.json"));
  const auto damaged = [&](const char* path, Json value) {
    Json copy = stored;
    setByPath(copy, path, std::move(value), "edit");
    return mapFromJson(copy);
  };
  CHECK_THROWS_WITH(damaged("format_version", 2), Mentions("upgrade"));
  CHECK_THROWS_WITH(damaged("grid.width", 16384), Mentions("layers.terrain"));
  CHECK_THROWS_WITH(damaged("grid.shape", "round"), Mentions("grid"));
  CHECK_THROWS_WITH(damaged("legend.terrain", Json::list()), Mentions("terrain"));
  CHECK_THROWS_WITH(damaged("layers.river", Json()), Mentions("river"));
  CHECK_THROWS_WITH(damaged("starts.0.y", -1), Mentions("starts[0].y"));
  CHECK_THROWS_WITH(damaged("recipe.seed", "-1"), Mentions("recipe.seed"));
}

}  // namespace
}  // namespace mapgen
