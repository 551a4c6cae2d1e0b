#include "formats/tiled/files/painted_map.hpp"

#include "core/format.hpp"
#include "mapgen/io/disk_files.hpp"
#include "support/catch.hpp"
#include "support/paths.hpp"

namespace mapgen::tiled {
namespace {

PaintedMap painted(const std::string& text) {
  DiskFiles files;
  return readMap({{}, "test.tmx", text}, files);
}

std::string tmxWith(std::string_view content, std::string_view attributes = "") {
  return formatted(R"(<map width="3" height="2" tilewidth="8" tileheight="8" {}>
    <tileset firstgid="1" name="a" tilecount="4"><tile id="1" type="well"/></tileset>
    <tileset firstgid="5" name="b" tilecount="1"/>
    {}</map>)",
                   attributes, content);
}

std::string tmjWith(std::string_view data) {
  return formatted(R"({{"type": "map", "width": 3, "height": 2, "tilewidth": 8, "tileheight": 8,
    "tilesets": [{{"firstgid": 1, "tilecount": 4}}, {{"firstgid": 5, "tilecount": 1}}],
    "layers": [{{"type": "tilelayer", "name": "ground", "width": 3, "height": 2, {}}}]}})",
                   data);
}

TEST_CASE("every layer encoding of a Tiled map gives the same cells") {
  const auto layer = [](std::string_view data) {
    return tmxWith(formatted(R"(<layer name="ground">{}</layer>)", data));
  };
  std::vector<std::string> files{layer("<data encoding='csv'>\r\n1,2,0,\r\n2684354563,4,5\r\n</data>"),
                                 layer("<data><tile gid='1'/><tile gid='2'/><tile/><tile "
                                       "gid='2684354563'/><tile gid='4'/><tile gid='5'/></data>"),
                                 tmjWith(R"("data": [1, 2, 0, 2684354563, 4, 5])")};
  const std::array<std::pair<std::string_view, std::string_view>, 4> packed{
      {{"", "AQAAAAIAAAAAAAAAAwAAoAQAAAAFAAAA"},
       {"zlib", "eJxjZGBgYGKAAGYGhgUsQJoViAEGUACw"},
       {"gzip", "H4sIAAAAAAACA2NkYGBgYoAAZgaGBSxAmhWIAV93hMgYAAAA"},
       {"zstd", "KLUv/QRYwQAAAQAAAAIAAAAAAAAAAwAAoAQAAAAFAAAA8UnjRw=="}}};
  for (const auto& [compression, text] : packed) {
    files.push_back(
        layer(formatted("<data encoding='base64' compression='{}'>\n {}\n</data>", compression, text)));
    files.push_back(
        tmjWith(formatted(R"("encoding": "base64", "compression": "{}", "data": "{}")", compression, text)));
    CHECK_THROWS_WITH(painted(layer(formatted("<data encoding='base64' compression='{}'>{}</data>",
                                              compression, text.substr(0, 16)))),
                      Mentions("test.tmx:4") && Mentions("damaged"));
  }
  for (const std::string& file : files) {
    INFO(file);
    CHECK(looksLikeMap({{}, "", file}));
    const PaintedMap map = painted(file);
    const TileLayer& ground = *map.findLayer("ground");
    CHECK(map.cell(ground, {1, 0}) == Cell{0, 1});
    CHECK(!map.cell(ground, {2, 0}));
    CHECK(map.cell(ground, {0, 1}) == Cell{0, 2, {1, false}});
    CHECK(map.cell(ground, {2, 1}) == Cell{1, 0});
  }
}

TEST_CASE("an infinite Tiled map is cut to what is painted, and its groups are opened") {
  const PaintedMap map = painted(tmxWith(R"(<group visible="0"><layer name="a"><data encoding="csv">
      <chunk x="-4" y="-2" width="2" height="2">0,0,0,1</chunk><chunk x="0" y="0" width="2" height="1">2,0</chunk>
    </data></layer></group><layer name="b"><data encoding="csv"/></layer>
    <objectgroup name="places"><object x="3" y="3"><properties><property name="team" type="int" value="2"/></properties></object>
      <object gid="2" x="-24" y="0" width="8" height="8"/></objectgroup>)",
                                         "infinite='1'"));
  CHECK(map.origin == Coord{-3, -1});
  CHECK((map.width == 4 && map.height == 2));
  CHECK((!map.layers[0].visible && map.layers[1].visible));
  CHECK(map.cell(map.layers[0], {3, 1}) == Cell{0, 1});
  CHECK(map.objects[0].at == Coord{3, 1});
  CHECK(*map.objects[0].properties.find("team") == Json(2));
  CHECK(map.objects[1].at == Coord{0, 0});
  CHECK(map.objects[1].type == "well");
}

TEST_CASE("a Tiled map's own faults are named with their place") {
  const auto csv = [](std::string_view ids) {
    return tmxWith(formatted("<layer><data encoding='csv'>{}</data></layer>", ids));
  };
  CHECK_THROWS_WITH(painted(csv("1,1,1,1,6,1")), Mentions("the tile at 1,1 is number 6"));
  CHECK_THROWS_WITH(painted(csv("1,1,1")), Mentions("expected 6 tiles, but found 3"));
  CHECK_THROWS_WITH(painted(tmxWith("<tileset firstgid='9' source='gone.tsx'/>")),
                    Mentions("\"gone.tsx\" is not there"));
  CHECK_THROWS_WITH(painted("<tileset/>"), Mentions("not a Tiled map"));
  CHECK_THROWS_WITH(painted(tmxWith("<layer width='16384' height='16384'/>")), Mentions("limit"));
}

TEST_CASE("a tileset beside a Tiled map names its image from the map's folder") {
  const test::ScratchFolder folder;
  std::filesystem::create_directory(folder.path() / "sets");
  folder.write("sets/a.tsj", R"({"type": "tileset", "image": "../art/a.png", "tilewidth": 8, "tileheight": 8,
    "imagewidth": 37, "imageheight": 19, "margin": 1, "spacing": 1})");
  DiskFiles files;
  const PaintedMap map = readMap(
      {{}, (folder.path() / "m.tmx").string(), tmxWith("<tileset firstgid='9' source='sets/a.tsj'/>")},
      files);
  CHECK(map.tilesets[2].image == "art/a.png");
  CHECK((map.tilesets[2].columns == 4 && map.tilesets[2].count == 8));
}

TEST_CASE("flips and cells of every Tiled layout convert both ways") {
  for (int number = 0; number < 8; ++number)
    CHECK(transformOf(flipBits({number % 4, number >= 4})).number() == number);
  for (const Layout& layout :
       {Layout{Orientation::orthogonal, 32, 16}, Layout{Orientation::isometric, 64, 32},
        Layout{Orientation::hexagonal, 64, 72, 36}, Layout{Orientation::hexagonal, 72, 64, 36, true},
        Layout{Orientation::hexagonal, 14, 12, 6, false, true}}) {
    for (int index = 0; index < 49; ++index) {
      const Coord at{index % 7 - 3, index / 7 - 3};
      CHECK(layout.cellAt(layout.centre(at) + Vec2{0.25 * layout.height, -0.25 * layout.height}) == at);
    }
  }
}

}  // namespace
}  // namespace mapgen::tiled
