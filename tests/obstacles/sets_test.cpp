#include <map>
#include <set>

#include "helpers.hpp"
#include "mapgen/core/error.hpp"
#include "obstacles/biome_file.hpp"
#include "support/catch.hpp"
#include "support/paths.hpp"

namespace mapgen::obstacles {
namespace {

using test::catalogueOf;
using test::inputFile;
using test::setText;
using Names = std::vector<std::string>;

Biomes readAll(const std::vector<InputFile>& files) {
  return readBiomes(files, Names{"grass", "sand", "swamp"});
}

Names templateIds(const ObstacleSet& set) {
  Names ids;
  for (const Template& model : set.templates) ids.push_back(model.id);
  return ids;
}

Zone drawZone(const Catalogue& catalogue, int seed, std::string_view terrain = "grass") {
  return zoneOf(catalogue,
                chooseSets(catalogue, catalogue.findBiomeTerrain(terrain), terrain == "water", Stream(seed)));
}

std::set<std::string> setsEverDrawn(const Catalogue& catalogue, std::string_view terrain = "grass") {
  std::set<std::string> ids;
  for (int seed = 0; seed < 300; ++seed) {
    for (const ZoneSet& set : drawZone(catalogue, seed, terrain).sets) ids.insert(set.id);
  }
  return ids;
}

TEST_CASE("Biome files are read as modders write them") {
  const Biomes biomes = readAll({inputFile("mod.json", R"({
    // a comment
    "firs": {"biome": {"terrain": ["core:Grass", "sand"], "level": "Surface", "faction": "core:castle",
                       "alignment": ["good", "none"], "objectType": "Tree",},
             "templates": ["AVLfir1", "avlFIR1", "core:AVLfir2",],},
  })")});
  REQUIRE(biomes.sets.size() == 1);
  const ObstacleSet& set = biomes.sets[0];
  CHECK(set.id == "firs");
  CHECK(set.type == ObjectType::tree);
  CHECK(set.terrains == Names{"grass", "sand"});
  CHECK(set.levels == std::vector{Level::surface});
  CHECK(set.factions == Names{"castle"});
  CHECK(set.alignments == std::vector{Alignment::good, Alignment::none});
  CHECK(templateIds(set) == Names{"AVLfir1", "AVLfir2"});
  CHECK(set.look.symbol == "pine");
  CHECK(biomes.warnings.empty());
}

TEST_CASE("Sets of one id in different files stay apart") {
  const std::string text = "{" + setText("barrels", "other") + "}";
  const Biomes biomes =
      readAll({inputFile("a/one.json", text), inputFile("two.json", text), inputFile("b/one.json", text)});
  REQUIRE(biomes.sets.size() == 3);
  CHECK(Names{biomes.sets[0].id, biomes.sets[1].id, biomes.sets[2].id} ==
        Names{"one:barrels", "two:barrels", "one#2:barrels"});
}

TEST_CASE("Patches apply after all definitions") {
  const InputFile base = inputFile(
      "base.json", "{" + setText("palms", "tree", R"("terrain": ["swamp", "grass"], "level": "surface")") +
                       setText("reeds", "plant") + "}");
  const InputFile patch = inputFile("patch.json", R"({
    "core:palms": {"biome": {"terrain": ["sand"]}, "templates": ["new"]},
    "core:reeds": {"templates": []},
    "core:absent": {"biome": {"terrain": "sand", "objectType": "rock"}, "templates": ["x"]}})");
  for (const Biomes& biomes : {readAll({base, patch}), readAll({patch, base})}) {
    REQUIRE(biomes.sets.size() == 1);
    CHECK(biomes.sets[0].terrains == Names{"sand"});
    CHECK(biomes.sets[0].levels == std::vector{Level::surface});
    CHECK(biomes.sets[0].type == ObjectType::tree);
    CHECK(templateIds(biomes.sets[0]) == Names{"new"});
    REQUIRE(biomes.warnings.size() == 1);
    CHECK_THAT(biomes.warnings[0], Mentions("patch.json:4") && Mentions("core:absent"));
  }
}

TEST_CASE("A patch edits lists, overrides and removes") {
  const auto patched = [](const std::string& patch) {
    const std::string base =
        R"({"yews": {"biome": {"terrain": "grass", "faction": "tower", "objectType": "tree"}, "templates": ["a", "b"]}})";
    REQUIRE(looksLikeBiomes(parseJson(patch, "patch.json")));
    const Biomes biomes = readAll({inputFile("base.json", base), inputFile("patch.json", patch)});
    CHECK(biomes.warnings.empty());
    return biomes.sets;
  };
  const auto edited = [&](const std::string& edit) {
    return templateIds(patched(R"({"base:yews": {"templates": )" + edit + "}}").at(0));
  };
  CHECK(edited(R"({"append": "c"})") == Names{"a", "b", "c"});
  CHECK(edited(R"({"appendItems": ["c", "d"]})") == Names{"a", "b", "c", "d"});
  CHECK(edited(R"({"insert@1": "c"})") == Names{"c", "a", "b"});
  CHECK(edited(R"({"modify@2": "c"})") == Names{"a", "c"});
  CHECK_THROWS_WITH(edited(R"({"modify@3": "c"})"), Mentions("patch.json:1") && Mentions("has 2 items"));
  CHECK_THROWS_WITH(edited(R"({"apend": "c"})"), Mentions("did you mean \"append\""));
  CHECK(patched(R"({"base:yews": {"biome": {"terrain": {"append": "sand"}}}})").at(0).terrains ==
        Names{"grass", "sand"});

  const std::string filters = R"({"terrain": "sand", "objectType": "tree"})";
  CHECK(patched(R"({"base:yews": {"biome": )" + filters + "}}").at(0).factions == Names{"tower"});
  CHECK(patched(R"({"base:yews": {"biome#override": )" + filters + "}}").at(0).factions.empty());
  const ObstacleSet whole =
      patched(R"({"base:yews#override": {"templates": ["z"], "biome": )" + filters + "}}").at(0);
  CHECK((whole.id == "yews" && whole.factions.empty() && templateIds(whole) == Names{"z"}));
  CHECK_THROWS_WITH(patched(R"({"base:yews#override": {"templates": ["z"]}})"),
                    Mentions("patch.json:1") && Mentions("\"biome\" is missing"));
  CHECK(patched(R"({"base:yews": {"templates": null}})").empty());
  CHECK(patched(R"({"base:yews": null})").empty());
}

TEST_CASE("A patch's scope picks among files that define its set") {
  const std::string text = "{" + setText("rocks", "rock") + "}";
  const Biomes biomes = readAll({inputFile("hota_sets.json", text), inputFile("vcmi_sets.json", text),
                                 inputFile("patch.json", R"({"core:rocks": {"templates": []}})")});
  REQUIRE(biomes.sets.size() == 1);
  CHECK(biomes.sets[0].id == "hota_sets:rocks");
  CHECK(biomes.warnings.empty());
}

TEST_CASE("Unknown terrains and keys are warnings, and a mod's terrain can be mapped") {
  const std::string text =
      "{" + setText("tors", "rock", R"("terrain": "hota:highlands", "levle": "surface")") + "}";
  const Catalogue plain = catalogueOf(text);
  CHECK_THAT(joined(plain.warnings),
             Mentions("\"highlands\" is unknown") && Mentions("did you mean \"level\""));
  Settings settings;
  settings.terrains = {{"plains", "hota:Highlands"}};
  const Catalogue mapped = catalogueOf(text, settings);
  CHECK_THAT(joined(mapped.warnings), !Mentions("highlands"));
  CHECK(mapped.biomeTerrains[mapped.biomeTerrainOf("plains")].sets[indexOf(ObjectType::rock)].size() == 1);
}

TEST_CASE("Damaged biome files are refused with their place") {
  const auto [text, cause] = GENERATE(table<std::string, std::string>({
      {"[1]", "expected obstacle sets"},
      {"{a: {}}", "unquoted keys or single quotes"},
      {R"({"a": 3})", "expected an object"},
      {R"({"a": {"templates": ["x"]}})", "\"biome\" is missing"},
      {R"({"a": {"biome": {"objectType": "tree"}, "templates": ["x"]}})", "\"terrain\" is missing"},
      {R"({"a": {"biome": {"terrain": [], "objectType": "tree"}, "templates": ["x"]}})", "names no terrain"},
      {R"({"a": {"biome": {"terrain": "grass", "objectType": "tree"}}})", "\"templates\" is missing"},
      {"{" + setText("a", "trea") + "}", "did you mean \"tree\""},
      {"{" + setText("a", "tree", R"("terrain": "grass", "level": "sky")") + "}", "underground"},
      {"{" + setText("a", "tree", R"("terrain": "grass", "alignment": [7])") + "}", "alignment[0]"},
  }));
  CHECK_THROWS_WITH(readAll({inputFile("bad.json", text)}), Mentions("bad.json:1") && Mentions(cause));
}

TEST_CASE("Masks are anchored at the bottom right") {
  const auto read = [](const std::string& templates) {
    Masks masks;
    readMasks(inputFile("o.json", R"({"core:x": {"types": {"t": {"base": {"mask": ["BB"]}, "templates": {)" +
                                      templates + "}}}}}"),
              masks);
    return masks;
  };
  const Masks masks =
      read(R"("Ragged": {"mask": ["H", "V0 A", "TBV"]}, "air": {"mask": ["VV"]}, "heir": {})");
  CHECK(masks.at("ragged").offsets == std::vector<Coord>{{0, -2}, {0, -1}, {-2, 0}, {-1, 0}});
  CHECK(masks.at("ragged").solid);
  CHECK_FALSE(masks.at("air").solid);
  CHECK(masks.at("heir").offsets.size() == 2);
  CHECK_THROWS_WITH(read(R"("bad": {"mask": ["BX"]})"),
                    Mentions("bad.mask[0]") && Mentions("unknown letter"));
}

TEST_CASE("A template takes its mask whatever the case, or else the default for its type") {
  const Catalogue catalogue =
      catalogueOf("{" + setText("Big", "rock") + setText("bare", "mountain") + "}", {},
                  R"({"o": {"types": {"t": {"templates": {"BIGt": {"mask": ["BBBB"]}}}}}})");
  CHECK(catalogue.sets[SetId(0)].templates[0].mask.offsets.size() == 4);
  CHECK(catalogue.sets[SetId(1)].templates[0].mask.offsets.size() == 3);
}

TEST_CASE("A folder gives the files at its top, each once, in place of our sets") {
  const test::ScratchFolder folder;
  const auto file = folder.write("a.json", "{" + setText("top", "rock") + "}");
  std::filesystem::create_directory(folder.path() / "below");
  folder.write("below/b.json", "{" + setText("deep", "rock") + "}");
  Settings settings;
  settings.biomes = {folder.path().string(), file.string()};
  const Catalogue catalogue = test::builtInCatalogue(settings);
  REQUIRE(catalogue.sets.size() == 1);
  CHECK(catalogue.sets[SetId(0)].id == "top");
  CHECK(catalogue.settings.biomes == Names{"a.json"});
  CHECK(catalogue.files.size() == 1);
  settings.enabled = false;
  CHECK_THROWS_AS(test::builtInCatalogue(settings), InputError);
}

TEST_CASE("A mod's folder is read through its mod.json, with its objects and the submods that are on") {
  const test::ScratchFolder folder;
  const auto write = [&](const std::string& name, const std::string& text) {
    std::filesystem::create_directories((folder.path() / name).parent_path());
    folder.write(name, text);
  };
  write(
      "fen/mod.json",
      R"({"biomes": ["config/Sets"], "objects": ["config/things.json", "config/mills.json", "config/odd.json"]})");
  write("fen/Content/Config/sets.JSON", "{" + setText("cairn", "rock") + "}");
  write("fen/Content/Config/things.json",
        R"({"o": {"types": {"t": {"templates": {"cairnT": {"mask": ["BBBB"]}}}}}})");
  write("fen/Content/Config/mills.json", R"({"mill": {"types": {}}})");
  write("fen/Content/Config/odd.json", "{,");
  write("fen/Mods/on/mod.json", R"({"biomes": {)" + setText("inner", "rock") + "}}");
  write("fen/Mods/off/mod.json", R"({"keepDisabled": true, "biomes": ["gone.json"]})");
  const auto load = [&](const std::string& name) {
    Settings settings;
    settings.biomes = {(folder.path() / name).string()};
    return test::builtInCatalogue(settings);
  };
  for (const char* name : {"fen", "fen/", "fen/mod.json", ""}) {
    const Catalogue catalogue = load(name);
    REQUIRE(catalogue.sets.size() == 2);
    CHECK(catalogue.sets[SetId(0)].templates[0].mask.offsets.size() == 4);
    CHECK(catalogue.sets[SetId(1)].id == "inner");
    CHECK(catalogue.settings.objects == Names{"things.json"});
    CHECK_THAT(joined(catalogue.warnings), Mentions("odd.json:1") && !Mentions(folder.path().string()));
  }
  CHECK_THROWS_WITH(load("fen/Mods/off"), Mentions("mod.json:1") && Mentions("gone.json"));

  std::filesystem::remove(folder.path() / "fen/Content/Config/odd.json");
  const Catalogue plain = load("fen/Content/Config");
  CHECK(plain.settings.biomes == Names{"sets.JSON"});
  CHECK_THAT(joined(plain.warnings), Mentions("things.json: passed over") && Mentions("--objects"));
}

TEST_CASE("Our own sets give every terrain three choices of each common type") {
  const Catalogue catalogue = test::builtInCatalogue();
  CHECK(catalogue.warnings.empty());
  for (const std::string_view terrain : kVcmiTerrains) {
    std::map<std::string, std::set<std::string>> choices;
    for (int seed = 0; seed < 200; ++seed) {
      const Zone zone = drawZone(catalogue, seed, terrain);
      REQUIRE_FALSE(zone.fallback);
      for (const ZoneSet& set : zone.sets) choices[set.type].insert(set.symbol + toHex(set.colour));
    }
    for (const char* type : {"mountain", "tree", "lake", "crater", "plant", "rock"}) {
      INFO(terrain << " " << type);
      CHECK(choices[type].size() >= 3);
    }
  }
}

TEST_CASE("Zones draw their sets by the rules") {
  Settings settings;
  settings.enoughSets = GENERATE(0, 7, 9, 11);
  const Catalogue catalogue = test::builtInCatalogue(settings);
  std::map<std::string, std::set<int>> counts;
  int others = 0;
  for (int seed = 0; seed < 1000; ++seed) {
    const Zone zone = drawZone(catalogue, seed);
    std::map<std::string, int> count;
    std::set<std::string> ids;
    for (const ZoneSet& set : zone.sets) {
      ++count[set.type];
      ids.insert(set.id);
    }
    REQUIRE(ids.size() == zone.sets.size());
    REQUIRE(count["lake"] + count["crater"] == 1);
    const int lacking = settings.enoughSets - 2 - count["tree"] - count["plant"] - count["rock"];
    REQUIRE(count["structure"] == (lacking >= 1 ? 1 : 0));
    REQUIRE(count["animal"] == (lacking >= 2 ? 1 : 0));
    REQUIRE(count["other"] <= (lacking >= 3 ? 1 : 0));
    others += count["other"];
    for (const auto& [type, number] : count) counts[type].insert(number);
  }
  CHECK(counts["mountain"] == std::set{1});
  for (const char* type : {"tree", "plant", "rock"}) CHECK(counts[type] == std::set{1, 2});
  for (const char* type : {"lake", "crater"}) CHECK(counts[type] == std::set{0, 1});
  CHECK(others < 300);
  CHECK((others > 0) == (settings.enoughSets >= 8));
}

TEST_CASE("Filters combine with AND, and lists with OR") {
  const std::string text =
      "{" + setText("m", "mountain") + setText("t", "tree") + setText("r", "rock") +
      setText("sandy", "plant", R"("terrain": "sand")") +
      setText("either", "plant", R"("terrain": ["sand", "grass"])") +
      setText("below", "plant", R"("terrain": "grass", "level": "underground")") +
      setText("towns", "plant", R"("terrain": "grass", "faction": ["castle", "tower"])") +
      setText("wicked", "plant", R"("terrain": "grass", "alignment": "evil")") +
      setText("wild", "plant", R"("terrain": "grass", "alignment": ["none", "neutral"])") +
      setText("both", "plant", R"("terrain": "grass", "faction": "castle", "level": "underground")") + "}";
  const auto plantsFor = [&](Level level, std::vector<Faction> factions) {
    Settings settings;
    settings.level = level;
    settings.factions = std::move(factions);
    std::set<std::string> ids = setsEverDrawn(catalogueOf(text, settings));
    for (const char* common : {"m", "t", "r", "either"}) REQUIRE(ids.erase(common) == 1);
    return Names(ids.begin(), ids.end());
  };
  CHECK(plantsFor(Level::surface, {}) == Names{"wild"});
  CHECK(plantsFor(Level::underground, {}) == Names{"below", "wild"});
  CHECK(plantsFor(Level::surface, {{"castle", Alignment::good}}) == Names{"towns"});
  CHECK(plantsFor(Level::underground, {{"tower", Alignment::good}}) == Names{"below", "towns"});
  CHECK(plantsFor(Level::underground, {{"core:Castle", Alignment::good}}) == Names{"below", "both", "towns"});
  CHECK(plantsFor(Level::surface, {{"inferno", Alignment::evil}}) == Names{"wicked"});
}

TEST_CASE("A faction weighs more at home") {
  Settings settings;
  settings.factions = {{"castle", Alignment::good, 0, {"grass"}, 1},
                       {"inferno", Alignment::evil, 1, {"grass"}, 0}};
  const Catalogue catalogue = test::builtInCatalogue(settings);
  for (int seed = 0; seed < 50; ++seed) {
    CHECK(drawZone(catalogue, seed, "grass").faction == "castle");
    CHECK(drawZone(catalogue, seed, "sand").alignment == "evil");
  }
}

TEST_CASE("Too few sets fall back to all of the terrain's, and the report says so") {
  const std::string sand = R"("terrain": "sand")";
  const Catalogue catalogue = catalogueOf(
      "{" + setText("m1", "mountain") + setText("m2", "mountain") + setText("l", "lake") +
      setText("c", "crater") + setText("hidden", "tree", R"("terrain": "grass", "faction": "tower")") +
      setText("s1", "rock", sand) + setText("s2", "rock", sand) + setText("s3", "tree", sand) +
      setText("reef", "rock", R"("terrain": "water")") + "}");
  Scenery scenery;
  int sandFallbacks = 0;
  for (int seed = 0; seed < 100; ++seed) {
    scenery.zones.push_back(drawZone(catalogue, seed));
    REQUIRE(scenery.zones.back().fallback);
    REQUIRE(scenery.zones.back().sets.size() == 5);
    REQUIRE_FALSE(drawZone(catalogue, seed, "water").fallback);
    sandFallbacks += drawZone(catalogue, seed, "sand").fallback ? 1 : 0;
  }
  CHECK((sandFallbacks > 20 && sandFallbacks < 80));
  CHECK(drawZone(catalogueOf("{}"), 1, "water").fallback);
  CHECK(fallbackRisk(catalogue, catalogue.findBiomeTerrain("grass"), false) == FallbackRisk::always);
  CHECK(fallbackRisk(catalogue, catalogue.findBiomeTerrain("sand"), false) == FallbackRisk::sometimes);
  CHECK(fallbackRisk(catalogue, catalogue.findBiomeTerrain("water"), true) == FallbackRisk::never);
  Report report;
  reportScenery(scenery, report);
  CHECK(report.metric("fallback_zones") == 100);
  CHECK_THAT(joined(report.warnings), Mentions("\"grass\": 100 zones fell back"));
}

}  // namespace
}  // namespace mapgen::obstacles
