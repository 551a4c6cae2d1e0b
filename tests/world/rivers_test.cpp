#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "sample.hpp"
#include "support/catch.hpp"

namespace mapgen::test {
namespace {

/// A corner, by the tiles that meet there.
using Meeting = std::set<int>;

/// The corner at which side `index` starts.
Meeting meetingAt(const Sample& world, int tile, int index) {
  const int side = index % world.sides();
  const int before = world.step(tile, (side + world.sides() - 1) % world.sides());
  Meeting tiles{tile, before, world.step(tile, side)};
  if (world.sides() == 4 && before >= 0) tiles.insert(world.step(before, side));
  return tiles;
}

/// Unbalanced worlds over every grid, wrap and symmetry, and a balanced one of each grid, with its edits.
template <class Check>
void overEveryShape(const std::string& rivers, Check check) {
  int seed = 0;
  for (const std::vector<std::string>& grid : everyGrid()) {
    const std::string radial = grid[0] == "grid=square" ? "symmetry=rotate4" : "symmetry=rotate3";
    for (const std::vector<std::string>& shape : {std::vector<std::string>{"wrap=none"},
                                                  {"wrap=x", "players=4"},
                                                  {"wrap=xy", "landmasses.land_share=0.6"},
                                                  {"symmetry=mirror"},
                                                  {"symmetry=rotate2"},
                                                  {radial, "size=55x55"}}) {
      std::vector<std::string> settings{"size=tiny", "players=0", "rivers=" + rivers,
                                        "tiles.features.marsh.elevation=[0,9000]"};
      settings.insert(settings.end(), grid.begin(), grid.end());
      settings.insert(settings.end(), shape.begin(), shape.end());
      ++seed;
      CAPTURE(settings, seed);
      check(Sample(worldGenerator("pangaea", settings)->generate(Seed(seed))));
    }
  }
}

/// Where each corner's river goes. Checks that both banks agree on it.
std::map<Meeting, Meeting> edgeCourses(const Sample& world) {
  const auto& edges = world["river_edges"];
  const auto& clockwise = world["river_clockwise"];
  std::map<Meeting, Meeting> courses;
  for (const int tile : world.where([&](int at) { return (edges[at] | clockwise[at]) != 0; })) {
    CHECK(world.land[tile] == 1);
    CHECK((clockwise[tile] & ~edges[tile]) == 0);
    for (int side = 0; side < world.sides(); ++side) {
      if ((edges[tile] >> side & 1) == 0) continue;
      const int bank = world.step(tile, side);
      const int facing = (side + world.sides() / 2) % world.sides();
      REQUIRE(bank >= 0);
      CHECK((edges[bank] >> facing & 1) == 1);
      CHECK((clockwise[bank] >> facing & 1) != (clockwise[tile] >> side & 1));
      // A river never forks.
      if ((clockwise[tile] >> side & 1) != 0)
        CHECK(courses.emplace(meetingAt(world, tile, side), meetingAt(world, tile, side + 1)).second);
    }
  }
  return courses;
}

}  // namespace

TEST_CASE("rivers through tiles run down to water on every grid") {
  overEveryShape("tiles", [](const Sample& world) {
    const auto& river = world["river"];
    const auto& elevation = world["elevation"];
    const auto& flow = world["flow"];
    CHECK(world.map.findLayer("river_edges") == nullptr);
    CHECK(world.countOf([&](int tile) { return river[tile] >= 0; }) > 0.04 * world.countOf(world.isLand()));
    CHECK(world.countOf([&](int tile) {
      if (river[tile] < 0) return false;
      const int next = world.step(tile, river[tile]);
      if (next < 0 || world.land[tile] == 0 || elevation[next] >= elevation[tile]) return true;
      return world.land[next] != 0 && (river[next] < 0 || flow[next] < flow[tile]);
    }) == 0);
  });
}

TEST_CASE("the great rivers of a large map fork into deltas, whose branches run downhill to the sea") {
  int seed = 0;
  for (const std::string shape : {"grid=hex", "grid=square", "symmetry=mirror"}) {
    CAPTURE(shape);
    const Sample world(
        worldGenerator("pangaea", {"size=200x130", "players=0", shape})->generate(Seed(++seed)));
    const auto& river = world["river"];
    const auto& flow = world["flow"];
    const auto downstream = [&](int tile) { return river[tile] < 0 ? -1 : world.step(tile, river[tile]); };
    // A branch has no river above it, and yet a third of the flow of the navigable river beside it.
    const std::vector<int> branches = world.where([&](int tile) {
      return river[tile] >= 0 && !world.touches(tile, [&](int next) { return downstream(next) == tile; }) &&
             world.touches(tile, [&](int next) {
               return world["navigable"][next] != 0 && flow[next] / 3 == flow[tile];
             });
    });
    CHECK(branches.size() >= 3);
    for (int tile : branches) {
      for (; world.land[tile] != 0; tile = downstream(tile)) {
        REQUIRE(downstream(tile) >= 0);
        REQUIRE(world["elevation"][downstream(tile)] < world["elevation"][tile]);
      }
      CHECK(!world.is("terrain", "lake")(tile));
    }
    if (shape != "symmetry=mirror") continue;
    CHECK(world.countOf([&](int tile) {
      const int row = tile / world.width;
      const int image = world.shifted(row * world.width, world.width - 1 - row % 2 - tile % world.width, 0);
      return image >= 0 && (river[tile] < 0) != (river[image] < 0);
    }) == 0);
  }
}

TEST_CASE("rivers on edges merge into trees, never rise, and end in water") {
  int confluences = 0;
  double watered = 0;
  overEveryShape("edges", [&](const Sample& world) {
    const auto level = [&elevation = world["elevation"]](const Meeting& corner) {
      int lowest = std::numeric_limits<int>::max();
      for (const int tile : corner) lowest = std::min(lowest, elevation.at(tile));
      return lowest;
    };
    const std::map<Meeting, Meeting> courses = edgeCourses(world);
    CHECK(static_cast<double>(courses.size()) > 0.04 * world.countOf(world.isLand()));
    CHECK(world.countOf([&](int tile) { return world["river"][tile] != -1; }) == 0);
    std::set<Meeting> fed;
    for (const auto& [from, to] : courses) {
      CHECK(level(to) <= level(from));
      confluences += fed.insert(to).second ? 0 : 1;
      Meeting mouth = to;
      for (std::size_t steps = 0; steps < courses.size() && courses.contains(mouth); ++steps)
        mouth = courses.at(mouth);
      CHECK_FALSE(courses.contains(mouth));
      CHECK_FALSE(std::all_of(mouth.begin(), mouth.end(), world.isLand()));
    }
    // Marsh needs fresh water, which only a bank or a lake gives.
    const Sample::Test lake = world.is("terrain", "lake");
    for (const int tile : world.where(world.is("feature", "marsh"))) {
      if (world.touches(tile, lake)) continue;
      CHECK(world["river_edges"][tile] != 0);
      ++watered;
    }
  });
  CHECK(confluences > 20);
  CHECK(watered > 50);
}

TEST_CASE("rivers on squares seldom run straight, and favour no direction") {
  for (const std::string rivers : {"tiles", "edges"}) {
    const auto generator = worldGenerator("pangaea", {"grid=square", "players=0", "rivers=" + rivers});
    std::vector<double> headings(4);
    double steps = 0;
    double straight = 0;
    for (int seed = 101; seed <= 110; ++seed) {
      const Sample world(generator->generate(Seed(seed)));
      const auto& layer = world[rivers == "tiles" ? "river" : "river_clockwise"];
      // Clockwise along the east side is south.
      const auto flows = [&](int tile, int heading) {
        return tile >= 0 &&
               (rivers == "tiles" ? layer[tile] == heading : (layer[tile] >> (heading + 3) % 4 & 1) != 0);
      };
      for (int heading = 0; heading < 4; ++heading) {
        for (int tile : world.where([&](int at) { return flows(at, heading); })) {
          int run = 0;
          for (; run < 4 && flows(tile, heading); ++run) tile = world.step(tile, heading);
          straight += run == 4 ? 1 : 0;
          ++headings[heading];
          ++steps;
        }
      }
    }
    CAPTURE(rivers);
    // Steepest descent alone gives about 0.15.
    CHECK(straight / steps < 0.08);
    for (const double count : headings) CHECK(count / steps == Approx(0.25).margin(0.07));
  }
}

}  // namespace mapgen::test
