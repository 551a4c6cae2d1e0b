#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "../world/sample.hpp"
#include "core/random.hpp"
#include "mapgen/io/disk_files.hpp"
#include "render/canvas/raster_painter.hpp"
#include "render/canvas/shifted_painter.hpp"
#include "render/page/page.hpp"
#include "render/world/symbols.hpp"
#include "render/world/world_picture.hpp"
#include "render/world/zones/smooth_outlines.hpp"
#include "render/world/zones/zones_picture.hpp"
#include "support/catch.hpp"

namespace mapgen::test {
namespace {

Map smallAdventure(std::vector<std::string> settings, int seed) {
  settings.insert(settings.end(), {"size=tiny", "players=2"});
  return worldGenerator("adventure", settings)->generate(Seed(seed));
}

/// The pixels of a symbol, with its colour made grey so that only its shape counts.
template <class Draw>
std::string shapeOfSymbol(LegendEntry entry, Draw draw) {
  entry.colour = rgb(0x808080);
  Image image(32, 32, kWhite);
  RasterPainter painter(image);
  ShiftedPainter sized(painter, {16, 16}, 32);
  draw(sized, IconSet(), entry);
  std::string bytes;
  for (const Colour pixel : image.pixels) bytes += static_cast<char>(pixel.green);
  return bytes;
}

}  // namespace

TEST_CASE("a smooth outline keeps each tile's centre on its own side, on every grid and wrap") {
  constexpr int kScale = 12;
  for (const Shape shape : {Shape::hex, Shape::square, Shape::hexFlat, Shape::iso}) {
    for (const Wrap wrap : {Wrap::none, Wrap::xy}) {
      for (const bool joinsCorners : {false, true}) {
        CAPTURE(shape, wrap, joinsCorners);
        const Grid grid(shape, 14, 12, wrap);
        const auto inside = [&](TileId tile) {
          return Stream(joinsCorners ? 1 : 2).at(tile.index()).unit() < 0.5;
        };
        Image image(22 * kScale, 14 * kScale, kWhite);
        RasterPainter painter(image);
        ShiftedPainter(painter, {}, kScale)
            .polygon(joinOutlines(smoothOutlines(grid, inside, {joinsCorners})), rgb(0));
        int wrong = 0;
        for (const TileId tile : grid.tiles()) {
          const Vec2 at = grid.centre(tile) * kScale;
          wrong +=
              (image.at(static_cast<int>(at.x), static_cast<int>(at.y)).red < 128) != inside(tile) ? 1 : 0;
        }
        CHECK(wrong == 0);
        // Land that fills the map has no shore within it.
        const Rect area = tileBounds(grid);
        const std::vector<Vec2> shore = joinOutlines(smoothOutlines(grid, [](TileId) { return true; }, {}));
        CHECK(std::ranges::none_of(shore, [&](Vec2 point) { return area.contains(point); }));
      }
    }
  }
}

TEST_CASE("in the zones style, walls are dark, open land is pale, and every pass is marked") {
  constexpr int kScale = 20;
  int seed = 0;
  for (const std::string grid : {"grid=hex", "grid=square"}) {
    CAPTURE(grid);
    Map map = smallAdventure({grid}, ++seed);
    map.sites.clear();
    map.starts.clear();
    const Sample world(map);
    Image image((world.width + 1) * kScale, (world.height + 1) * kScale, kWhite);
    RasterPainter painter(image);
    paintZones(painter, {{}, kScale, {0, 0, 1.0 * image.width, 1.0 * image.height}}, WorldFacts(map), {});
    const auto sumNear = [&](int tile, int reach, auto valueOf) {
      const Vec2 at = map.grid.centre(TileId(tile)) * kScale;
      int sum = 0;
      for (int y = std::max(static_cast<int>(at.y) - reach, 0); y <= at.y + reach; ++y) {
        for (int x = std::max(static_cast<int>(at.x) - reach, 0); x <= at.x + reach; ++x)
          sum += valueOf(image.at(x, y));
      }
      return sum;
    };
    const auto isOpen = [&](int tile) { return world.land[tile] != 0 && world["passable"][tile] != 0; };
    int walls = 0;
    int passes = 0;
    for (const int tile : world.where(world.isLand())) {
      CAPTURE(tile);
      if (world.touches(tile, [&](int next) {
            return isOpen(tile) && isOpen(next) && world["zone"][next] != world["zone"][tile];
          })) {
        ++passes;
        CHECK(sumNear(tile, kScale * 3 / 4,
                      [](Colour pixel) { return pixel.red > 170 && pixel.green < 70 ? 1 : 0; }) > 0);
      } else if (world["road"][tile] == 0 && world["river"][tile] < 0 && world["feature"][tile] < 0) {
        walls += isOpen(tile) ? 0 : 1;
        const int green = sumNear(tile, 5, [](Colour pixel) { return pixel.green; }) / (11 * 11);
        CHECK((green > 150) == isOpen(tile));
      }
    }
    CHECK(walls > 20);
    CHECK(passes > 2);
  }
}

TEST_CASE("a map with walls is drawn as zones unless another style is asked for, with a key to its sites") {
  const Map map = smallAdventure({}, 3);
  const std::string svg = drawWorldSvg(map, {});
  for (const std::string label : {">Zones<", ">Wall of rock<", ">Pass<", ">Road<", ">Guard<", ">Sawmill<"})
    CHECK_THAT(svg, Mentions(label));
  CHECK((drawWorld(map, {.width = 300}).pixels == drawWorld(map, {.style = "zones", .width = 300}).pixels));
  CHECK(drawWorld(map, {.style = "atlas", .width = 300}).height < drawWorld(map, {.width = 300}).height);
}

TEST_CASE("a page without starts does not show whose zones are whose") {
  const Map map = smallAdventure({}, 3);
  Map nobodys = map;
  nobodys.starts.clear();
  DiskFiles files;
  const auto picturesOf = [&](const Map& shown, bool starts) {
    return toText(pagePictures(shown, {.style = "zones", .starts = starts}, files, {}));
  };
  CHECK((picturesOf(map, false) == picturesOf(nobodys, false)));
  CHECK((picturesOf(map, true) != picturesOf(map, false)));
}

TEST_CASE("the tiles style numbers its tiles, and names its wonders on the map") {
  Map map = worldGenerator("continents", {"size=tiny", "players=0"})->generate(Seed(1));
  const std::string svg = drawWorldSvg(map, {.style = "tiles", .width = 4000});
  CHECK_THAT(svg, Mentions(">17,9<") && Mentions(">" + std::to_string(map.grid.width() - 1) + "<"));
  int wonders = 0;
  for (const TileId tile : map.grid.tiles()) {
    const LegendEntry* feature = map.layer("feature").entry(tile);
    if (feature == nullptr || !feature->is("wonder")) continue;
    ++wonders;
    // Once in the key, and once on the map.
    const std::string label = ">" + feature->name + "<";
    CHECK(svg.find(label) < svg.rfind(label));
    // A crop that ends beside it names it in the key at most.
    const Coord at = map.grid.coord(tile);
    const std::string part =
        drawWorldSvg(map, {.style = "tiles", .crop = Crop{(at.x + 2) % map.grid.width(), at.y, 6, 1}});
    CHECK(part.find(label) == part.rfind(label));
  }
  CHECK(wonders > 0);
}

TEST_CASE("resources and wonders differ in more than colour") {
  Map map = worldGenerator("continents", {"size=tiny", "players=0"})->generate(Seed(1));
  std::set<std::string> shapes;
  for (const LegendEntry& feature : map.layer("feature").legend) {
    CAPTURE(feature.id);
    if (feature.is("wonder")) CHECK(shapes.insert(shapeOfSymbol(feature, drawLandSymbol)).second);
  }
  for (const std::string id : {"iron", "aluminum", "silver", "gold", "copper", "uranium"}) {
    LegendEntry ore{id};
    ore.symbol = "ore";
    CHECK(shapes.insert(shapeOfSymbol(ore, drawResourceSymbol)).second);
  }
  const std::string row = R"(={"symbol": "ore", "frequency": 0.05})";
  map = worldGenerator("continents",
                       {"size=tiny", "players=0", "tiles.resources.tin" + row, "tiles.resources.zinc" + row})
            ->generate(Seed(1));
  CHECK_THAT(drawWorldSvg(map, {.style = "tiles"}), Mentions(">Zi<"));
}

}  // namespace mapgen::test
