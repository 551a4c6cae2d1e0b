#include <limits>

#include "mapgen/core/error.hpp"
#include "render/canvas/palette.hpp"
#include "render/layers/explain_picture.hpp"
#include "render/layout/sheet.hpp"
#include "render/world/atlas/atlas.hpp"
#include "render/world/atlas/shading.hpp"
#include "render/world/previews.hpp"
#include "render/world/river_courses.hpp"
#include "render/world/world_picture.hpp"
#include "sample_pictures.hpp"
#include "support/catch.hpp"

using namespace mapgen;
using namespace mapgen::test::pictures;

namespace {

/// The same coast with flat red land and blue water, so that each pixel says which it is.
Map bareCoast(Map map) {
  map.starts.clear();
  std::erase_if(map.layers, [](const Layer& layer) { return layer.name != "terrain"; });
  for (LegendEntry& type : map.layers[0].legend) type.colour = rgb(type.is("water") ? 0x0000ff : 0xff0000);
  return map;
}

}  // namespace

TEST_CASE("the atlas agrees with the tiles at their centres, and between neighbours of a kind") {
  for (int seed = 1; seed <= 12; ++seed) {
    const Map map = bareCoast(smallWorld(seed, std::string(kWrapNames[seed % 3]), kGrids[seed % 4]));
    const Grid& grid = map.grid;
    const Image image = drawWorld(map, {.width = 700 + 31 * seed});
    const double scale =
        image.width / (grid.extent().x + (grid.shape() == Shape::hex && !grid.wrapsX() ? 0.5 : 0));
    const auto land = [&](TileId tile) { return !map.layers[0].entry(tile)->is("water"); };
    int wrong = 0;
    const auto look = [&](Vec2 position, bool dry) {
      const Colour pixel = image.at(static_cast<int>(position.x * scale) % image.width,
                                    std::min(static_cast<int>(position.y * scale), image.height - 1));
      wrong += (pixel.red > pixel.blue) != dry ? 1 : 0;
    };
    for (const TileId tile : grid.tiles()) {
      look(grid.centre(tile), land(tile));
      for (const TileId next : grid.neighbours(tile)) {
        const bool acrossWrap = length(grid.centre(next) - grid.centre(tile)) > 1.5;
        // Where land and water cross at a corner, the land is joined.
        const bool joined = land(tile) || grid.directionTo(tile, next) >= 0;
        if (land(next) == land(tile) && joined && !acrossWrap)
          look((grid.centre(tile) + grid.centre(next)) * 0.5, land(tile));
      }
    }
    CAPTURE(seed);
    CHECK(wrong == 0);
  }
}

TEST_CASE("every width of lanes gives the same atlas") {
  const std::vector<atlas::RowShader> shaders = atlas::usableShaders();
  for (int seed = 1; seed <= 4; ++seed) {
    const Map map = smallWorld(seed, std::string(kWrapNames[seed % 3]), kGrids[seed % 4]);
    const atlas::Scene scene = atlasScene(WorldFacts(map), atlasView(map.grid, 90 * seed * seed / 2));
    std::vector<Image> images;
    for (const atlas::RowShader shade : shaders) {
      Image& image = images.emplace_back(scene.canvas.width, scene.canvas.height);
      for (int row = 0; row < scene.canvas.blockRows(); ++row) shade(image, scene, row);
      CAPTURE(seed, images.size());
      CHECK(countOf(image, image.pixels[0]) < image.width * image.height / 2);
      CHECK((image.pixels == images.front().pixels));
    }
  }
}

TEST_CASE("the atlas has no seam, even with land across the wrap") {
  Map map = smallWorld(3);
  map.starts.clear();
  for (int turn = 0; turn < 3; ++turn) {
    for (Layer& layer : map.layers) {
      for (auto row = layer.values.begin(); row != layer.values.end(); row += 44)
        std::rotate(row, row + 9, row + 44);
    }
    const Image image = drawWorld(map, {.width = 600});
    const auto step = [&](int left, int right) {
      int sum = 0;
      for (int y = 0; y < image.height; ++y) sum += difference(image.at(left, y), image.at(right, y));
      return sum;
    };
    CHECK(step(599, 0) < 0.7 * (step(598, 599) + step(0, 1)));
  }
}

TEST_CASE("threads change no pixel, and every style has the width asked for") {
  const Map map = smallWorld(1);
  CHECK((drawWorld(map, {.width = 500, .jobs = 3}).pixels == drawWorld(map, {.width = 500}).pixels));
  for (const int width : {64, 125, 401}) {
    CHECK(drawWorld(map, {.width = width}).width == width);
    CHECK(drawWorld(map, {.style = "tiles", .width = width}).width == width);
  }
  for (const Layer& layer : map.layers)
    CHECK(drawWorld(map, {.layer = layer.name, .width = 200}).width == 200);
}

TEST_CASE("every river tile lies on a course, and every course ends in water or on another") {
  for (int seed = 1; seed <= 4; ++seed) {
    const Map map = smallWorld(seed, "x", kGrids[seed % 4]);
    const std::vector<RiverCourse> courses = traceRivers(WorldFacts(map), {0.2, 4});
    PerTile<int> passes(map.grid.tileCount());
    for (const RiverCourse& course : courses) {
      for (std::size_t index = 0; index + 1 < course.points.size(); ++index) {
        if (const TileId tile = map.grid.tileAt(course.points[index]); tile.valid()) ++passes[tile];
      }
      const TileId end = map.grid.tileAt(course.points.back());
      CHECK((map.layer("terrain").entry(end)->is("water") || map.layer("river").values[end] >= 0));
    }
    int missed = 0;
    for (const TileId tile : map.grid.tiles())
      missed += map.layer("river").values[tile] >= 0 && passes[tile] == 0 ? 1 : 0;
    CHECK(!courses.empty());
    CHECK(missed == 0);
  }
}

TEST_CASE("a game's own ids draw the same atlas") {
  Map map = smallWorld(2);
  const Image before = drawWorld(map, {.width = 300});
  for (const std::string_view name : {"terrain", "feature", "resource"}) {
    for (LegendEntry& entry : map.layer(name).legend) entry.id += entry.is("water") ? "" : "_of_ours";
  }
  CHECK((drawWorld(map, {.width = 300}).pixels == before.pixels));
}

TEST_CASE("a map with wild numbers or missing layers is still drawn") {
  Map map = smallWorld(4, "none");
  Random random{Stream(9)};
  constexpr std::array kWild{std::numeric_limits<int>::min(), -1, 0, 1, 3, 5, 6,
                             std::numeric_limits<int>::max()};
  for (Layer& layer : map.layers) {
    for (std::int32_t& value : layer.values) {
      value = layer.hasLegend ? random.between(-1, static_cast<int>(layer.legend.size()) - 1)
                              : random.pick(kWild);
    }
    for (LegendEntry& entry : layer.legend) entry.symbol = random.chance(0.3) ? "unheard of" : entry.symbol;
  }
  for (const Map& damaged : {map, bareCoast(map)}) {
    CHECK(drawWorld(damaged, {.width = 400}).width == 400);
    CHECK(drawWorld(damaged, {.style = "tiles", .width = 400}).width == 400);
    for (const Layer& layer : damaged.layers)
      CHECK(drawWorld(damaged, {.layer = layer.name, .width = 100}).width == 100);
  }
}

TEST_CASE("options that cannot be honoured are refused with the cause") {
  const Map map = smallWorld(1);
  CHECK_THROWS_WITH(drawWorld(map, {.style = "atlass"}), Mentions("\"atlas\""));
  CHECK_THROWS_WITH(drawWorld(map, {.layer = "heat"}), Mentions("temperature"));
  CHECK_THROWS_WITH(drawWorld(map, {.style = "tiles", .layer = "flow"}), Mentions("--layer"));
  CHECK_THROWS_WITH(drawWorld(map, {.width = 5}), Mentions("--width 5"));
  CHECK_THROWS_WITH(drawWorld(map, {.width = 16384}), Mentions("smaller --width"));
  CHECK_THROWS_WITH(drawWorld(map, {.night = true}), Mentions("--night"));
  CHECK_THROWS_WITH(drawWorldSvg(map, {.style = "atlas"}), Mentions("--style tiles"));
  CHECK_THROWS_AS(explanationPicture(map, 2), InputError);
}

TEST_CASE("the SVG names all that is on the map") {
  const Map map = smallWorld(1);
  const std::string svg = drawWorldSvg(map, {});
  for (const std::string_view name : {"terrain", "feature", "resource"}) {
    const Layer& layer = map.layer(name);
    for (int index = 0; index < std::ssize(layer.legend); ++index) {
      const bool used = std::find(layer.values.begin(), layer.values.end(), index) != layer.values.end();
      CHECK((svg.find(">" + layer.legend[index].name + "<") != std::string::npos) == used);
    }
  }
}

TEST_CASE("a start that is behind shows red, on the preview and on a sheet") {
  std::vector<Map> maps(2, smallWorld(1));
  for (Map& map : maps) map.starts[1].value = map.starts[0].value;
  maps[0].report.ok = maps[0].report.balanced = true;
  maps[1].starts[1].value *= 0.8;
  maps[1].report.balanced = false;
  CHECK(countOf(drawFairness(WorldFacts(maps[1]), ""), kAlarm) >
        countOf(drawFairness(WorldFacts(maps[0]), ""), kAlarm) + 1000);

  const auto plain = [&](int index, const PictureOptions& options) {
    return sheetCell(maps[index], Image(options.width, 50, rgb(0x010203)));
  };
  const Image sheet = drawSheet(2, {}, plain);
  CHECK(countOf(sheet, rgb(0x010203)) > 0.9 * 50 * sheet.width);
  CHECK(countOf(sheet, kAlarm) > 0);
  CHECK(countOf(drawSheet(1, {}, plain), kAlarm) == 0);
}

TEST_CASE("a sheet names the goals that a map misses, or the rules that it breaks") {
  Map map = smallWorld(1);
  map.report = {.balanced = false};
  map.report.setMetric("value_spread", 0.01);
  map.report.addRule({"value_spread", false, true, "is met"});
  map.report.addRule({"food_gap", false, false, "the gap is 9"});
  map.report.addRule({"rival_ratio", false, false, "the ratio is 3"});
  CHECK(sheetCell(map, {}).fairness == "Misses food_gap, rival_ratio: the gap is 9");
  map.report.addRule({"start_distance", true, false, "two starts touch"});
  CHECK(sheetCell(map, {}).fairness == "Breaks start_distance: two starts touch");
}

TEST_CASE("each stage has a preview of its own, which needs no later stage") {
  const auto generator = test::worldGenerator("continents", {"size=60x20", "players=0"});
  const auto whole = generator->run(Seed(7), {});
  for (int stage = 0; stage < 7; ++stage) {
    const Image preview = generator->run(Seed(7), {.lastStage = stage})->preview(stage);
    CHECK(preview.width == 1600);
    CHECK((preview.pixels == whole->preview(stage).pixels));
  }
}
