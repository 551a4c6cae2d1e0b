#include <map>
#include <set>

#include "geometry/paths.hpp"
#include "geometry/symmetry.hpp"
#include "helpers.hpp"
#include "io/map_parts.hpp"
#include "mapgen/endless/live_world.hpp"
#include "mapgen/io/map_file.hpp"
#include "mapgen/io/preset_file.hpp"
#include "pipeline/kind.hpp"
#include "render/canvas/raster_painter.hpp"
#include "render/scenery/scenery_picture.hpp"
#include "support/catch.hpp"
#include "support/paths.hpp"

namespace mapgen {
namespace {

std::unique_ptr<Generator> generatorOf(const std::string& name, const std::vector<std::string>& settings) {
  Json preset = loadPreset(name);
  for (const std::string& setting : settings) applySetting(preset, setting);
  DiskFiles files;
  return makeGenerator(preset, files);
}

std::string idAt(const Map& map, std::string_view layer, TileId tile) {
  const LegendEntry* entry = map.layer(layer).entry(tile);
  return entry != nullptr ? entry->id : "";
}

/// What holds on every map. Returns the obstacle on each tile.
PerTile<const Obstacle*> requireSoundScenery(const Map& map) {
  const PerTile<int>& zone = map.layer("zone").values;
  const auto parts = findComponents(
      map.grid, [&](TileId tile) { return zone[tile] >= 0; },
      [&](TileId a, TileId b) { return zone[a] == zone[b]; });
  REQUIRE(parts.count() == std::ssize(map.scenery.zones));
  static const obstacles::Catalogue ours = test::builtInCatalogue();
  std::map<std::string, const obstacles::ObstacleSet*> known;
  for (const obstacles::ObstacleSet& set : ours.sets) known[set.id] = &set;
  PerTile<const Obstacle*> standing(map.grid.tileCount());
  for (const Obstacle& obstacle : map.scenery.obstacles) {
    REQUIRE(zone[map.grid.at(obstacle.at)] == obstacle.zone);
    const Zone& own = map.scenery.zones[obstacle.zone];
    REQUIRE(std::count_if(own.sets.begin(), own.sets.end(), [&](const ZoneSet& set) {
              return set.id == obstacle.set && set.type == obstacle.type;
            }) == 1);
    const obstacles::ObstacleSet& set = *known.at(obstacle.set);
    REQUIRE(std::count(set.terrains.begin(), set.terrains.end(), own.terrain) == 1);
    REQUIRE(std::any_of(set.templates.begin(), set.templates.end(),
                        [&](const auto& model) { return model.id == obstacle.templateId; }));
    for (const Coord at : obstacle.footprint) {
      const TileId tile = map.grid.at(at);
      REQUIRE((zone[tile] == obstacle.zone && standing[tile] == nullptr));
      standing[tile] = &obstacle;
    }
  }
  return standing;
}

PerTile<const Obstacle*> requireSoundWorld(const Map& map) {
  PerTile<const Obstacle*> standing = requireSoundScenery(map);
  std::map<int, std::string> terrainOfZone;
  for (const TileId tile : map.grid.tiles()) {
    const std::string terrain = idAt(map, "terrain", tile);
    REQUIRE(terrainOfZone.try_emplace(map.layer("zone").values[tile], terrain).first->second == terrain);
    if (standing[tile] != nullptr)
      REQUIRE((map.layer("river").values[tile] < 0 && idAt(map, "resource", tile).empty()));
  }
  for (const TileId start : map.startTiles()) REQUIRE(standing[start] == nullptr);
  for (const JsonView& edit : JsonView(map.report.details).at("edits").items())
    REQUIRE(standing[map.grid.at({edit.at("x").integer(), edit.at("y").integer()})] == nullptr);
  return standing;
}

TEST_CASE("Scenery follows a world's tiles and changes nothing else") {
  const auto with = generatorOf("continents", {"size=tiny"});
  const auto without = generatorOf("continents", {"size=tiny", "tiles.scenery.enabled=false"});
  std::set<std::string> trees;
  for (int seed = 1; seed <= 8; ++seed) {
    const Map map = with->generate(Seed(seed));
    const PerTile<const Obstacle*> standing = requireSoundWorld(map);
    for (const TileId tile : map.grid.tiles()) {
      if (standing[tile] == nullptr) continue;
      REQUIRE_FALSE(standing[tile]->blocks);
      if (standing[tile]->type == "mountain") REQUIRE(idAt(map, "relief", tile) == "mountain");
      if (standing[tile]->type != "tree") continue;
      REQUIRE(std::set<std::string>{"forest", "rainforest", "taiga"}.contains(idAt(map, "feature", tile)));
      trees.insert(standing[tile]->set);
    }
    const Map bare = without->generate(Seed(seed));
    CHECK(bare.scenery.zones.empty());
    CHECK(bare.startTiles() == map.startTiles());
    for (const Layer& layer : bare.layers) CHECK(layer.values == map.layer(layer.name).values);
  }
  CHECK(trees.size() >= 8);
}

TEST_CASE("Adventure walls its zones off, and all stays reachable") {
  const auto generator = generatorOf("adventure", {"size=small"});
  for (int seed = 1; seed <= 8; ++seed) {
    const Map map = generator->generate(Seed(seed));
    REQUIRE(map.report.ok);
    const Grid& grid = map.grid;
    const PerTile<const Obstacle*> standing = requireSoundWorld(map);
    const PerTile<int>& passable = map.layer("passable").values;
    const PerTile<int>& zone = map.layer("zone").values;
    const auto bareLand = [&](TileId tile) {
      return !map.layer("terrain").entry(tile)->is("water") && map.layer("relief").values[tile] < 2;
    };
    const auto before = findComponents(grid, bareLand);
    const auto after = findComponents(grid, [&](TileId tile) { return passable[tile] != 0; });
    std::map<int, int> became;
    int borders = 0;
    int gaps = 0;
    for (const TileId tile : grid.tiles()) {
      if (bareLand(tile) && passable[tile] == 0) REQUIRE(map.layer("weight").values[tile] == 0);
      REQUIRE((passable[tile] != 0) == (bareLand(tile) && standing[tile] == nullptr));
      if (passable[tile] != 0)
        REQUIRE(became.try_emplace(before.of[tile], after.of[tile]).first->second == after.of[tile]);
      for (const TileId next : grid.neighbours(tile)) {
        if (zone[next] == zone[tile] || !bareLand(tile) || !bareLand(next)) continue;
        ++borders;
        gaps += passable[tile] * passable[next];
      }
    }
    CHECK((gaps > 0 && gaps * 6 < borders));
  }
}

TEST_CASE("A stored adventure map is judged with its walls") {
  const Map map = generatorOf("adventure", {"size=tiny"})->generate(Seed(3));
  const std::string text = toText(mapToJson(map));
  Map stored = mapFromJson(parseJson(text, "map.json"));
  CHECK(toText(mapToJson(stored)) == text);
  DiskFiles files;
  const Map judged = worldKind().judge(stored, files);
  CHECK(judged.layer("passable").values == map.layer("passable").values);
  CHECK(judged.starts[0].room == map.starts[0].room);
  stored.scenery.obstacles.clear();
  CHECK(worldKind().judge(stored, files).starts[0].room != map.starts[0].room);

  stored = map;
  stored.scenery.obstacles[0].set = "stray";
  CHECK_THROWS_WITH(mapFromJson(mapToJson(stored)), Mentions("obstacles[0].set"));
}

TEST_CASE("Zones, obstacles and walls are symmetric") {
  const int kind = GENERATE(1, 2, 3, 4);
  const auto generator =
      generatorOf(GENERATE("adventure", "continents"),
                  {"size=small", "players=6", "symmetry=" + std::string(kSymmetryNames[kind])});
  for (int seed = 1; seed <= 2; ++seed) {
    const Map map = generator->generate(Seed(seed));
    const PerTile<const Obstacle*> standing = requireSoundWorld(map);
    const Symmetry symmetry(static_cast<SymmetryKind>(kind), map.grid);
    const PerTile<int>& zone = map.layer("zone").values;
    const auto content = [&](TileId tile) {
      return standing[tile] ? standing[tile]->set + standing[tile]->templateId : "";
    };
    std::map<int, int> imageOfZone;
    for (const TileId tile : map.grid.tiles()) {
      if (!symmetry.inside(tile)) continue;
      const TileId image = symmetry.image(tile, 1);
      REQUIRE(imageOfZone.try_emplace(zone[tile], zone[image]).first->second == zone[image]);
      REQUIRE(map.layer("passable").values[tile] == map.layer("passable").values[image]);
      REQUIRE(content(tile) == content(image));
    }
  }
}

TEST_CASE("Biome files replace the preset's sets, and the recipe records them") {
  const test::ScratchFolder folder;
  const auto file =
      folder.write("mod.json", "{" + test::setText("tors", "rock", R"("terrain": "highlands")") + "}");
  const Map map = generatorOf("continents", {"size=tiny", "tiles.scenery.terrains.plains=highlands",
                                             "tiles.scenery.biomes=" + file.string()})
                      ->generate(Seed(1));
  REQUIRE_FALSE(map.scenery.obstacles.empty());
  for (const Obstacle& obstacle : map.scenery.obstacles) {
    CHECK(obstacle.templateId == "torsT");
    CHECK(idAt(map, "terrain", map.grid.at(obstacle.at)) == "plains");
  }
  CHECK_THAT(joined(map.report.warnings), Mentions("too few obstacle sets for \"highlands\""));
  CHECK(map.recipe.files.at(0).name == "mod.json");
  CHECK_THAT(toText(map.recipe.preset), !Mentions(folder.path().string()));
  CHECK_THROWS_WITH(generatorOf("continents", {"tiles.scenery.terrains.plain=sand"}),
                    Mentions("did you mean \"plains\""));
}

Map windowOf(const std::string& preset, Coord origin, int side) {
  return generatorOf(preset,
                     {"window.x=" + std::to_string(origin.x), "window.y=" + std::to_string(origin.y),
                      "window.width=" + std::to_string(side), "window.height=" + std::to_string(side)})
      ->generate(Seed(7));
}

TEST_CASE("Overlapping endless windows agree on zones and obstacles") {
  const std::string preset = GENERATE("endless", "caves");
  const Coord origin = GENERATE(Coord{-48, -32}, Coord{2147483552, -2147483647 - 1});
  const Map whole = windowOf(preset, origin, 96);
  const Coord shift{21, 11};
  const Map part = windowOf(preset, {origin.x + shift.x, origin.y + shift.y}, 61);
  const PerTile<const Obstacle*> inWhole = requireSoundScenery(whole);
  const PerTile<const Obstacle*> inPart = requireSoundScenery(part);
  const auto setsAt = [](const Map& map, TileId tile) {
    const int zone = map.layer("zone").values[tile];
    std::string text = zone < 0 ? "" : map.scenery.zones[zone].faction;
    for (const ZoneSet& set : zone < 0 ? std::vector<ZoneSet>() : map.scenery.zones[zone].sets)
      text += " " + set.id;
    return text;
  };
  for (const TileId tile : part.grid.tiles()) {
    const Coord at = part.grid.coord(tile);
    const TileId same = whole.grid.at({at.x + shift.x, at.y + shift.y});
    REQUIRE(setsAt(part, tile) == setsAt(whole, same));
    const Obstacle* expected = inWhole[same];
    if (expected != nullptr && !part.grid.at({expected->at.x - shift.x, expected->at.y - shift.y}).valid())
      expected = nullptr;
    REQUIRE((inPart[tile] != nullptr) == (expected != nullptr));
    if (expected == nullptr) continue;
    REQUIRE((inPart[tile]->set == expected->set && inPart[tile]->templateId == expected->templateId));
    REQUIRE_FALSE(
        (part.layer("tile").entry(tile)->is("road") || part.layer("tile").entry(tile)->is("building")));
  }
  CHECK_FALSE(whole.scenery.obstacles.empty());
  for (const Zone& zone : whole.scenery.zones)
    REQUIRE(zone.level == (preset == "caves" ? "underground" : "surface"));
}

TEST_CASE("A live supertile has the scenery of its window") {
  const int side = GENERATE(32, 21);
  Json preset = loadPreset("endless");
  applySetting(preset, "supertile=" + std::to_string(side));
  DiskFiles files;
  LiveWorld world(preset, Seed(7), files);
  world.moveTo(-1, side);
  while (world.find({-1, 1}) == nullptr) world.step();
  const SupertileScenery live = world.sceneryOf(*world.find({-1, 1}));
  const Map window = windowOf("endless", {-side, side}, side);
  CHECK(live.zone == window.layer("zone").values.raw());
  REQUIRE_FALSE(live.scenery.obstacles.empty());
  Json found = Json::object();
  Json expected = Json::object();
  addScenery(found, live.scenery);
  addScenery(expected, window.scenery);
  CHECK(toText(found) == toText(expected));
}

TEST_CASE("A recipe with scenery resolves to itself") {
  const Json first = generatorOf(GENERATE("adventure", "caves"), {})->recipe(Seed(1)).preset;
  DiskFiles files;
  CHECK(toText(makeGenerator(first, files)->recipe(Seed(1)).preset) == toText(first));
}

TEST_CASE("Every symbol has a drawing of its own, and an unknown one still draws") {
  std::vector<std::string> symbols = IconSet().symbols(IconFamily::scenery);
  std::vector<std::vector<Colour>> seen{Image(32, 32).pixels};
  symbols.emplace_back("from_a_later_release");
  for (const std::string_view symbol : symbols) {
    Image image(32, 32);
    RasterPainter painter(image);
    drawSetSample(painter, {}, {"id", "tree", std::string(symbol), rgb(0x60a040)}, {16, 16}, 24);
    INFO(symbol);
    CHECK(std::count(seen.begin(), seen.end(), image.pixels) == 0);
    seen.push_back(image.pixels);
  }
}

}  // namespace
}  // namespace mapgen
