#include <map>
#include <set>

#include "core/random.hpp"
#include "mapgen/core/error.hpp"
#include "render/canvas/raster_painter.hpp"
#include "render/layers/explain_picture.hpp"
#include "render/layers/layer_meaning.hpp"
#include "render/layers/tile_fill.hpp"
#include "render/overlays/labels.hpp"
#include "render/overlays/markers.hpp"
#include "render/overlays/roads.hpp"
#include "render/overlays/sites.hpp"
#include "render/world/atlas/atlas.hpp"
#include "render/world/previews.hpp"
#include "render/world/river_courses.hpp"
#include "render/world/world_picture.hpp"
#include "sample_pictures.hpp"
#include "support/catch.hpp"

using namespace mapgen;
using namespace mapgen::test::pictures;

namespace {

/// Level land of one green terrain, with a temperate climate.
Map meadow(const Grid& grid) {
  Map map;
  map.grid = grid;
  map.recipe.preset = Json::object();
  map.layers.push_back(
      legendLayer("terrain", PerTile<int>(grid.tileCount()), {{"grass", "Grass", rgb(0x7fae58)}}));
  return map;
}

std::vector<Grid> gridsOfEveryShape(Wrap wrap) {
  return {Grid(Shape::hex, 16, 12, wrap), Grid(Shape::hexFlat, 16, 12, wrap),
          Grid(Shape::square, 16, 12, wrap), Grid(Shape::square, 16, 12, wrap, Diagonals::yes),
          Grid(Shape::iso, 12, 18, wrap, Diagonals::yes)};
}

Colour pixelAt(const Image& image, Vec2 at) {
  return image.at(static_cast<int>(at.x), static_cast<int>(at.y));
}

Colour meanAround(const Image& image, int x, int y, int reach) {
  std::array<int, 3> sums{};
  for (int row = y - reach; row < y + reach; ++row) {
    for (int column = x - reach; column < x + reach; ++column) {
      const Colour pixel = image.at(column, row);
      sums = {sums[0] + pixel.red, sums[1] + pixel.green, sums[2] + pixel.blue};
    }
  }
  const int count = 4 * reach * reach;
  return rgb(sums[0] / count << 16 | sums[1] / count << 8 | sums[2] / count);
}

}  // namespace

TEST_CASE("filled tiles lie where their grid puts them") {
  for (const Grid& grid : gridsOfEveryShape(Wrap::none)) {
    PerTile<Colour> colours(grid.tileCount());
    for (const TileId tile : grid.tiles()) colours[tile] = rgb(0x010305 * tile.index());
    const PictureFrame frame({}, tileBounds(grid), 700);
    Image image = frame.blank();
    fillTiles(image, frame.view(), grid, colours);
    int wrong = 0;
    for (const TileId tile : grid.tiles()) {
      for (int corner = 0; corner < grid.directionCount(); ++corner) {
        const Vec2 at = frame.view().toPixel(grid.centre(tile) + grid.corner(corner) * 0.85);
        wrong += pixelAt(image, at) != colours[tile] ? 1 : 0;
      }
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("the atlas shows each terrain in its own colour, on land and water") {
  const std::array colours{rgb(0x502020), rgb(0xb070d0), rgb(0x3f5a48), rgb(0x70d8d8), rgb(0xecd69c),
                           rgb(0x202028), rgb(0xe07030), rgb(0x7fae58), rgb(0xa0c020)};
  for (const Shape shape : {Shape::hex, Shape::hexFlat, Shape::square}) {
    Map map = meadow(Grid(shape, 12, 12));
    Layer& terrain = map.layers[0];
    terrain.legend.clear();
    for (const Colour colour : colours) terrain.legend.push_back({toHex(colour), "", colour});
    terrain.legend.back().properties.set("water", true);
    for (const TileId tile : map.grid.tiles())
      terrain.values[tile] = map.grid.coord(tile).x / 4 + map.grid.coord(tile).y / 4 * 3;
    const Image image = drawWorld(map, {.width = 300});
    for (int index = 0; index < 9; ++index) {
      const Colour shown = meanAround(image, image.width * (index % 3 * 2 + 1) / 6,
                                      image.height * (index / 3 * 2 + 1) / 6, 24);
      CAPTURE(index, toHex(shown));
      CHECK(difference(shown, colours[index]) < 24);
    }
  }
}

TEST_CASE("a brook stands out on dark woods and on bright ground") {
  for (const bool wooded : {false, true}) {
    Map map = meadow(Grid(Shape::square, 20, 10));
    if (!wooded) map.layers[0].legend[0].colour = rgb(0xbdb866);
    map.layers.push_back(legendLayer("feature", PerTile<int>(200, wooded ? 0 : -1),
                                     {{"jungle", "Jungle", rgb(0x1f6b3a), "rainforest"}}));
    map.layers.push_back(numberLayer("river", PerTile<int>(200, -1)));
    for (int x = 0; x < 20; ++x) map.layers.back().values[map.grid.at({x, 5})] = 0;
    const Image image = drawWorld(map, {.width = 380});
    const auto brightness = [](Colour colour) {
      return (3 * colour.red + 6 * colour.green + colour.blue) / 10;
    };
    int contrast = 0;
    for (int x = 50; x < 350; ++x) {
      Colour bluest = image.at(x, 90);
      for (int y = 90; y < 120; ++y) bluest = image.at(x, y).blue > bluest.blue ? image.at(x, y) : bluest;
      contrast += std::abs(brightness(bluest) - brightness(image.at(x, 40)));
    }
    CHECK(contrast / 300 > 35);
  }
}

TEST_CASE("every side with a river is drawn once, downstream") {
  for (int seed = 1; seed <= 4; ++seed) {
    const Map map = smallWorld(seed, "x", kGrids[seed % 4], "edges");
    const Grid& grid = map.grid;
    std::multiset<std::pair<TileId, int>> drawn;
    for (const RiverCourse& course : traceRivers(WorldFacts(map), {.keepsToSides = true})) {
      for (std::size_t index = 1; index < course.points.size(); ++index) {
        const Vec2 along = course.points[index] - course.points[index - 1];
        const Vec2 middle = course.points[index] - along * 0.5;
        const Vec2 right = Vec2{-along.y, along.x} * 0.3;
        const TileId bank = grid.tileAt(middle + right);
        drawn.emplace(bank, grid.directionTo(bank, grid.tileAt(middle - right)));
      }
    }
    std::multiset<std::pair<TileId, int>> stored;
    for (const TileId tile : grid.tiles()) {
      for (int side = 0; side < grid.directionCount(); ++side) {
        if ((map.layer("river_clockwise").values[tile] >> side & 1) != 0) stored.emplace(tile, side);
      }
    }
    CHECK(!stored.empty());
    CHECK((drawn == stored));
  }
}

TEST_CASE("roads join all that their tiles join, with no triangles") {
  Random random{Stream(5)};
  for (const Grid& grid : gridsOfEveryShape(Wrap::xy)) {
    Map map = meadow(grid);
    PerTile<int> road(grid.tileCount());
    for (int& value : road) value = random.chance(0.4) ? 1 : 0;
    map.layers.push_back(numberLayer("road", road));
    std::map<TileId, std::set<TileId>> links;
    for (const std::vector<Vec2>& line : traceRoads(map)) {
      for (std::size_t index = 1; index < line.size(); ++index) {
        const TileId from = grid.tileAt(line[index - 1]);
        const TileId to = grid.tileAt(line[index]);
        CHECK((road[from] == 1 && road[to] == 1 && grid.distance(from, to) == 1));
        CHECK(links[from].insert(to).second);
        links[to].insert(from);
      }
    }
    for (const TileId tile : grid.tiles()) {
      std::set<TileId> reached{tile};
      for (std::vector<TileId> open{tile}; !open.empty();) {
        const TileId last = open.back();
        open.pop_back();
        for (const TileId next : links[last]) {
          if (reached.insert(next).second) open.push_back(next);
        }
      }
      for (const TileId next : grid.neighbours(tile)) {
        if (road[tile] == 1 && road[next] == 1) CHECK(reached.contains(next));
        for (const TileId third : links[next])
          CHECK(!(links[tile].contains(next) && links[tile].contains(third)));
      }
    }
  }
}

TEST_CASE("each site symbol is a drawing of its own, and any other shows its initial") {
  std::set<std::string> drawings;
  const std::array symbols{"city",    "town",     "village", "castle", "tower",   "mine",
                           "sawmill", "ruin",     "dungeon", "guard",  "harbour", "shrine",
                           "camp",    "treasure", "portal",  "flag",   "xeno",    "yurt"};
  for (const char* symbol : symbols) {
    Image image(40, 40);
    RasterPainter painter(image);
    const bool known = symbol[0] < 'x';
    drawSiteSymbol(painter, {}, {"id", known ? "Same" : symbol, rgb(0xc04030), symbol}, {20, 20}, 30);
    drawings.emplace(reinterpret_cast<const char*>(image.pixels.data()),
                     image.pixels.size() * sizeof(Colour));
  }
  CHECK(drawings.size() == symbols.size());
}

TEST_CASE("sites and roads show in every picture of a world") {
  Map map = smallWorld(1);
  map.sites.clear();
  std::erase_if(map.layers, [](const Layer& layer) { return layer.name == "road"; });
  const auto pictures = [&] {
    return std::array{drawWorld(map, {.width = 900}), drawWorld(map, {.style = "tiles", .width = 900}),
                      drawFairness(WorldFacts(map), "")};
  };
  const Colour banner = rgb(0xfe01fd);
  const Colour paving = rgb(0xf0dcae);
  const auto before = pictures();
  map.siteTypes = {{"post", "Trading post", banner, "flag"}};
  map.sites = {{"post", {5, 5}}, {"lost_type", {9, 9}}};
  map.layers.push_back(numberLayer("road", PerTile<int>(map.grid.tileCount())));
  for (int x = 5; x < 30; ++x) map.layers.back().values[map.grid.at({x, 5})] = 1;
  const auto after = pictures();
  for (std::size_t index = 0; index < after.size(); ++index) {
    CHECK(countOf(after[index], banner) > 5);
    CHECK(countOf(after[index], paving) > countOf(before[index], paving) + 100);
  }
  const std::string svg = drawWorldSvg(map, {});
  for (const char* key : {">Trading post<", ">Lost type<", ">Road<"}) CHECK_THAT(svg, Mentions(key));
}

TEST_CASE("the starts can be left out of any picture") {
  const Map map = smallWorld(1);
  for (PictureOptions options : {PictureOptions{}, {.style = "tiles"}, {.layer = "rainfall"}}) {
    options.width = 500;
    CHECK(countOf(drawWorld(map, options), rgb(0xb3261e)) > 20);
    options.starts = false;
    CHECK(countOf(drawWorld(map, options), rgb(0xb3261e)) == 0);
  }
}

TEST_CASE("a map of any legal shape has default pictures, and a width is refused before the work or drawn") {
  for (const Shape shape : {Shape::hex, Shape::hexFlat, Shape::square}) {
    for (const Coord size : {Coord{8, 4096}, Coord{4096, 8}, Coord{52, 103}}) {
      const Map map = meadow(Grid(shape, size.x, size.y));
      for (const PictureOptions& options : {PictureOptions{}, {.style = "tiles"}, {.layer = "terrain"}})
        CHECK_NOTHROW(checkWorldPictureSize(map.grid, options));
      if (size.x == 8) CHECK(drawWorld(map, {.style = "tiles"}).height < 2200);
    }
  }
  const Map tall = meadow(Grid(Shape::square, 8, 1000));
  int widest = 64;
  CHECK_THROWS_WITH(
      [&] {
        for (; widest < 1000; ++widest)
          checkWorldPictureSize(tall.grid, {.style = "tiles", .width = widest + 1});
      }(),
      Mentions("smaller --width"));
  CHECK(drawWorld(tall, {.style = "tiles", .width = widest}).width == widest);
}

TEST_CASE("a layer's values are named by the grid and the table of layers") {
  const std::array firstDirections{"To the east", "To the south-east", "To the east", "To the east",
                                   "To the south-east"};
  const std::vector<Grid> grids = gridsOfEveryShape(Wrap::none);
  for (std::size_t index = 0; index < grids.size(); ++index) {
    const Map map = meadow(grids[index]);
    const Layer river = numberLayer("river", {});
    CHECK(nameOfValue(map.grid, river, meaningOf(map, river).sort, 0) == firstDirections[index]);
  }
  const Map map = meadow(grids[2]);
  const Layer edges = numberLayer("river_edges", {});
  CHECK(nameOfValue(map.grid, edges, meaningOf(map, edges).sort, 0b1010) == "South, north");
  CHECK(meaningOf(map, numberLayer("elevation", {})).unit == "metres");
}

TEST_CASE("a territory has a shade of its own team's colour") {
  std::vector<Start> starts(8);
  for (int index = 0; index < 8; ++index) starts[index].team = index / 4;
  const std::vector<Colour> colours = territoryColours(starts);
  for (int index = 0; index < 8; ++index) {
    CHECK((colours[index].red > colours[index].blue) == (index < 4));
    CHECK(std::count(colours.begin(), colours.end(), colours[index]) == 1);
  }
}

TEST_CASE("a warning names the labels that a PNG cannot show") {
  Map map = meadow(Grid(Shape::hex, 2, 2));
  for (const char* name : {"Деревня", "Πύργος", "Pustkowie żółć", "Hồ nước"})
    map.layers[0].legend.push_back({"", name});
  CHECK(!unshownLabelsWarning(map));
  map.layers[0].legend.push_back({"", "城塞"});
  map.siteTypes.push_back({"", "غابة"});
  const std::string warning = unshownLabelsWarning(map).value_or("");
  for (const char* part : {"城塞", "غابة", "svg"}) CHECK_THAT(warning, Mentions(part));
  CHECK_THAT(warning, !Mentions("Деревня"));
}

TEST_CASE("a start's picture holds every tile that counts, on every grid and across the wrap") {
  for (const GridChoice grid : kGrids) {
    Map map = smallWorld(1, "x", grid);
    map.starts.resize(1);
    map.starts[0].at = {0, 15};
    const std::string svg = explanationPicture(map, 0).svg();
    std::size_t shares = 0;
    for (std::size_t at = svg.find(">of "); at != std::string::npos; at = svg.find(">of ", at + 1)) ++shares;
    CHECK(shares == map.grid.within(map.grid.at({0, 15}), 3).size());
  }
}
