#include <bit>
#include <set>
#include <span>

#include "endless/helpers.hpp"
#include "mapgen/endless/live_world.hpp"
#include "mapgen/io/map_file.hpp"
#include "pipeline/kind.hpp"
#include "support/catch.hpp"

namespace mapgen::test {
namespace {

using endless::Area;
using endless::Patch;
using endless::Point;

/// Seed n lies in another corner of the plane than seed n - 1, and most of the way out.
Area farWindow(std::int64_t seed, int side) {
  return {(seed % 2 == 0 ? 1 : -1) * (2000000000 - seed * 7919), (seed % 4 < 2 ? 1 : -1) * seed * 100000007,
          side, side};
}

Area areaOfMap(const Map& map) { return {map.origin.x, map.origin.y, map.grid.width(), map.grid.height()}; }

const LegendEntry& entryOn(const Map& map, Point at) {
  return *map.layer("tile").entry(TileId(areaOfMap(map).indexOf(at)));
}

template <class Test>
Patch<int> tilesWhere(const Map& map, Test test) {
  const Layer& layer = map.layer("tile");
  std::vector<int> ofEntry;
  ofEntry.reserve(layer.legend.size());
  for (const LegendEntry& entry : layer.legend) ofEntry.push_back(test(entry) ? 1 : 0);
  Patch<int> found(areaOfMap(map));
  for (const TileId tile : map.grid.tiles()) found.values[tile.index()] = ofEntry[layer.values[tile]];
  return found;
}

Patch<int> passableOn(const Map& map) {
  Patch<int> passable(areaOfMap(map));
  passable.values = map.layer("passable").values.raw();
  return passable;
}

/// A bit for each corner or edge whose material is among `names`.
unsigned materialBits(const LegendEntry& entry, std::string_view kind, const std::set<std::string>& names) {
  const std::optional<JsonView> list = JsonView(entry.properties).find(kind);
  unsigned bits = 0;
  for (unsigned index = 0; list && index < 4; ++index)
    bits |= names.contains(list->items()[index].text()) ? 1U << index : 0;
  return bits;
}

unsigned blockingCorners(const LegendEntry& entry) {
  return materialBits(entry, "corners", {"water", "deep", "mountain", "snow", "wall", "bedrock", "lava"});
}

/// Numbers the stretches of open tiles from 1, by steps across sides.
Patch<int> stretchesOf(const Patch<int>& open) {
  Patch<int> stretch(open.area);
  int count = 0;
  open.area.forEach([&](Point first) {
    if (open[first] == 0 || stretch[first] != 0) return;
    stretch[first] = ++count;
    for (std::vector<Point> stack{first}; !stack.empty();) {
      const Point at = stack.back();
      stack.pop_back();
      for (const Point step : endless::kSteps) {
        if (!open.area.contains(at + step) || open[at + step] == 0 || stretch[at + step] != 0) continue;
        stretch[at + step] = count;
        stack.push_back(at + step);
      }
    }
  });
  return stretch;
}

std::set<int> stretchesIn(const Patch<int>& stretch, const Area& area) {
  std::set<int> found;
  area.forEach([&](Point at) { found.insert(stretch[at]); });
  found.erase(0);
  return found;
}

std::set<int> stretchesAtEdge(const Patch<int>& stretch) {
  std::set<int> found;
  stretch.area.forEach([&](Point at) {
    if (!stretch.area.grown(-1).contains(at)) found.insert(stretch[at]);
  });
  return found;
}

Point pointOfJson(const JsonView& pair) {
  return {static_cast<std::int64_t>(pair.numbers()[0]), static_cast<std::int64_t>(pair.numbers()[1])};
}

std::vector<JsonView> detailsOf(const Map& map, std::string_view key) {
  const std::optional<JsonView> list = JsonView(map.details).find(key);
  return list ? list->items() : std::vector<JsonView>();
}

std::vector<Point> tilesOfRoute(const JsonView& route) {
  std::vector<Point> tiles;
  for (const JsonView& turn : route.at("course").items()) {
    const Point to = pointOfJson(turn);
    REQUIRE((tiles.empty() || tiles.back().x == to.x || tiles.back().y == to.y));
    if (tiles.empty()) tiles.push_back(to);
    while (tiles.back() != to) tiles.push_back(endless::stepTowards(tiles.back(), to));
  }
  return tiles;
}

/// The maps that several tests look at.
std::span<const Map> farMaps(const char* preset) {
  static std::map<std::string, std::vector<Map>> made;
  std::vector<Map>& maps = made[preset];
  for (auto seed = std::ssize(maps) + 1; seed <= 8; ++seed)
    maps.push_back(endlessMap(loadPreset(preset), seed, farWindow(seed, 180)));
  return maps;
}

}  // namespace

TEST_CASE("the inner third of a window is one cave, and no pocket is sealed", "[survey]") {
  for (const Map& map : farMaps("caves")) {
    const Patch<int> stretch = stretchesOf(passableOn(map));
    CHECK(stretchesIn(stretch, stretch.area.grown(-60)).size() == 1);
    const std::set<int> all = stretchesIn(stretch, stretch.area);
    const std::set<int> leaving = stretchesAtEdge(stretch);
    CHECK(std::includes(leaving.begin(), leaving.end(), all.begin(), all.end()));
    CHECK(map.report.metric("sealed_pockets") == 0);
    // It is still a cave.
    CHECK(required(map.report.metric("passable_share")) == Approx(0.5).margin(0.2));
  }
}

TEST_CASE("caves stay joined where they are mostly rock, and are not without their ways", "[survey]") {
  Json preset = loadPreset("caves");
  applySetting(preset, "base.height.bias=0.35");
  const auto pockets = [&] {
    std::size_t count = 0;
    for (std::int64_t seed = 11; seed <= 13; ++seed) {
      const Patch<int> stretch = stretchesOf(passableOn(endlessMap(preset, seed, farWindow(seed, 140))));
      count += stretchesIn(stretch, stretch.area.grown(-44)).size() - 1;
    }
    return count;
  };
  CHECK(pockets() == 0);
  applySetting(preset, "base.ways.closed=[]");
  CHECK(pockets() > 3);
}

TEST_CASE("the passable layer is the passable tiles without the obstacles that block", "[survey]") {
  for (const char* name : {"endless", "caves"}) {
    int blocking = 0;
    for (const Map& map : farMaps(name)) {
      Patch<int> expected = tilesWhere(map, [](const LegendEntry& entry) { return entry.is("passable"); });
      for (const Obstacle& obstacle : map.scenery.obstacles) {
        for (const Coord at : obstacle.footprint) {
          if (obstacle.blocks) blocking += std::exchange(expected.values[map.grid.at(at).index()], 0);
        }
      }
      const Patch<int> passable = passableOn(map);
      int wrong = 0;
      // Nearer the edge, an obstacle may be anchored outside the window.
      expected.area.grown(-endless::kPlotSide).forEach([&](Point at) {
        wrong += passable[at] != expected[at] ? 1 : 0;
      });
      CHECK(wrong == 0);
      for (const LegendEntry& entry : map.layer("tile").legend) {
        if (entry.is("road") || std::popcount(blockingCorners(entry)) >= 2)
          REQUIRE(entry.is("passable") == entry.is("road"));
      }
    }
    CHECK(blocking > 500);
  }
}

TEST_CASE("no obstacle, house or wall cuts off land", "[survey]") {
  for (const Map& map : farMaps("endless")) {
    const Patch<int> land = stretchesOf(tilesWhere(map, [](const LegendEntry& entry) {
      return entry.is("road") || std::popcount(blockingCorners(entry)) < 2;
    }));
    const Patch<int> walked = stretchesOf(passableOn(map));
    const std::set<int> leaving = stretchesAtEdge(walked);
    std::map<int, std::set<int>> partsOfLand;
    land.area.forEach([&](Point at) {
      // What leaves the window may join up outside it.
      if (walked[at] != 0) partsOfLand[land[at]].insert(leaving.contains(walked[at]) ? 0 : walked[at]);
    });
    for (const auto& entry : partsOfLand) CHECK(entry.second.size() == 1);
  }
}

TEST_CASE("props that crowd the ground leave all of it joined") {
  const Map map = endlessMap(presetWithTileset(R"({"tiles": [{"id": "floor"},
      {"id": "rock", "passable": false, "weight": 1.5}, {"id": "pit", "passable": false, "weight": 0}],
      "refine": [{"id": "pits", "pattern": ["*, *, *", "*, floor, *", "*, *, *"], "replace": "pit", "chance": 0.3}]})"),
                             4, {-50, 1000, 100, 100});
  const Patch<int> stretch = stretchesOf(passableOn(map));
  CHECK(stretchesIn(stretch, stretch.area.grown(-30)).size() == 1);
  CHECK(countsOf(map)["rock"] > 1500);
  CHECK(countsOf(map)["pit"] > 100);
}

TEST_CASE("every site can be reached from a road, and every route can be walked", "[survey]") {
  for (const char* name : {"endless", "caves"}) {
    std::map<std::string, int> seen;
    for (const Map& map : farMaps(name)) {
      const Patch<int> passable = passableOn(map);
      const Patch<int> roads = tilesWhere(map, [](const LegendEntry& entry) { return entry.is("road"); });
      const Patch<int> stretch = stretchesOf(passable);
      std::set<int> withRoad;
      roads.area.forEach([&](Point at) { withRoad.insert(roads[at] * stretch[at]); });
      std::set<std::string> ends;
      for (const JsonView& route : detailsOf(map, "routes")) {
        const std::vector<Point> tiles = tilesOfRoute(route);
        CHECK(std::ssize(tiles) == route.at("length").integer() + 1);
        CHECK(route.at("from").text().ends_with(formatted(":{},{}", tiles.front().x, tiles.front().y)));
        CHECK(route.at("to").text().ends_with(formatted(":{},{}", tiles.back().x, tiles.back().y)));
        const bool trail = route.at("kind").text() == "trail";
        CHECK(std::none_of(tiles.begin(), tiles.end(), [&](Point at) {
          return passable.area.contains(at) && (passable[at] == 0 || (!trail && roads[at] == 0));
        }));
        ends.insert({route.at("from").text(), route.at("to").text()});
      }
      for (const Site& site : map.sites) {
        const JsonView details(site.details);
        const Point at = pointOfJson(details.at("world"));
        REQUIRE(at == Point{std::int64_t{map.origin.x} + site.at.x, std::int64_t{map.origin.y} + site.at.y});
        CHECK(passable[at] == 1);
        const bool town = details.find("plan").has_value();
        const bool onRoad = town || site.type == "checkpoint";
        CHECK((town || ends.contains(details.at("id").text())));
        ++seen[town ? "towns" : onRoad ? "checkpoints" : "objectives"];
        int roadsNear = 0;
        Area::around(at, onRoad ? 0 : 5).within(roads.area).forEach([&](Point near) {
          roadsNear += roads[near];
        });
        CHECK(roadsNear == (onRoad ? 1 : 0));
        // A trail is shorter than this margin.
        if (passable.area.grown(-40).contains(at)) CHECK(withRoad.contains(stretch[at]));
      }
    }
    CHECK(seen["towns"] > 25);
    CHECK(seen["checkpoints"] > 40);
    CHECK(seen["objectives"] > 12);
  }
}

TEST_CASE("rivers run downhill to the sea, and roads cross them on bridges", "[survey]") {
  int rivers = 0;
  int bridges = 0;
  for (const Map& map : farMaps("endless")) {
    const Area area = areaOfMap(map);
    // The place of a corner is that of the tile south-east of it.
    const Patch<int> waters = stretchesOf(tilesWhere(map, [](const LegendEntry& entry) {
      return (materialBits(entry, "corners", {"water", "deep"}) & 1) != 0;
    }));
    const std::set<int> leaving = stretchesAtEdge(waters);
    const auto heightAt = [&](Point at) { return map.layer("height").values[TileId(area.indexOf(at))]; };
    for (const JsonView& river : detailsOf(map, "rivers")) {
      const Point source = pointOfJson(river.at("source"));
      const Point mouth = pointOfJson(river.at("mouth"));
      if (!area.contains(source) || !area.contains(mouth)) continue;
      CHECK(waters[source] != 0);
      CHECK(heightAt(source) > 0);
      CHECK(heightAt(mouth) < -80);
      if (waters[source] == waters[mouth]) {
        ++rivers;
      } else {
        CHECK(leaving.contains(waters[source]));
      }
    }
    const Patch<int> spans = tilesWhere(map, [](const LegendEntry& entry) {
      return entry.is("road") && std::popcount(blockingCorners(entry)) >= 2;
    });
    bridges += static_cast<int>(stretchesIn(stretchesOf(spans), area).size());
  }
  CHECK(rivers >= 8);
  CHECK(bridges >= 8);
}

TEST_CASE("rivers, walls and the borders of caves lie exactly where they are planned", "[survey]") {
  DiskFiles files;
  for (const char* name : {"endless", "caves"}) {
    const endless::Model model(loadPreset(name), files);
    int planned = 0;
    int astray = 0;
    for (const Map& map : farMaps(name)) {
      const Area area = areaOfMap(map);
      const endless::BasePatch base =
          endless::BaseField(model.base(), model.streams(map.recipe.seed).base).read(area.grown(1));
      const Patch<int> blocked =
          tilesWhere(map, [](const LegendEntry& entry) { return (blockingCorners(entry) & 1) != 0; });
      const Patch<int> walled = tilesWhere(
          map, [](const LegendEntry& entry) { return materialBits(entry, "edges", {"rampart"}) != 0; });
      area.forEach([&](Point at) {
        int closed = 0;
        Area{at.x - 1, at.y - 1, 2, 2}.forEach(
            [&](Point tile) { closed += base[tile].footing == endless::Footing::closed ? 1 : 0; });
        const bool wanted = closed == 4 || (base[at].river & 1) != 0;
        planned += wanted ? 1 : 0;
        if (wanted || model.base().ways.joins()) astray += (blocked[at] != 0) != wanted ? 1 : 0;
        astray += (walled[at] != 0) != (base[at].walls != 0) ? 1 : 0;
      });
    }
    CHECK(planned > 1000);
    CHECK(astray == 0);
  }
}

TEST_CASE("overlapping windows agree on sites, routes, rivers and what is passable") {
  for (const char* name : {"endless", "caves"}) {
    std::size_t compared = 0;
    for (const Map& whole : farMaps(name).first(4)) {
      const Area area{whole.origin.x + 37, whole.origin.y + 61, 101, 90};
      DiskFiles files;
      const auto run =
          makeGenerator(withWindow(loadPreset(name), area), files)->run(whole.recipe.seed, {.jobs = 3});
      const Map& part = *run->map();
      Patch<int> expected(area);
      expected.paste(passableOn(whole));
      CHECK(passableOn(part) == expected);
      const auto sitesIn = [&](const Map& map) {
        std::vector<std::string> sites;
        for (const Site& site : map.sites) {
          if (area.contains(pointOfJson(JsonView(site.details).at("world"))))
            sites.push_back(site.type + toText(site.details));
        }
        return sites;
      };
      CHECK(sitesIn(part) == sitesIn(whole));
      for (const char* key : {"routes", "rivers"}) {
        const std::vector<JsonView> all = detailsOf(whole, key);
        for (const JsonView& item : detailsOf(part, key)) {
          CHECK(std::any_of(all.begin(), all.end(),
                            [&](const JsonView& other) { return other.json() == item.json(); }));
          ++compared;
        }
      }
      int wrong = 0;
      area.forEach([&](Point at) { wrong += entryOn(part, at).id != entryOn(whole, at).id ? 1 : 0; });
      CHECK(wrong == 0);
    }
    CHECK(compared > 10);
  }
}

TEST_CASE("the road map of a wide land has towns of every plan, steady checkpoints and one spawn point") {
  DiskFiles files;
  const LiveWorld world(loadPreset("endless"), Seed(12), files);
  const RoadMap found = world.roadMap(-400, -400, 800, 800);
  std::map<std::string, int> counts;
  std::set<int> radii;
  std::set<std::string> ids;
  for (const WorldSite& site : found.sites) {
    ++counts[site.type];
    ++counts[site.walled ? "walled" : site.plan];
    if (site.type == "town") radii.insert(site.radius);
    CHECK(ids.insert(site.id).second);
  }
  for (const char* plan : {"street", "cross", "green", "lanes", "grid", "ring", "walled"})
    CHECK(counts[plan] > 2);
  CHECK(radii.size() >= 9);
  CHECK(counts["spawn"] == 1);
  std::set<std::string> reached{required(world.spawn()).id};
  for (std::size_t before = 0; before != reached.size();) {
    before = reached.size();
    for (const WorldRoute& route : found.routes) {
      if (reached.contains(route.from) || reached.contains(route.to)) reached.insert({route.from, route.to});
    }
  }
  CHECK(reached.size() > found.sites.size() / 4);
  for (const WorldRoute& route : found.routes) {
    if (route.trail || !(route.from.starts_with("checkpoint") || route.to.starts_with("checkpoint")))
      continue;
    CHECK(route.length == Approx(30).margin(9));
  }
  CHECK_THROWS_AS(world.roadMap(0, 0, 0, 5), InputError);
}

TEST_CASE("a live supertile has the passable tiles and the road map of its window") {
  const int side = GENERATE(48, 37);
  const std::string name = GENERATE("endless", "caves");
  Json preset = loadPreset(name);
  preset.set("supertile", side);
  DiskFiles files;
  LiveWorld world(preset, Seed(3), files);
  const WorldSite spawn = required(world.spawn());
  const Coord start{static_cast<int>(spawn.at.x), static_cast<int>(spawn.at.y)};
  const SupertileId id = world.supertileAt(start.x, start.y);
  world.moveTo(start.x, start.y);
  CHECK_FALSE(world.passableAt(start.x, start.y).has_value());
  while (world.find(id) == nullptr) world.step(77);
  CHECK(world.passableAt(start.x, start.y) == true);
  const Supertile& supertile = *world.find(id);
  const Map window = endlessMap(preset, 3, {id.x * side, id.y * side, side, side});
  CHECK(std::vector<int>(supertile.passable.begin(), supertile.passable.end()) == passableOn(window).values);
  CHECK(supertile.roadMap == world.roadMap(window.origin.x, window.origin.y, side, side));
  REQUIRE(supertile.roadMap.sites.size() == window.sites.size());
  CHECK(std::count(supertile.roadMap.sites.begin(), supertile.roadMap.sites.end(), spawn) == 1);
  CHECK(supertile.roadMap.routes.size() == detailsOf(window, "routes").size());
}

TEST_CASE("judging finds a pocket and a blocked site that were made by hand") {
  DiskFiles files;
  Map map = farMaps("caves")[0];
  CHECK(toText(mapToJson(endlessKind().judge(map, files))) == toText(mapToJson(map)));
  const auto put = [&](Coord at, std::string_view id) {
    map.layer("tile").values[map.grid.at(at)] = map.layer("tile").indexOf(id);
    map.layer("variant").values[map.grid.at(at)] = 0;
  };
  put(map.sites.at(0).at, "wall");
  for (const Coord at : {Coord{89, 90}, Coord{91, 90}, Coord{90, 89}, Coord{90, 91}}) put(at, "wall");
  put({90, 90}, "floor");
  map.scenery.obstacles.clear();
  std::set<std::string> broken;
  for (const RuleResult& rule : endlessKind().judge(map, files).report.rules) {
    if (!rule.ok) broken.insert(rule.id);
  }
  CHECK(broken.contains("E4"));
  CHECK(broken.contains("E5"));
}

}  // namespace mapgen::test
