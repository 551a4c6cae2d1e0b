#include <array>
#include <cmath>
#include <map>
#include <set>

#include "mapgen/io/png.hpp"
#include "sample.hpp"
#include "support/catch.hpp"
#include "support/paths.hpp"

namespace mapgen::test {
namespace {

const std::vector<Sample>& standardWorlds() {
  static const std::vector<Sample> worlds = [] {
    const auto generator = worldGenerator("continents");
    std::vector<Sample> made;
    made.reserve(50);
    for (int seed = 1; seed <= 50; ++seed) made.emplace_back(generator->generate(Seed(seed)));
    return made;
  }();
  return worlds;
}

double degreesAt(const Sample& world, int tile) {
  const int row = tile / world.width;
  return std::abs(90 - 180 * (row + 0.5) / world.height);
}

double boxSlope(const Sample& world, const std::vector<int>& tiles) {
  std::array<double, 3> logs{};
  for (int power = 1; power <= 3; ++power) {
    std::set<std::pair<int, int>> boxes;
    for (const int tile : tiles) boxes.emplace(tile % world.width >> power, tile / world.width >> power);
    logs[power - 1] = std::log2(static_cast<double>(boxes.size()));
  }
  return (logs[0] - logs[2]) / 2;
}

double meanOver(const Sample& world, std::string_view layer, const Sample::Test& test) {
  const std::vector<std::int32_t>& values = world[layer];
  double sum = 0;
  for (const int tile : world.where(test)) sum += values[tile];
  return sum / world.countOf(test);
}

/// Two bars of land, drawn as `land` on `sea`.
std::string maskFile(const ScratchFolder& folder, Colour land, Colour sea, int scale) {
  Image image(40 * scale, 20 * scale, sea);
  for (int y = 3 * scale; y < 17 * scale; ++y) {
    for (int x = 4 * scale; x < 34 * scale; ++x)
      image.at(x, y) = x < 18 * scale || x >= 26 * scale ? land : sea;
  }
  return "landmasses.mask=" +
         folder.write("mask " + std::to_string(scale) + ".png", encodePng(image)).string();
}

}  // namespace

TEST_CASE("continents measure like Earth, and the report says the same", "[survey]") {
  std::map<std::string, std::vector<double>> all;
  for (const Sample& world : standardWorlds()) {
    const std::vector<int> shore = world.where([&](int tile) {
      return world.land[tile] != 0 && world.touches(tile, [&](int next) { return world.land[next] == 0; });
    });
    const Sample::Test peak = [&relief = world["relief"]](int tile) { return relief[tile] >= 2; };
    double inRanges = 0;
    for (const std::vector<int>& range : world.groups(peak))
      inRanges += range.size() >= 5 ? static_cast<double>(range.size()) : 0;
    const double dry =
        world.countOf([&, &tenths = world["temperature"], &rain = world["rainfall"]](int tile) {
          return world.land[tile] != 0 && tenths[tile] > 0 && rain[tile] < 2 * tenths[tile] + 140;
        });
    const std::map<std::string, double> measured{
        {"dry_share", dry / world.countOf(world.isLand())},
        {"coast_share", static_cast<double>(shore.size()) / world.countOf(world.isLand())},
        {"coast_dimension", boxSlope(world, shore)},
        {"landmasses", world.groups(world.isLand()).size()},
        {"range_share", inRanges / world.countOf(peak)}};
    for (const auto& [name, value] : measured) {
      CHECK(world.map.report.metric(name).value_or(-1) == Approx(value).margin(1e-5));
      all[name].push_back(value);
    }
  }
  CHECK(medianOf(all["coast_share"]) == Approx(0.395).margin(0.065));
  CHECK(medianOf(all["coast_dimension"]) == Approx(1.2).margin(0.08));
  CHECK(medianOf(all["landmasses"]) == Approx(24.5).margin(10.5));
  CHECK(medianOf(all["range_share"]) >= 0.65);
  CHECK(medianOf(all["dry_share"]) == Approx(0.25).margin(0.05));
}

TEST_CASE("rivers run down to water, grow as they go, and favour no direction", "[survey]") {
  std::array<double, 6> directions{};
  double total = 0;
  for (const Sample& world : standardWorlds()) {
    const auto& river = world["river"];
    const auto& elevation = world["elevation"];
    const auto& flow = world["flow"];
    CHECK(world.countOf([&](int tile) {
      if (river[tile] < 0) return false;
      ++directions[river[tile]];
      ++total;
      const int next = world.step(tile, river[tile]);
      if (next < 0 || world.land[tile] == 0 || elevation[next] >= elevation[tile]) return true;
      return world.land[next] != 0 && (river[next] < 0 || flow[next] < flow[tile]);
    }) == 0);
  }
  for (const double count : directions) CHECK(count / total == Approx(1.0 / 6).margin(0.03));
}

TEST_CASE("ranges seal off no large area, and no terrain is a lone speck", "[survey]") {
  for (const Sample& world : standardWorlds()) {
    const auto& landmass = world["landmass"];
    const auto& terrain = world["terrain"];
    std::set<int> seen;
    for (const std::vector<int>& area :
         world.groups([&passable = world["passable"]](int tile) { return passable[tile] == 1; })) {
      if (!seen.insert(landmass[area.front()]).second) CHECK(area.size() <= 2);
    }
    CHECK(world.countOf([&](int tile) {
      return world.land[tile] != 0 && world.touches(tile, world.isLand()) &&
             !world.touches(tile, [&](int next) { return terrain[next] == terrain[tile]; });
    }) == 0);
  }
}

TEST_CASE("deserts lie mostly in the subtropics, and ranges cast rain shadows", "[survey]") {
  double deserts = 0;
  double subtropical = 0;
  std::array<double, 2> rain{};
  for (const Sample& world : standardWorlds()) {
    for (const int tile : world.where(world.is("terrain", "desert"))) {
      ++deserts;
      subtropical += degreesAt(world, tile) >= 15 && degreesAt(world, tile) <= 30 ? 1 : 0;
    }
    for (const int tile : world.where(world.is("relief", "mountain"))) {
      const std::array sides{world.step(tile, 3), world.step(tile, 0)};
      const bool ridge = world["passable"][sides[0]] == 1 && world["passable"][sides[1]] == 1;
      if (!ridge || degreesAt(world, tile) < 40 || degreesAt(world, tile) > 60) continue;
      for (int side = 0; side < 2; ++side) rain[side] += world["rainfall"][sides[side]];
    }
  }
  CHECK(subtropical / deserts > 0.5);
  CHECK(rain[0] > 1.2 * rain[1]);
}

TEST_CASE("resources keep their spacing, and distant luxuries stay distant", "[survey]") {
  for (const Sample& world : standardWorlds()) {
    const auto& resource = world["resource"];
    CHECK(world.countOf([&](int tile) {
      return resource[tile] >= 0 &&
             world.touches(tile, [&](int next) { return resource[next] == resource[tile]; });
    }) == 0);
    const std::vector<int> spices = world.where(world.is("resource", "spices"));
    CHECK(spices.size() >= 2);
    CHECK(std::all_of(spices.begin(), spices.end(), world.is("region", "distant_lands")));
  }
}

TEST_CASE("each knob moves its own quantity") {
  const auto with = [](const std::string& setting) {
    return Sample(worldGenerator("continents", {"size=tiny", setting})->generate(Seed(3)));
  };
  const Sample plain = with("players=4");
  const auto metric = [](const Sample& world, std::string_view name) {
    return world.map.report.metric(name).value_or(-1);
  };
  const Sample::Test everywhere = [](int) { return true; };
  CHECK(metric(with("landmasses.sea_level=1"), "land_share") == Approx(0.34 * 0.7).margin(0.03));
  CHECK(metric(with("islands.world_age=1"), "mountain_share") < 0.7 * metric(plain, "mountain_share"));
  CHECK(metric(with("tiles.resource_abundance=2"), "resources") > 1.4 * metric(plain, "resources"));
  CHECK(meanOver(with("tiles.climate.temperature=5"), "temperature", everywhere) ==
        Approx(meanOver(plain, "temperature", everywhere) + 50).margin(1));
  CHECK(meanOver(with("tiles.climate.rainfall=0.5"), "rainfall", everywhere) ==
        Approx(meanOver(plain, "rainfall", everywhere) / 2).margin(1));
}

TEST_CASE("a mask gives the coastline, however it is drawn") {
  const ScratchFolder folder;
  const auto masked = [&](Colour land, Colour sea, int scale) {
    return Sample(
        worldGenerator("continents", {"size=tiny", maskFile(folder, land, sea, scale)})->generate(Seed(1)));
  };
  const Sample world = masked(rgb(0xffffff), rgb(0x000000), 1);
  CHECK(world.map.report.ok);
  CHECK(world.groups(world.isLand()).size() == 2);
  CHECK(world.countOf(world.isLand()) / world.count == Approx(22.0 * 14 / 800).margin(0.02));
  CHECK(masked(rgb(0xe8d890), rgb(0x102080), 9).land == world.land);
  CHECK(masked(rgb(0x000000), rgb(0xffffff, 0), 3).land == world.land);

  const Sample dry = masked(rgb(0xffffff), rgb(0xffffff), 1);
  CHECK(dry.map.report.ok);
  CHECK_FALSE(dry.map.report.warnings.empty());
}

}  // namespace mapgen::test
