#include "endless/diagnosis.hpp"
#include "endless/helpers.hpp"
#include "endless/tilesets/tileset_file.hpp"
#include "mapgen/io/png.hpp"
#include "render/endless/tile_art.hpp"
#include "render/endless/tile_look.hpp"
#include "support/catch.hpp"
#include "support/paths.hpp"

namespace mapgen::test {
namespace {

using endless::Tileset;

Tileset tilesetFrom(const std::string& text, const std::string& subset = {}) {
  DiskFiles files;
  return endless::readTilesetFile({{}, "tiles", text}, {subset}, files);
}

Json presetWithFile(const std::filesystem::path& file) {
  return Json::object({{"kind", "endless"}, {"tileset", file.string()}});
}

/// A tile as a picture of 4x4 letters. Two fit where their facing sides read the same.
struct Glyph {
  std::string name;
  std::string symmetry;
  int orientations = 1;
  std::string pixels;
};

std::vector<Glyph> glyphs() {
  return {{"blank", "X", 1, "................"},  {"bar", "I", 2, "....########...."},
          {"slant", "\\", 2, "##..#......#..##"}, {"bend", "L", 4, ".##..###.###...."},
          {"tee", "T", 4, "....########.##."},    {"hook", "F", 8, ".#...###...#...."}};
}

/// Turned anticlockwise k times, and from 4 on mirrored after that.
std::string orientedGlyph(std::string pixels, int k) {
  for (int step = 0; step < k % 4 + k / 4; ++step) {
    const std::string old = pixels;
    for (int at = 0; at < 16; ++at) pixels[at] = step < k % 4 ? old[at % 4 * 4 + 3 - at / 4] : old[at ^ 3];
  }
  return pixels;
}

std::map<std::string, std::string> glyphsById() {
  std::map<std::string, std::string> all;
  for (const Glyph& glyph : glyphs()) {
    for (int k = 0; k < glyph.orientations; ++k)
      all[formatted("{} {}", glyph.name, k)] = orientedGlyph(glyph.pixels, k);
  }
  return all;
}

bool glyphsFit(const std::string& a, const std::string& b, bool south) {
  for (int along = 0; along < 4; ++along) {
    if (south ? a[12 + along] != b[along] : a[along * 4 + 3] != b[along * 4]) return false;
  }
  return true;
}

/// It lists only some of the pairs that fit side by side; the reader must derive the rest, and all the
/// upright ones.
std::string glyphXml() {
  std::string xml = "<set><tiles>";
  for (const Glyph& glyph : glyphs())
    xml += formatted(R"(<tile name="{}" symmetry="{}"/>)", glyph.name, glyph.symmetry);
  xml += "</tiles><neighbors>";
  for (const auto& [left, a] : glyphsById()) {
    for (const auto& [right, b] : glyphsById()) {
      if (left[0] <= right[0] && glyphsFit(a, b, false))
        xml += formatted(R"(<neighbor left="{}" right="{}"/>)", left, right);
    }
  }
  return xml + R"(</neighbors><subsets><subset name="Loops"><tile name="bend"/></subset></subsets></set>)";
}

/// Tile n has colour 2 at the places of its set bits, of the top, right, bottom and left or of the corners
/// after them.
std::string wangIdOf(int tile, bool corners) {
  std::string id;
  for (int place = 0; place < 8; ++place) {
    id += formatted("{}{}", place == 0 ? "" : ",",
                    (place % 2 == 1) == corners ? 1 + (tile >> place / 2 & 1) : 0);
  }
  return id;
}

std::string wangTsx(const std::string& type) {
  std::string xml =
      R"(<tileset tilewidth="2" tileheight="2" spacing="1" margin="1" columns="4"><image source="sheet.png"/>
      <tile id="15" probability="0"/><wangsets><wangset name="Set" type=")" +
      type + R"(">
      <wangcolor name="Sand" color="#ffff00"/><wangcolor name="Stone" color="#808080" probability="0.5"/>)";
  for (int tile = 0; tile < 16; ++tile)
    xml += formatted(R"(<wangtile tileid="{}" wangid="{}"/>)", tile, wangIdOf(tile, type == "corner"));
  return xml + "</wangset></wangsets></tileset>";
}

std::string wangTsj(const std::string& type) {
  std::string json =
      R"({"tilewidth": 2, "tileheight": 2, "spacing": 1, "margin": 1, "columns": 4, "image": "sheet.png",
      "tiles": [{"id": 15, "probability": 0}], "wangsets": [{"name": "Set", "type": ")" +
      type + R"(", "colors": [
      {"name": "Sand", "color": "#ffff00"}, {"name": "Stone", "color": "#808080", "probability": 0.5}], "wangtiles": [)";
  for (int tile = 0; tile < 16; ++tile)
    json += formatted(R"({{"tileid": {}, "wangid": [{}]}},)", tile, wangIdOf(tile, type == "corner"));
  return json + "]}]}";
}

}  // namespace

TEST_CASE("every symmetry letter gives the neighbours that its picture has") {
  const Tileset tileset = tilesetFrom(glyphXml());
  const auto pictures = glyphsById();
  REQUIRE(tileset.count() == std::ssize(pictures));
  int wrong = 0;
  for (const auto& [first, a] : pictures) {
    for (const auto& [second, b] : pictures) {
      for (const int side : {endless::kEast, endless::kSouth}) {
        wrong += tileset.fits(tileset.find(first), side, tileset.find(second)) !=
                         glyphsFit(a, b, side == endless::kSouth)
                     ? 1
                     : 0;
      }
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("a simple-tiled map has no violation, and is drawn with its images turned to match") {
  const ScratchFolder folder;
  const Json preset = presetWithFile(folder.write("glyphs.xml", glyphXml()));
  for (const Glyph& glyph : glyphs()) {
    Image image(4, 4);
    for (int at = 0; at < 16; ++at) image.pixels[at] = rgb(glyph.pixels[at] == '#' ? 0xffffff : 0);
    folder.write(glyph.name + ".png", encodePng(image));
  }
  auto pictures = glyphsById();
  const Map map = endlessMap(preset, 1, {-50, -50, 100, 100});
  CHECK(countPairs(map, [&](const LegendEntry& a, const LegendEntry& b, bool south) {
          return !glyphsFit(pictures[a.id], pictures[b.id], south);
        }) == 0);
  CHECK(countsOf(map).size() > 10);
  DiskFiles files(folder.path());
  const endless::TileArt art(map, files);
  for (int entry = 0; entry < art.entryCount(); ++entry) {
    std::string drawn;
    for (const Colour pixel : art.sprite(entry, 0, 4).pixels) drawn += pixel.red > 0 ? '#' : '.';
    CHECK(drawn == pictures[map.layer("tile").legend[entry].id]);
  }
}

TEST_CASE("a subset with no plain background starts from a repeating pattern") {
  const ScratchFolder folder;
  Json preset = presetWithFile(folder.write("glyphs.xml", glyphXml()));
  preset.set("subset", "Loops");
  const Map map = endlessMap(preset, 1, {-20, -20, 40, 40});
  CHECK(map.report.ok);
  CHECK(countsOf(map).size() == 4);
  CHECK(JsonView(map.report.details).at("background").at("tiles").items().size() == 4);
}

TEST_CASE("the background is one from which other tiles grow, and check names the rest") {
  const Tileset tileset = tilesetFrom(R"({"materials": [{"id": "a"}, {"id": "b"}, {"id": "c"}], "tiles": [
      {"id": "chip", "corners": "b", "weight": 50}, {"id": "board", "corners": "a"}, {"id": "island", "corners": "c"},
      {"id": "stray", "corners": "a", "edges": ["c", "none", "none", "none"]}, {"id": "unused", "corners": "a", "weight": 0}],
      "blends": [{"id": "rim", "materials": ["a", "b"], "boxes": true}]})");
  const endless::Adjacency adjacency(tileset);
  const endless::Background background = chooseBackground(tileset, adjacency, 24, 60);
  CHECK(background.pattern.values == std::vector{tileset.find("board")});
  std::map<std::string, std::string> reasons;
  for (const auto& [tile, reason] : findUnplaceable(tileset, adjacency, background, 24))
    reasons[tileset.tiles[tile].legend.id] = reason;
  CHECK(reasons.size() == 3);
  CHECK_THAT(reasons["stray"], Mentions("east"));
  CHECK_THAT(reasons["island"], Mentions("background"));
  CHECK_THAT(reasons["unused"], Mentions("weight"));
}

TEST_CASE("Wang sets of each type match their colours, from .tsx and .tsj alike") {
  const ScratchFolder folder;
  for (const std::string type : {"corner", "edge", "mixed"}) {
    const Map map = endlessMap(presetWithFile(folder.write("set.tsx", wangTsx(type))), 2, {0, 0, 60, 60});
    CHECK(countPairs(map, [&](const LegendEntry& first, const LegendEntry& second, bool south) {
            const auto differ = [&](int a, int b) {
              return (std::stoi(first.id) >> a & 1) != (std::stoi(second.id) >> b & 1);
            };
            if (type != "corner") return south ? differ(2, 0) : differ(1, 3);
            return south ? differ(1, 0) || differ(2, 3) : differ(0, 3) || differ(1, 2);
          }) == 0);
    CHECK(countsOf(map).size() > 8);
    CHECK(countsOf(map).count("15") == 0);
    CHECK(endlessMap(presetWithFile(folder.write("set.tsj", wangTsj(type))), 2, {0, 0, 60, 60})
              .layer("tile")
              .values == map.layer("tile").values);
  }
  CHECK(tilesetFrom(wangTsx("edge")).tiles[3].weight == 0.25);
}

TEST_CASE("a Wang tile is cut from its sheet, past the margin and spacing") {
  const ScratchFolder folder;
  const Map map = endlessMap(presetWithFile(folder.write("set.tsx", wangTsx("corner"))), 1, {0, 0, 2, 2});
  DiskFiles files(folder.path());
  CHECK(endless::TileArt(map, files).sprite(0, 0, 2).at(0, 0) == rgb(0xffff00));
  Image sheet(13, 13);
  sheet.at(7, 4) = rgb(0x123456);
  folder.write("sheet.png", encodePng(sheet));
  CHECK(endless::TileArt(map, files).sprite(6, 0, 2).at(0, 0) == rgb(0x123456));
}

TEST_CASE("our own tilesets use only symbols that are drawn, and can place every tile") {
  for (const char* name : {"endless", "caves"}) {
    DiskFiles files;
    const endless::Model model(loadPreset(name), files);
    CHECK(endless::unknownSymbols(model.tileset().legend()).empty());
    CHECK(findUnplaceable(model.tileset(), model.adjacency(), model.background(), 24).empty());
  }
  CHECK(endless::unknownSymbols(tilesetFrom(R"({"tiles": [{"id": "a", "symbol": "huose"}]})").legend())
            .size() == 1);
}

TEST_CASE("damaged tilesets are refused with their place and cause") {
  const std::string tile = R"(<set><tiles><tile name="a"/></tiles>)";
  const std::vector<std::pair<std::string, std::string>> cases{
      {tile + "\n<neighbors><neighbor left=\"a\" right=\"b 1\"/></neighbors></set>",
       R"(tiles:2: <neighbor>: unknown tile "b")"},
      {tile + R"(<neighbors><neighbor left="a 8" right="a"/></neighbors></set>)", "0 to 7"},
      {tile, "not valid XML"},
      {R"(<set><tiles><tile name="a" symmetry="Q"/></tiles></set>)", "unknown symmetry"},
      {R"(<set><tiles><tile name="a" weight="0,5"/></tiles></set>)", "a point for decimals"},
      {"<tileset/>", "no Wang set"},
      {R"(<tileset><wangsets><wangset><wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets></tileset>)",
       "wangid"},
      {R"({"tiles": []})", "nothing to place"},
      {R"({"tiles": [{"id": "a", "corners": "mud"}]})", R"(unknown material "mud")"},
      {R"({"tiles": [{"id": "a"}], "rules": [{"id": "r", "tiles": "a", "never": "z"}]})",
       R"(rules[0].never: unknown tile "z")"}};
  for (const auto& [text, cause] : cases) CHECK_THROWS_WITH(tilesetFrom(text), Mentions(cause));
  CHECK_THROWS_WITH(tilesetFrom(glyphXml(), "Loop"), Mentions("Loops"));
}

}  // namespace mapgen::test
