#include <cmath>
#include <map>

#include "sample.hpp"
#include "support/catch.hpp"

namespace mapgen::test {
namespace {

/// Runs a preset's promise from docs/presets.md at every named size.
void atEverySize(const std::string& preset, const std::function<void(const Sample&)>& promise) {
  int seed = 0;
  for (const std::string size : {"tiny", "small", "standard", "large", "huge"}) {
    const auto generator = worldGenerator(preset, {"size=" + size});
    for (int repeat = 0; repeat < 2; ++repeat) {
      const Sample world(generator->generate(Seed(++seed)));
      CAPTURE(preset, size, seed);
      CHECK(world.map.report.ok);
      promise(world);
    }
  }
}

int startsInRegion(const Sample& world, std::string_view region) {
  return world.startsIn(world.where(world.is("region", region)));
}
double largestShare(const Sample& world) {
  return static_cast<double>(world.groups(world.isLand()).front().size()) / world.countOf(world.isLand());
}
double shoreShare(const Sample& world) { return world.map.report.metric("coast_share").value_or(0); }

int mostStartsOnALandmass(const Sample& world) {
  int most = 0;
  for (const std::vector<int>& landmass : world.groups(world.isLand()))
    most = std::max(most, world.startsIn(landmass));
  return most;
}

/// How the continents of one region meet, from the tiles along their borders.
void noteLinks(const Sample& world, std::map<std::string, int>& seen) {
  const auto& continent = world["continent"];
  const auto& region = world["region"];
  std::map<int, int> sizes;
  for (const int tile : world.where(world.isLand())) ++sizes[continent[tile]];
  std::map<std::pair<int, int>, int> borders;
  for (const int tile : world.where(world.isLand())) {
    for (int direction = 0; direction < 6; ++direction) {
      const int next = world.step(tile, direction);
      if (next < 0 || continent[next] <= continent[tile] ||
          std::min(sizes[continent[tile]], sizes[continent[next]]) < 110)
        continue;
      ++borders[{continent[tile], continent[next]}];
    }
  }
  seen["long border"] +=
      std::any_of(borders.begin(), borders.end(), [](const auto& border) { return border.second >= 16; }) ? 1
                                                                                                          : 0;
  seen["isthmus"] +=
      std::any_of(borders.begin(), borders.end(), [](const auto& border) { return border.second <= 6; }) ? 1
                                                                                                         : 0;
  std::array<int, 2> settled{};
  for (const std::vector<int>& landmass : world.groups(world.isLand())) {
    const bool hasStarts = world.startsIn(landmass) > 0;
    settled[region[landmass.front()]] += hasStarts ? 1 : 0;
    seen["super-island"] += !hasStarts && landmass.size() >= 160 ? 1 : 0;
  }
  seen["divided by sea"] += std::max(settled[0], settled[1]) > 1 ? 1 : 0;
}

}  // namespace

TEST_CASE("continents: the players divide evenly or nearly between the regions", "[survey]") {
  atEverySize("continents", [](const Sample& world) {
    CHECK(std::abs(startsInRegion(world, "homelands") - startsInRegion(world, "distant_lands")) <= 2);
  });
}

TEST_CASE("pangaea: one landmass has 85% of the land and every start", "[survey]") {
  atEverySize("pangaea", [](const Sample& world) {
    CHECK(largestShare(world) >= 0.85);
    CHECK(mostStartsOnALandmass(world) == static_cast<int>(world.map.starts.size()));
  });
}

TEST_CASE("terra: nobody starts in the Distant Lands, which have 30% of the land, an ocean away",
          "[survey]") {
  atEverySize("terra", [](const Sample& world) {
    CHECK(startsInRegion(world, "distant_lands") == 0);
    const Sample::Test distant = world.is("region", "distant_lands");
    CHECK(world.countOf([&](int tile) { return world.land[tile] != 0 && distant(tile); }) >=
          0.3 * world.countOf(world.isLand()));
    std::vector<char> reached(world.count);
    for (const int tile : world.where(world.isLand())) reached[tile] = distant(tile) ? 1 : 0;
    for (int step = 0; step < 6; ++step) {
      for (const int tile : world.where([&](int at) { return reached[at] != 0; })) {
        for (const int next : world.around(tile)) reached[next] = 1;
      }
    }
    CHECK(world.countOf(
              [&](int tile) { return reached[tile] != 0 && world.land[tile] != 0 && !distant(tile); }) == 0);
  });
}

TEST_CASE("archipelago: each start has an island to itself, and none has a quarter of the land", "[survey]") {
  atEverySize("archipelago", [](const Sample& world) {
    CHECK(mostStartsOnALandmass(world) == 1);
    CHECK(largestShare(world) < 0.25);
  });
}

TEST_CASE("freeciv: each start has a landmass to itself", "[survey]") {
  atEverySize("freeciv", [](const Sample& world) {
    CHECK(mostStartsOnALandmass(world) == 1);
    CHECK(world.countOf(world.is("terrain", "desert")) > 0);
  });
}

TEST_CASE("shattered-seas: at most two starts share a landmass, and 45% of the land is shore", "[survey]") {
  atEverySize("shattered-seas", [](const Sample& world) {
    CHECK(mostStartsOnALandmass(world) <= 2);
    CHECK(shoreShare(world) >= 0.45);
  });
}

TEST_CASE("fractal: 40% of the land is shore", "[survey]") {
  atEverySize("fractal", [](const Sample& world) { CHECK(shoreShare(world) >= 0.4); });
}

TEST_CASE("inland-sea: one sea covers a quarter of the map, in a ring of land that has every start") {
  atEverySize("inland-sea", [](const Sample& world) {
    // Nothing that stops a walker reaches from the sea to an edge.
    const auto& passable = world["passable"];
    const std::vector<int> barrier = world.groups([&](int tile) { return passable[tile] == 0; }).front();
    CHECK(std::all_of(barrier.begin(), barrier.end(),
                      [&](int tile) { return world.around(tile).size() == 6; }));
    CHECK(static_cast<double>(world.groups([&](int tile) { return world.land[tile] == 0; }).front().size()) >=
          0.25 * world.count);
    CHECK(mostStartsOnALandmass(world) == static_cast<int>(world.map.starts.size()));
  });
}

TEST_CASE("adventure: no zone of snow borders one of desert") {
  double snow = 0;
  for (int seed = 1; seed <= 4; ++seed) {
    const Sample world(worldGenerator("adventure", {"players=0"})->generate(Seed(seed)));
    snow += world.countOf(world.is("terrain", "snow"));
    for (const int tile : world.where(world.is("terrain", "snow")))
      CHECK_FALSE(world.touches(tile, world.is("terrain", "desert")));
  }
  CHECK(snow > 100);
}

TEST_CASE("seeds of continents differ in kind", "[survey]") {
  constexpr int kSeeds = 40;
  const auto generator = worldGenerator("continents");
  std::map<std::string, int> seen;
  for (int seed = 101; seed < 101 + kSeeds; ++seed) {
    const Sample world(generator->generate(Seed(seed)));
    noteLinks(world, seen);
    std::array<Vec2, 2> middles{};
    std::array<double, 2> tiles{};
    for (const std::vector<int>& landmass : world.groups(world.isLand())) {
      if (world.startsIn(landmass) == 0) continue;
      const int region = world["region"][landmass.front()];
      tiles[region] += static_cast<double>(landmass.size());
      for (const int tile : landmass) {
        const int row = tile / world.width;
        middles[region] =
            middles[region] + Vec2{1.0 * (tile % world.width) / world.width, 1.0 * row / world.height};
      }
    }
    for (const int region : {0, 1}) middles[region] = middles[region] * (1 / tiles[region]);
    ++seen[std::abs(middles[0].x - middles[1].x) > std::abs(middles[0].y - middles[1].y) ? "east and west"
                                                                                         : "north and south"];
  }
  for (const char* kind :
       {"east and west", "north and south", "long border", "isthmus", "divided by sea", "super-island"}) {
    CAPTURE(kind);
    CHECK(seen[kind] >= kSeeds / 10);
  }
}

}  // namespace mapgen::test
