#include <map>

#include "geometry/paths.hpp"
#include "mapgen/io/map_file.hpp"
#include "sample.hpp"
#include "support/catch.hpp"
#include "world/layout/layout.hpp"
#include "world/pipeline.hpp"

namespace mapgen::test {
namespace {

void checkHardRules(const Sample& world, double landShare, int players) {
  CHECK(world.map.report.ok);
  CHECK(world.countOf(world.isLand()) / world.count == Approx(landShare).margin(0.03));
  const Sample::Test ocean = world.is("terrain", "ocean");
  const std::vector<std::int32_t>& region = world["region"];
  for (const std::vector<int>& group : world.groups([&](int tile) { return !ocean(tile); })) {
    CHECK(std::all_of(group.begin(), group.end(),
                      [&](int tile) { return region[tile] == region[group.front()] && region[tile] >= 0; }));
  }
  CHECK(world.countOf([&](int tile) { return ocean(tile) && world.touches(tile, world.isLand()); }) == 0);
  const Sample::Test volcano = world.is("relief", "volcano");
  CHECK(world.countOf([&](int tile) { return volcano(tile) && world.touches(tile, volcano); }) == 0);
  CHECK(static_cast<int>(world.map.starts.size()) == players);
  for (const Start& start : world.map.starts) {
    CHECK(world.land[world.tileOf(start)] == 1);
    CHECK(world["passable"][world.tileOf(start)] == 1);
  }
}

/// The tile and direction that one turn of a symmetry gives, from its definition in the docs.
std::pair<int, int> turned(const Sample& world, const std::string& symmetry, int tile, int direction) {
  int x = tile % world.width;
  int y = tile / world.width;
  if (symmetry == "mirror" || symmetry == "rotate2") {
    const bool half = symmetry == "rotate2";
    x = world.width - 1 - x - (half && world.height % 2 == 0 ? 0 : y % 2);
    if (x < 0 && world.map.grid.wrap() == Wrap::none) return {-1, -1};
    y = half ? world.height - 1 - y : y;
    return {y * world.width + (x + world.width) % world.width,
            half ? (direction + 3) % 6 : (9 - direction) % 6};
  }
  const int middleY = (world.height - 1) / 2;
  const int middleQ = (world.width - 1) / 2 - middleY / 2;
  int q = x - y / 2 - middleQ;
  int r = y - middleY;
  if (std::max({std::abs(q), std::abs(r), std::abs(q + r)}) > (std::min(world.width, world.height) - 1) / 2)
    return {-1, -1};
  const int sixths = symmetry == "rotate3" ? 2 : 1;
  for (int turn = 0; turn < sixths; ++turn) std::tie(q, r) = std::pair(-r, q + r);
  return {(r + middleY) * world.width + q + middleQ + (r + middleY) / 2, (direction + sixths) % 6};
}

}  // namespace

TEST_CASE("the hard rules hold over sizes, wraps and player counts") {
  struct Case {
    std::string size;
    int players;
    int seeds;
  };
  for (const Case& given : {Case{"30x30", 2, 4},
                            {"61x38", 5, 2},
                            {"30x90", 6, 2},
                            {"120x30", 9, 2},
                            {"tiny", 0, 1},
                            {"tiny", 1, 1},
                            {"200x120", 13, 1}}) {
    for (const std::string wrap : {"none", "x", "xy"}) {
      for (const std::string preset : {"continents", "pangaea"}) {
        if (given.size == "200x120" && (wrap == "x") != (preset == "continents")) continue;
        const auto generator = worldGenerator(
            preset, {"size=" + given.size, "wrap=" + wrap, "players=" + std::to_string(given.players)});
        for (int seed = 1; seed <= given.seeds; ++seed) {
          CAPTURE(preset, given.size, wrap, given.players, seed);
          checkHardRules(Sample(generator->generate(Seed(seed))), 0.34, given.players);
        }
      }
    }
  }
}

TEST_CASE("the hard rules hold on every grid, with either kind of river") {
  int seed = 0;
  for (const std::vector<std::string>& grid : everyGrid()) {
    for (const std::string rivers : {"tiles", "edges"}) {
      for (const std::string wrap : {"none", "x", "xy"}) {
        std::vector<std::string> settings{"size=tiny", "rivers=" + rivers, "wrap=" + wrap};
        settings.insert(settings.end(), grid.begin(), grid.end());
        const std::string preset = ++seed % 2 == 0 ? "continents" : "pangaea";
        CAPTURE(preset, settings, seed);
        checkHardRules(Sample(worldGenerator(preset, settings)->generate(Seed(seed))), 0.34, 4);
      }
    }
  }
}

TEST_CASE("a symmetric world of squares is exact, with its rivers turned") {
  constexpr int kSide = 45;
  for (const std::string symmetry : {"mirror", "rotate2", "rotate4"}) {
    for (const std::string rivers : {"tiles", "edges"}) {
      const Sample world(worldGenerator("pangaea", {"grid=square", "size=45x45", "wrap=none", "players=4",
                                                    "symmetry=" + symmetry, "rivers=" + rivers})
                             ->generate(Seed(2)));
      const auto imageOf = [&](int tile) {
        const int x = tile % kSide;
        const int y = tile / kSide;
        if (symmetry == "rotate4") return x * kSide + kSide - 1 - y;
        return (symmetry == "mirror" ? y : kSide - 1 - y) * kSide + kSide - 1 - x;
      };
      const auto turn = [&](int side) {
        return symmetry == "mirror" ? (6 - side) % 4 : (side + (symmetry == "rotate2" ? 2 : 1)) % 4;
      };
      CHECK(world.map.report.ok);
      for (const Layer& layer : world.map.layers) {
        if (layer.name == "landmass" || layer.name == "zone" || layer.name.starts_with("place_")) continue;
        const std::vector<std::int32_t>& values = layer.values.raw();
        const auto expected = [&](int tile) {
          if (layer.name == "river") return values[tile] < 0 ? -1 : turn(values[tile]);
          if (!layer.name.starts_with("river_")) return values[tile];
          const bool reversed = layer.name == "river_clockwise" && symmetry == "mirror";
          const int bits = values[tile] ^ (reversed ? world["river_edges"][tile] : 0);
          int image = 0;
          for (int side = 0; side < 4; ++side) image |= (bits >> side & 1) << turn(side);
          return image;
        };
        CAPTURE(symmetry, rivers, layer.name);
        CHECK(world.countOf([&](int tile) { return values[imageOf(tile)] != expected(tile); }) == 0);
      }
    }
  }
}

TEST_CASE("plates are connected, fill the map, and differ widely in size") {
  std::vector<double> largest;
  for (const std::string setting : {"wrap=none", "wrap=x", "wrap=xy", "size=31x77"}) {
    Json preset = loadPreset("continents");
    applySetting(preset, setting);
    const auto settings = readSettings<world::WorldSettings>(preset);
    const world::Frame frame = world::frameOf(settings);
    for (int seed = 0; seed < 8; ++seed) {
      const world::Points points = world::sprayPoints(frame, settings.points, Stream(seed));
      const world::Plates plates = world::growPlates(frame, points, {}, settings.plates, Stream(seed + 100));
      const auto& of = plates.ofCoarseCell;
      REQUIRE(std::all_of(of.begin(), of.end(), [](world::PlateId plate) { return plate.valid(); }));
      const auto pieces = findComponents(
          points.coarse, [](CellId) { return true; }, [&](CellId a, CellId b) { return of[a] == of[b]; });
      CHECK(pieces.count() == plates.plates.size());
      largest.push_back(*std::max_element(pieces.sizes.begin(), pieces.sizes.end()) /
                        static_cast<double>(of.size()));
    }
  }
  CHECK(medianOf(largest) == Approx(0.21).margin(0.05));
}

TEST_CASE("going on from any stage's data gives the same map") {
  for (const std::string setting : {"wrap=x", "symmetry=mirror", "grid=square", "rivers=edges"}) {
    const auto generator = worldGenerator("continents", {"size=tiny", setting});
    const auto whole = generator->run(Seed(5), {});
    const std::string expected = toText(mapToJson(*whole->map()));
    for (int stage = 0; stage < 7; ++stage) {
      CAPTURE(setting, stage);
      const Json data = parseJson(toText(whole->stageData(stage)), "stage");
      CHECK(
          (toText(mapToJson(*generator->run(Seed(5), {.resume = Resume{stage, &data}})->map())) == expected));
    }
  }
}

TEST_CASE("a stage's own seed rerolls from there, and leaves the earlier stages alone") {
  const auto generator = worldGenerator("continents", {"size=tiny"});
  const auto plain = generator->run(Seed(5), {});
  for (int stage = 1; stage < 7; ++stage) {
    const auto other =
        worldGenerator("continents", {"size=tiny", std::string(world::kStageNames[stage]) + ".seed=9"});
    const auto rerolled = other->run(Seed(5), {});
    CAPTURE(stage);
    CHECK((toText(rerolled->stageData(stage - 1)) == toText(plain->stageData(stage - 1))));
    CHECK((toText(rerolled->stageData(stage)) != toText(plain->stageData(stage))));
  }
}

TEST_CASE("a symmetric world is exact in every layer") {
  const std::vector<std::vector<std::string>> cases{{"mirror", "size=tiny"},
                                                    {"mirror", "size=61x39", "wrap=none"},
                                                    {"mirror", "size=standard"},
                                                    {"rotate2", "size=tiny", "wrap=xy"},
                                                    {"rotate2", "size=61x39", "wrap=none"},
                                                    {"rotate3", "size=60x57", "players=6"},
                                                    {"rotate6", "size=61x61", "players=6"}};
  for (std::vector<std::string> settings : cases) {
    const std::string symmetry = settings.front();
    settings.front() = "symmetry=" + symmetry;
    for (const std::string preset : {"continents", "pangaea"}) {
      const auto generator = worldGenerator(preset, settings);
      for (int seed = 1; seed <= 2; ++seed) {
        const Sample world(generator->generate(Seed(seed)));
        CAPTURE(preset, settings, seed);
        CHECK(world.map.report.ok);
        for (const Layer& layer : world.map.layers) {
          const std::vector<std::int32_t>& values = layer.values.raw();
          // Names are not symmetric, and an ocean is divided among them anywhere.
          if (layer.name.starts_with("place_")) continue;
          const bool relabelled = layer.name == "landmass" || layer.name == "zone";
          std::map<int, int> labels;
          const double faults = world.countOf([&](int tile) {
            const auto [image, direction] = turned(world, symmetry, tile, std::max(0, values[tile] % 6));
            if (image < 0) return world.land[tile] != 0;
            if (relabelled) return labels.emplace(values[tile], values[image]).first->second != values[image];
            return values[image] != (layer.name == "river" && values[tile] >= 0 ? direction : values[tile]);
          });
          CAPTURE(layer.name);
          CHECK(faults == 0);
        }
        for (const Start& start : world.map.starts)
          CHECK(world.startsIn({turned(world, symmetry, world.tileOf(start), 0).first}) == 1);
      }
    }
  }
}

TEST_CASE("shapes that cannot be made are refused with the cause") {
  CHECK_THROWS_WITH(worldGenerator("continents", {"size=40x41", "wrap=xy"}), Mentions("odd number of rows"));
  CHECK_THROWS_WITH(worldGenerator("continents", {"symmetry=rotate3", "players=8"}),
                    Mentions("nearest count that can is 9"));
  CHECK_THROWS_WITH(worldGenerator("continents", {"symmetry=rotate6", "players=6", "wrap=x"}),
                    Mentions("cannot wrap"));
  CHECK_THROWS_WITH(worldGenerator("continents", {"size=standart"}), Mentions("did you mean \"standard\""));
  CHECK_THROWS_WITH(worldGenerator("continents", {"tiles.resources.wheat.terrains=plain"}),
                    Mentions("did you mean \"plains\""));
  CHECK_THROWS_WITH(worldGenerator("continents", {"tiles.terrains.ocean=null"}), Mentions("\"ocean\""));
}

}  // namespace mapgen::test
