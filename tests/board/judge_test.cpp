#include <algorithm>
#include <set>

#include "board/summary.hpp"
#include "core/json_view.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "mapgen/core/error.hpp"
#include "mapgen/io/disk_files.hpp"
#include "mapgen/io/map_file.hpp"
#include "mapgen/io/preset_file.hpp"
#include "oracle.hpp"
#include "pipeline/kind.hpp"
#include "render/board/pieces.hpp"
#include "render/canvas/palette.hpp"
#include "render/canvas/raster_painter.hpp"
#include "support/catch.hpp"

namespace mapgen::test {
namespace {

/// A two-player board laid by hand, a letter a tile: Capital, Village, Barrens, Tower, ^ for the Volcano.
Map laidByHand(const std::vector<std::string>& rows) {
  Map map = makeBoard({"players=2", "fairness.effort=0"});
  map.grid = Grid(Shape::hex, static_cast<int>(rows.front().size()), static_cast<int>(rows.size()));
  Layer& layer = map.layer("tile");
  const std::vector<std::string> ids{"capital", "village", "barrens", "tower", "volcano", "none"};
  layer.values = PerTile<std::int32_t>(map.grid.tileCount());
  for (const TileId tile : map.grid.tiles()) {
    const Coord at = map.grid.coord(tile);
    layer.values[tile] = layer.indexOf(ids[std::string_view("CVBT^.").find(rows[at.y][at.x])]);
  }
  return rejudged(map);
}

std::unique_ptr<Generator> boardGenerator(const std::vector<std::string>& settings) {
  Json preset = loadPreset("board");
  for (const std::string& setting : settings) applySetting(preset, setting);
  DiskFiles files;
  return makeGenerator(preset, files);
}

Map resumedBoard(const Generator& generator, int stage, const Json& data) {
  RunOptions options;
  options.resume = Resume{stage, &data};
  return *generator.run(Seed(7), options)->map();
}

}  // namespace

TEST_CASE("A Village gives 1 at two steps, 0.5 at three, and 0.5 each to two capitals at two") {
  REQUIRE(laidByHand({"CBVBBBBC"}).starts[0].value == 1);
  REQUIRE(laidByHand({"CBBVBBBC"}).starts[0].value == 0.5);
  const Map shared = laidByHand({"CBVBC"});
  REQUIRE(shared.starts[0].value == 0.5);
  REQUIRE(shared.starts[1].value == 0.5);
}

TEST_CASE("Steps go around holes and the Volcano") {
  REQUIRE(laidByHand({"CBVBBBBC", "BBBBBBBB"}).starts[0].value == 1);
  REQUIRE(laidByHand({"C.VBBBBC", "BBBBBBBB"}).starts[0].value == 0.5);
  REQUIRE(laidByHand({"C^VBBBBC", "BBBBBBBB"}).starts[0].value == 0.5);
}

TEST_CASE("Each hard rule catches a board edited by hand") {
  const Map sound = laidByHand({".TBV.", "BBBB.", "CB^BC", "BBBB.", ".VBT."});
  for (const char* id : {"H1", "H3", "H4", "H5", "H6"}) REQUIRE(ruleOf(sound, id).ok);
  REQUIRE_THAT(ruleOf(sound, "H2").detail, Mentions("Barrens 12, not 1 to 6"));
  REQUIRE_FALSE(sound.report.ok);
  REQUIRE_FALSE(ruleOf(laidByHand({"CVT^TVC"}), "H1").ok);
  REQUIRE_THAT(ruleOf(laidByHand({".VTB.", "BBBB.", "CB^BC", "BBBB.", ".BTB."}), "H3").detail,
               Mentions("4,2 has 0"));
  REQUIRE_FALSE(ruleOf(laidByHand({".VBB.", "BBBB.", "CB^BC", "BBBB.", ".BBT."}), "H4").ok);

  REQUIRE_FALSE(ruleOf(laidByHand({".BTB.", "CBBB.", "BB^BC", "BBBB.", ".BTV."}), "H5").ok);
  REQUIRE_THAT(ruleOf(laidByHand({".V^B.", "BBBB.", "CBBBC", "BBBB.", ".BTV."}), "H6").detail,
               Mentions("not at 2,2"));
  REQUIRE_THAT(ruleOf(laidByHand({".VTB.", "BBBB.", "BC^BC", "BBBB.", ".BTV."}), "H6").detail,
               Mentions("1,2 is too near"));
}

TEST_CASE("Capitals are labelled in reading order, and only one that trails is drawn in red") {
  REQUIRE(board::differenceLabel(0.06) == "+0.1");
  REQUIRE(board::differenceLabel(-0.2) == "-0.2");
  REQUIRE(board::differenceLabel(-0.04) == "±0");
  const Map uneven = laidByHand({"CBBBBBVC"});
  REQUIRE_THAT(ruleOf(uneven, "balance").detail, Mentions("-0.5, +0.5: not balanced"));
  REQUIRE(JsonView(uneven.starts[0].details).at("trails").flag());
  REQUIRE_FALSE(JsonView(uneven.starts[1].details).at("trails").flag());
  const auto redTiles = [](const Map& map) {
    const std::string svg = boardKind().drawSvg(map, {});
    const std::vector<std::string_view> lines = split(svg, '\n');
    return std::count_if(lines.begin(), lines.end(), [&](std::string_view line) {
      return line.starts_with("<polygon") && line.find(toHex(kAlarm)) != std::string_view::npos;
    });
  };
  REQUIRE(redTiles(uneven) == 1);
  REQUIRE(redTiles(laidByHand({"CVBBBBVC"})) == 0);
}

TEST_CASE("A stored board is judged to the same bytes, and its sheet follows edits") {
  Map map = makeBoard({"players=3", "shape.form=freeform", "shape.holes=low", "tiles.promos=true"});
  REQUIRE(textOfBoard(rejudged(mapFromJson(parseJson(textOfBoard(map), "map.json")))) == textOfBoard(map));
  const std::string svg = boardKind().drawSvg(map, {});
  for (const board::BoxItem& item : board::tilesToTake(map))
    REQUIRE_THAT(svg, Mentions(">" + item.tile->name));
  REQUIRE_THAT(svg, !Mentions(toHex(kAlarm)));
  Layer& layer = map.layer("tile");
  std::replace(layer.values.begin(), layer.values.end(), layer.indexOf("village"), layer.indexOf("barrens"));
  REQUIRE_THAT(boardKind().drawSvg(map, {}), Mentions(toHex(kAlarm)));
}

TEST_CASE("The summary lists the tiles to take and every row") {
  const std::string summary = board::summarise(laidByHand({".VTB.", "B.BB.", "CB^BC", "BBBB.", ".BTV."}));
  REQUIRE_THAT(summary, Mentions("2 Capital, 2 Village, 2 Tower, 11 Barrens, 1 Volcano"));
  REQUIRE_THAT(summary, Mentions("row 1        Barrens    (hole)   Barrens   Barrens\n"));
  REQUIRE_THAT(summary, Mentions("row 2  Capital 1  Barrens   Volcano   Barrens  Capital 2\n"));
  REQUIRE_THAT(summary, Mentions("H2"));
}

TEST_CASE("Any arrangement of tiles can be judged, summarised and drawn") {
  Map map = makeBoard({"players=2", "tiles.promos=true"});
  Random random{Stream(1)};
  for (int trial = 0; trial < 60; ++trial) {
    const int highest = trial % 16 - 1;
    for (std::int32_t& tile : map.layer("tile").values) tile = random.between(-1, highest);
    const Map judged = mapFromJson(parseJson(textOfBoard(rejudged(map)), "map.json"));
    REQUIRE_FALSE(judged.report.ok);
    REQUIRE_THAT(board::summarise(judged), Mentions("BROKEN"));
    REQUIRE_THAT(boardKind().drawSvg(map, {}), !Mentions("nan"));
  }
}

TEST_CASE("Going on from any stage gives the same board, and a later seed keeps the outline") {
  const std::vector<std::string> settings{"shape.form=freeform", "shape.holes=medium"};
  const auto generator = boardGenerator(settings);
  const auto run = generator->run(Seed(7), {});
  std::vector<std::string> metrics;
  for (const Metric& metric : run->map()->report.metrics) metrics.push_back(metric.name);
  REQUIRE(metrics == generator->metricNames());
  for (int stage = 0; stage < 3; ++stage) {
    const Json data = parseJson(toText(run->stageData(stage)), "stage.json");
    REQUIRE(textOfBoard(resumedBoard(*generator, stage, data)) == textOfBoard(*run->map()));
  }
  const Json shape = parseJson(toText(run->stageData(0)), "stage.json");
  for (const char* change : {"tiles.seed=9", "fairness.reach=[1,0.2]", "tiles.modifiers.barrens=1"}) {
    const auto changed = boardGenerator({settings[0], settings[1], change});
    const Map direct = changed->generate(Seed(7));
    REQUIRE(textOfBoard(resumedBoard(*changed, 0, shape)) == textOfBoard(direct));
    REQUIRE(direct.layer("tile").values != run->map()->layer("tile").values);
  }
}

TEST_CASE("Damaged stage data is refused") {
  const auto generator = boardGenerator({});
  const Json sound = parseJson(toText(generator->run(Seed(7), {})->stageData(1)), "stage.json");
  const auto damaged = [&](const char* key, int index, double value) {
    Json data = sound;
    Json::Numbers tiles = JsonView(*data.find(key)).numbers();
    tiles[index] = value;
    data.set(key, tiles);
    return data;
  };
  REQUIRE_THROWS_WITH(resumedBoard(*generator, 1, damaged("shape", 2, 0)), Mentions("5 of \"capital\""));
  REQUIRE_THROWS_WITH(resumedBoard(*generator, 1, damaged("tiles", 2, -2)), Mentions("2,0 must be a dealt"));
  REQUIRE_THROWS_WITH(resumedBoard(*generator, 1, damaged("tiles", 0, 1)), Mentions("0,0 must be the same"));
  REQUIRE_THROWS_AS(resumedBoard(*generator, 1, damaged("tiles", 2, 99)), InputError);
  REQUIRE_THROWS_WITH(resumedBoard(*generator, 2, sound), Mentions("fairness"));
}

TEST_CASE("Every tile of the box has a symbol of its own, which differs from the rest without colour") {
  std::set<std::string> used;
  const std::vector<std::string> names = IconSet().symbols(IconFamily::board);
  const Map map = makeBoard({"fairness.effort=0"});
  for (const LegendEntry& tile : map.layer("tile").legend) {
    REQUIRE(std::count(names.begin(), names.end(), tile.symbol) == 1);
    REQUIRE(used.insert(tile.symbol).second);
    REQUIRE_FALSE(tile.rule.empty());
  }
  std::vector<Image> drawn;
  for (const std::string_view name : names) {
    Image image(24, 24, kWhite);
    RasterPainter painter(image);
    drawBoardSymbol(painter, {}, name, {12, 12}, 24, kWhite);
    for (const Image& other : drawn) {
      int differing = 0;
      for (std::size_t pixel = 0; pixel < image.pixels.size(); ++pixel) {
        differing += (image.pixels[pixel].green < 128) != (other.pixels[pixel].green < 128) ? 1 : 0;
      }
      REQUIRE(differing > 50);
    }
    drawn.push_back(image);
  }
}

TEST_CASE("Names stay text on the sheet, and options that boards lack are refused") {
  const Map map = makeBoard({"types.village.name=<b>&", "fairness.effort=0"});
  REQUIRE_THAT(boardKind().drawSvg(map, {}), Mentions("&lt;b&gt;&amp;") && !Mentions("<b>"));
  DiskFiles files;
  REQUIRE(boardKind().draw(map, {.style = "print", .width = 320}, files).width == 320);
  REQUIRE_THROWS_WITH(boardKind().checkPicture({.style = "atlas"}), Mentions("print"));
  REQUIRE_THROWS_AS(boardKind().checkPicture({.night = true}), InputError);
}

}  // namespace mapgen::test
