#include "core/random.hpp"
#include "formats/importer.hpp"
#include "io/files.hpp"
#include "mapgen/core/error.hpp"
#include "mapgen/io/disk_files.hpp"
#include "mapgen/io/map_file.hpp"
#include "support/catch.hpp"
#include "support/paths.hpp"

namespace mapgen {
namespace {

Imported importBytes(std::string bytes) {
  DiskFiles files;
  return importMap({{}, "sample", std::move(bytes)}, {}, files);
}

TEST_CASE("A damaged map is refused with its name, or else gives a map that can be stored") {
  const auto [name, format] = GENERATE(table<std::string, std::string>({{"skirmish.map", "wesnoth"},
                                                                        {"skirmish.cfg", "wesnoth"},
                                                                        {"isle.sav", "freeciv"},
                                                                        {"isle.Civ5Map", "civ5"},
                                                                        {"isle.unciv", "unciv"},
                                                                        {"isle.tmx", "tiled"},
                                                                        {"isle.tmj", "tiled"},
                                                                        {"galaxy.txt", "tile string"}}));
  const std::string whole = readFile(test::testFile("import/fixtures/" + name));
  REQUIRE(importBytes(whole).format == format);
  Random random(Stream(1).named(name));
  int refused = 0;
  for (int trial = 0; trial < 30; ++trial) {
    std::string bytes = whole;
    const int place = random.below(static_cast<int>(bytes.size()));
    if (trial % 2 == 0) {
      bytes.resize(place);
    } else {
      bytes[place] = static_cast<char>(random.below(256));
    }
    CAPTURE(name, trial, place);
    std::optional<Map> map;
    try {
      map = importBytes(bytes).map;
    } catch (const InputError& error) {
      CHECK_THAT(error.what(), Mentions("sample"));
      ++refused;
    }
    if (map) CHECK_NOTHROW(mapFromJson(parseJson(toText(mapToJson(*map)), "stored")));
  }
  CHECK(refused >= 10);
}

TEST_CASE("Text that is not UTF-8 is refused, even where it begins like a binary map") {
  std::string bytes = readFile(test::testFile("import/fixtures/skirmish.cfg"));
  bytes[4] = '\0';
  bytes.insert(bytes.find("Hh^Vhh"), "Ch\xe2teau ");
  CHECK_THROWS_WITH(importBytes(bytes), Mentions("not UTF-8"));
}

TEST_CASE("A cell of a table that has no rows is no value") {
  CHECK_THROWS_WITH(importBytes("[savefile]\nversion7.x=40\n"), Mentions("2.5 or older"));
}

TEST_CASE("A size that a file only claims is refused before it is allocated") {
  CHECK_THROWS_WITH(importBytes("{tileList:[{baseTerrain:Snow},{position:{x:4000,y:-9},baseTerrain:Snow}]}"),
                    Mentions("too few"));
  CHECK_THROWS_WITH(importBytes("Gg, Gg, Gg, Gg\rGg, Gg, Gg, Gg\r"), Mentions("needs 3 rows"));
  std::string columns;
  for (int column = 0; column < 2000; ++column) columns += "c,";
  CHECK_THROWS_WITH(importBytes("[savefile]\nwide={" + columns + "last\n}\n"),
                    Mentions("more than 2000 columns"));
  CHECK_THROWS_WITH(importBytes("{tileList:" + std::string(1000, '[')), Mentions("nested too deeply"));
}

}  // namespace
}  // namespace mapgen
