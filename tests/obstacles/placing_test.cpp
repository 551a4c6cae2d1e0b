#include <map>
#include <set>

#include "geometry/paths.hpp"
#include "helpers.hpp"
#include "obstacles/placing.hpp"
#include "obstacles/walls.hpp"
#include "obstacles/zoning.hpp"
#include "support/catch.hpp"

namespace mapgen::obstacles {
namespace {

/// Open ground in zones, with a tenth of its tiles closed and a twentieth impassable.
PlacementArea roughArea(const Grid& grid, int seed, int zoneTiles) {
  PlacementArea area{grid, {}, {}, PerTile<Spot>(grid.tileCount()), PerTile<Flag>(grid.tileCount())};
  const PerTile<int> labels =
      splitAreas(grid, {}, PerTile<int>(grid.tileCount(), 0), zoneTiles, Stream(seed));
  area.zone = findComponents(grid, kAnywhere, [&](TileId a, TileId b) { return labels[a] == labels[b]; }).of;
  Random random(Stream(seed).named("ground"));
  for (const TileId tile : grid.tiles()) {
    const double luck = random.unit();
    area.spots[tile] = luck < 0.1 ? Spot::closed : luck < 0.15 ? Spot::peak : Spot::open;
    area.walkable[tile] = area.spots[tile] == Spot::peak ? 0 : 1;
  }
  return area;
}

std::vector<Obstacle> fillArea(const PlacementArea& area, const Catalogue& catalogue, int seed) {
  std::vector<ZoneChoice> zoneChoices;
  for (int zone = 0; zone <= *std::max_element(area.zone.begin(), area.zone.end()); ++zone)
    zoneChoices.push_back(
        chooseSets(catalogue, catalogue.findBiomeTerrain("grass"), false, Stream(seed).at(zone)));
  return placeObstacles(area, catalogue, zoneChoices, Stream(seed));
}

TEST_CASE("Areas split into connected parts of one kind and bounded size") {
  const Grid grid(GENERATE(Shape::hex, Shape::square), 41, 30, GENERATE(Wrap::none, Wrap::xy));
  for (int seed = 0; seed < 20; ++seed) {
    const int most = 7 + seed * 9;
    PerTile<int> kinds(grid.tileCount());
    for (const TileId tile : grid.tiles())
      kinds[tile] = Random(Stream(seed).at(grid.coord(tile).x / 7, grid.coord(tile).y / 5)).between(-1, 1);
    const PerTile<int> labels = splitAreas(grid, {}, kinds, most, Stream(seed));
    const auto member = [&](TileId tile) { return kinds[tile] >= 0; };
    const auto parts =
        findComponents(grid, member, [&](TileId a, TileId b) { return labels[a] == labels[b]; });
    const auto areas = findComponents(grid, member, [&](TileId a, TileId b) { return kinds[a] == kinds[b]; });
    for (const TileId tile : grid.tiles()) {
      REQUIRE((labels[tile] >= 0) == member(tile));
      if (!member(tile)) continue;
      REQUIRE(parts.of[TileId(labels[tile])] == parts.of[tile]);
      REQUIRE(kinds[TileId(labels[tile])] == kinds[tile]);
      REQUIRE(parts.sizeAt(tile) <= most);
      if (areas.sizeAt(tile) <= most) REQUIRE(parts.sizeAt(tile) == areas.sizeAt(tile));
    }
  }
}

TEST_CASE("A mask keeps its shape on odd and even rows") {
  Settings settings;
  settings.cover.large = 0.2;
  const Catalogue catalogue =
      test::catalogueOf("{" + test::setText("lake", "lake") + "}", settings,
                        R"({"o": {"types": {"t": {"templates": {"lakeT": {"mask": ["BV", "B", "BBV"]}}}}}})");
  const Grid grid(GENERATE(Shape::hex, Shape::square), 40, 30, Wrap::xy);
  PlacementArea area = roughArea(grid, 1, 400);
  area.walkable = {};
  const int north = grid.shape() == Shape::hex ? 4 : 3;
  const int west = north - 1;
  std::set<int> parities;
  for (const Obstacle& obstacle : fillArea(area, catalogue, 1)) {
    const TileId anchor = grid.at(obstacle.at);
    const TileId above = grid.step(anchor, north);
    const TileId beside = grid.step(anchor, west);
    REQUIRE(obstacle.footprint == std::vector{grid.coord(grid.step(grid.step(above, north), west)),
                                              grid.coord(above), grid.coord(grid.step(beside, west)),
                                              grid.coord(beside)});
    parities.insert(obstacle.at.y % 2);
  }
  CHECK(parities.size() == 2);
}

TEST_CASE("Walls and crowded obstacles cut no path, on any grid") {
  Settings settings;
  settings.cover.small = GENERATE(0.05, 1.0);
  const Catalogue catalogue = test::builtInCatalogue(settings);
  const Grid grid(GENERATE(Shape::hex, Shape::square), 37, 28, GENERATE(Wrap::none, Wrap::x));
  for (int seed = 0; seed < 10; ++seed) {
    const PlacementArea before = roughArea(grid, seed, 120);
    PlacementArea area = before;
    planWalls(area, area.zone, {0.1 * seed, 0.1 * seed}, Stream(seed));
    PerTile<Flag> open = before.walkable;
    PerTile<int> covers(grid.tileCount());
    for (const Obstacle& obstacle : fillArea(area, catalogue, seed)) {
      REQUIRE(obstacle.blocks);
      for (const Coord at : obstacle.footprint) {
        const TileId tile = grid.at(at);
        REQUIRE(++covers[tile] == 1);
        REQUIRE(area.zone[tile] == obstacle.zone);
        REQUIRE(area.spots[tile] != Spot::closed);
        open[tile] = 0;
      }
    }
    const auto was = findComponents(grid, [&](TileId tile) { return before.walkable[tile]; });
    const auto now = findComponents(grid, [&](TileId tile) { return open[tile]; });
    std::map<int, int> became;
    int walls = 0;
    for (const TileId tile : grid.tiles()) {
      if (open[tile]) REQUIRE(became.try_emplace(was.of[tile], now.of[tile]).first->second == now.of[tile]);
      if (area.spots[tile] != Spot::wall) continue;
      ++walls;
      REQUIRE_FALSE(open[tile]);
    }
    REQUIRE(walls > 100);
  }
}

}  // namespace
}  // namespace mapgen::obstacles
