#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "world/6_tiles/climate/atmosphere.hpp"
#include "world/6_tiles/climate/year.hpp"
#include "world/sample.hpp"

namespace mapgen::test::weather {
namespace {

namespace model = world::climate;

constexpr int kColumns = 72;
constexpr int kRows = 36;
constexpr int kWestShore = 20;
constexpr int kEastShore = 39;

int cellAt(int column, double degrees) { return static_cast<int>((90 - degrees) / 5) * kColumns + column; }

/// One flat continent from 70°S to 70°N, or whatever `heightKm(column, row)` gives; below 0 is sea.
template <class Height>
model::Planet planetWith(Height heightKm) {
  model::Planet planet{{kColumns, kRows, true, 1.2, std::vector<double>(kRows, 1.2)}};
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kColumns; ++column) {
      const float height = heightKm(column, row);
      planet.land.push_back(height >= 0 ? 1 : 0);
      planet.heightKm.push_back(std::max(0.0F, height));
      planet.latitude.push_back(87.5F - 5 * static_cast<float>(row));
      planet.north.push_back({0, -1});
      planet.spin.push_back(1);
    }
  }
  return planet;
}

float slab(int column, int row) {
  return column >= kWestShore && column <= kEastShore && row >= 4 && row < 32 ? 0 : -1;
}

double yearlyRain(const model::Seasons& seasons, int cell) {
  return (seasons.july.rain[cell] + 2 * seasons.equinox.rain[cell] + seasons.january.rain[cell]) / 4;
}

double swing(const model::Seasons& seasons, int cell) {
  return seasons.july.temperature[cell] - seasons.january.temperature[cell];
}

Sample worldWith(std::vector<std::string> settings, int seed = 1, const std::string& preset = "continents") {
  settings.insert(settings.begin(), {"size=tiny", "players=0"});
  return Sample(worldGenerator(preset, settings)->generate(Seed(seed)));
}

double meanOf(const Sample& world, std::string_view layer, const Sample::Test& test) {
  double sum = 0;
  for (const int tile : world.where(test)) sum += world[layer][tile];
  return sum / world.countOf(test);
}

Sample::Test inRow(const Sample& world, int row) {
  return [&world, row](int tile) { return tile / world.width == row && world.land[tile] == 0; };
}

/// Whether a way through open tiles goes round the world.
bool circles(const Sample& world, const Sample::Test& open) {
  for (const std::vector<int>& sea : world.groups(open)) {
    std::vector<int> eastings(world.count, -1);
    eastings[sea.front()] = 1000 * world.width;
    for (const int tile : sea) {
      for (const int next : world.around(tile)) {
        if (!open(next)) continue;
        const int step = (next % world.width - tile % world.width + world.width + 1) % world.width - 1;
        if (eastings[next] < 0) eastings[next] = eastings[tile] + step;
        if (eastings[next] != eastings[tile] + step) return true;
      }
    }
  }
  return false;
}

}  // namespace

TEST_CASE("years like those of well-known places get their Köppen codes") {
  // Midsummer and midwinter in °C, and the millimetres of a month at each solstice and the equinox between.
  const auto code = [](double summer, double winter, double summerMm, double equinoxMm, double winterMm) {
    return model::classify({summer, winter, 12 * summerMm, 12 * equinoxMm, 12 * winterMm});
  };
  CHECK(code(28, 26, 160, 180, 250) == "Af");
  CHECK(code(29, 25, 550, 200, 10) == "Am");
  CHECK(code(29, 25, 300, 80, 2) == "Aw");
  CHECK(code(29, 14, 0, 2, 5) == "BWh");
  CHECK(code(23, -12, 30, 6, 1) == "BWk");
  CHECK(code(32, 24, 140, 20, 0) == "BSh");
  CHECK(code(23, -1, 50, 30, 12) == "BSk");
  CHECK(code(25, 8, 18, 70, 90) == "Csa");
  CHECK(code(18, 11, 1, 40, 115) == "Csb");
  CHECK(code(29, 16, 400, 170, 30) == "Cwa");
  CHECK(code(27, 6, 120, 100, 110) == "Cfa");
  CHECK(code(19, 5, 45, 48, 55) == "Cfb");
  CHECK(code(11, 0, 50, 70, 80) == "Cfc");
  CHECK(code(23, -18, 150, 30, 4) == "Dwa");
  CHECK(code(19, -7, 85, 55, 50) == "Dfb");
  CHECK(code(16, -22, 55, 25, 15) == "Dfc");
  CHECK(code(16, -45, 35, 12, 7) == "Dfd");
  CHECK(code(5, -26, 25, 8, 4) == "ET");
  CHECK(code(-28, -60, 1, 1, 1) == "EF");
}

TEST_CASE("a plain continent has seasons, monsoons and two unlike coasts") {
  const model::Planet planet = planetWith(slab);
  const model::Seasons seasons = model::simulateSeasons(planet, {});
  const int inland = (kWestShore + kEastShore) / 2;
  CHECK(swing(seasons, cellAt(inland, 52)) > 2 * swing(seasons, cellAt(60, 52)));
  CHECK(swing(seasons, cellAt(inland, -52)) < -20);
  CHECK(std::abs(swing(seasons, cellAt(inland, 2))) < 4);
  // The westerlies keep the west coast mild.
  CHECK(seasons.january.temperature[cellAt(kWestShore, 52)] >
        seasons.january.temperature[cellAt(kEastShore, 52)] + 8);
  // The rain belt follows the sun.
  CHECK(seasons.july.rain[cellAt(inland, 12)] > 2 * seasons.january.rain[cellAt(inland, 12)]);
  CHECK(seasons.january.rain[cellAt(inland, -12)] > 2 * seasons.july.rain[cellAt(inland, -12)]);
  // A desert in the west of the subtropics, a monsoon in the east, and dry summers beyond the desert.
  CHECK(yearlyRain(seasons, cellAt(kEastShore, 27)) > 5 * yearlyRain(seasons, cellAt(kWestShore, 27)));
  CHECK(seasons.july.rain[cellAt(kEastShore, 22)] > 3 * seasons.january.rain[cellAt(kEastShore, 22)]);
  CHECK(seasons.january.rain[cellAt(kWestShore, 37)] > 3 * seasons.july.rain[cellAt(kWestShore, 37)]);

  world::ClimateSettings still;
  still.currents = 0;
  const model::Seasons without = model::simulateSeasons(planet, still);
  const auto current = [&](int cell) {
    return seasons.equinox.temperature[cell] - without.equinox.temperature[cell];
  };
  CHECK(current(cellAt(kWestShore - 1, 22)) < -1);
  CHECK(current(cellAt(kEastShore + 1, 22)) > 1);
  CHECK(current(cellAt(kWestShore - 1, 57)) > 3);
  CHECK(current(cellAt(kEastShore + 1, 57)) < 0);
}

TEST_CASE("the climate knows no longitude and no hemisphere") {
  const auto lopsided = [](int column, int row) {
    return column + row < 45 && column > 8 && row > 3 && row < 25 ? (column == 20 ? 3.0F : 0.3F) : -1.0F;
  };
  constexpr int kRoll = 51;
  const model::Seasons plain = model::simulateSeasons(planetWith(lopsided), {});
  const model::Seasons turned = model::simulateSeasons(
      planetWith([&](int column, int row) { return lopsided((column + kRoll) % kColumns, kRows - 1 - row); }),
      {});
  double celsius = 0;
  double rainShare = 0;
  for (int cell = 0; cell < kColumns * kRows; ++cell) {
    const int same = (kRows - 1 - cell / kColumns) * kColumns + (cell + kRoll) % kColumns;
    celsius =
        std::max<double>(celsius, std::abs(turned.july.temperature[cell] - plain.january.temperature[same]));
    rainShare = std::max(rainShare, std::abs(yearlyRain(turned, cell) / yearlyRain(plain, same) - 1));
  }
  CHECK(celsius < 1);
  CHECK(rainShare < 0.1);
}

TEST_CASE("each setting of the climate does what it says") {
  const model::Planet planet = planetWith(
      [](int column, int row) { return column == 24 && slab(column, row) == 0 ? 2.5F : slab(column, row); });
  const auto with = [&](auto member, const auto& value) {
    world::ClimateSettings settings;
    settings.*member = value;
    return model::simulateSeasons(planet, settings);
  };
  using Settings = world::ClimateSettings;
  const model::Seasons usual = model::simulateSeasons(planet, {});
  const int lee = cellAt(25, 47);
  const int monsoonShore = cellAt(kEastShore, 22);
  const int ocean = cellAt(60, 47);
  const auto shadow = [&](const model::Seasons& seasons) {
    return yearlyRain(seasons, cellAt(23, 47)) / yearlyRain(seasons, lee);
  };
  CHECK(shadow(usual) > 1.25 * shadow(with(&Settings::rainShadow, 0)));
  CHECK(yearlyRain(with(&Settings::monsoon, 0), monsoonShore) < yearlyRain(usual, monsoonShore) - 200);
  CHECK(yearlyRain(with(&Settings::moistureReach, 60), cellAt(30, 27)) >
        1.3 * yearlyRain(usual, cellAt(30, 27)));
  CHECK(swing(with(&Settings::seasons, 0), lee) == 0);
  CHECK(with(&Settings::temperatureByLatitude, std::vector{12.0, 12.0}).equinox.temperature[ocean] ==
        Approx(12).margin(1.5));
  CHECK(yearlyRain(with(&Settings::rainfallByLatitude, std::vector{900.0, 900.0}), ocean) ==
        Approx(900).epsilon(0.2));

  const Sample level = worldWith({"tiles.climate.lapse_rate=0"});
  const Sample steep = worldWith({"tiles.climate.lapse_rate=8"});
  const Sample::Test peak = level.is("relief", "mountain");
  CHECK(meanOf(level, "temperature", peak) - meanOf(steep, "temperature", peak) ==
        Approx(0.08 * meanOf(level, "elevation", peak)).epsilon(0.15));
}

TEST_CASE("all land and no water has a class that fits its temperature and rain, on every grid") {
  const std::string grid = GENERATE("hex", "hex-flat", "square");
  const std::string shape = GENERATE("wrap=x", "wrap=none", "wrap=xy", "symmetry=mirror", "symmetry=rotate2");
  CAPTURE(grid, shape);
  const Sample world = worldWith({"grid=" + grid, shape});
  const Layer& climate = world.map.layer("climate");
  std::set<char> groups;
  CHECK(world.countOf([&](int tile) {
    if (world["climate"][tile] < 0 || world.land[tile] == 0)
      return (world["climate"][tile] < 0) != (world.land[tile] == 0);
    const char group = climate.legend[world["climate"][tile]].id[0];
    groups.insert(group);
    const int tenths = world["temperature"][tile];
    const int aboveLimit = world["rainfall"][tile] - 2 * tenths;
    return group == 'E'   ? tenths > 100
           : group == 'B' ? aboveLimit > 282
                          : aboveLimit < -2 || (group == 'A' && tenths < 180);
  }) == 0);
  CHECK(groups.size() == 5);
  // One tiny world may have hardly any land in the dry belts.
  const Sample other = worldWith({"grid=" + grid, shape}, 2);
  CHECK(world.countOf(world.is("terrain", "desert")) + other.countOf(other.is("terrain", "desert")) >
        0.03 * (world.countOf(world.isLand()) + other.countOf(other.isLand())));
}

TEST_CASE("snow never touches desert") {
  // A steep lapse rate and little rain put snowy peaks among the deserts.
  const auto generator =
      worldGenerator("pangaea", {"size=tiny", "tiles.climate.lapse_rate=10", "tiles.climate.rainfall=0.6"});
  double near = 0;
  for (int seed = 1; seed <= 12; ++seed) {
    const Sample world(generator->generate(Seed(seed)));
    const Sample::Test besideDesert = [&, desert = world.is("terrain", "desert")](int tile) {
      return world.touches(tile, desert);
    };
    for (const int tile : world.where(world.is("terrain", "snow"))) {
      CHECK_FALSE(besideDesert(tile));
      near += world.touches(tile, besideDesert) ? 1 : 0;
    }
  }
  CHECK(near > 10);
}

TEST_CASE("ice differs from pole to pole and seed to seed, and never closes the way round the world") {
  const std::string grid = GENERATE("hex", "square");
  std::set<int> caps;
  int lanes = 0;
  for (int seed = 1; seed <= 8; ++seed) {
    const Sample world = worldWith({"grid=" + grid, "tiles.climate.temperature=-20"}, seed, "pangaea");
    const Sample::Test ice = world.is("feature", "ice");
    const Sample::Test lake = world.is("terrain", "lake");
    const Sample::Test sea = [&](int tile) { return world.land[tile] == 0 && !lake(tile); };
    CHECK(circles(world, [&](int tile) { return sea(tile) && !ice(tile); }) == circles(world, sea));
    lanes += world.countOf(
                 [&](int tile) { return sea(tile) && !ice(tile) && world["temperature"][tile] < -215; }) > 0
                 ? 1
                 : 0;
    for (const bool north : {true, false})
      caps.insert(static_cast<int>(
          world.countOf([&](int tile) { return ice(tile) && (2 * tile < world.count) == north; })));
  }
  CHECK(lanes > 0);
  CHECK(caps.size() >= 12);
}

TEST_CASE("a region has a cool end, a hot end and no poles") {
  const auto gradient = [](const Sample& world) {
    CHECK(world.countOf(world.is("feature", "ice")) == 0);
    return (meanOf(world, "temperature", inRow(world, world.height - 1)) -
            meanOf(world, "temperature", inRow(world, 0))) /
           10;
  };
  CHECK(gradient(worldWith({"latitudes=[30,45]"})) == Approx(11).margin(4));
  CHECK(gradient(worldWith({"latitudes=[-45,-30]"})) == Approx(-11).margin(4));
  CHECK(gradient(worldWith({"latitudes=[30,45]", "wrap=xy"})) == Approx(0).margin(2));
  CHECK(gradient(worldWith({"size=24x16"})) > 15);
  const Sample globe = worldWith({"size=24x16", "latitudes=[-90,90]"});
  CHECK(meanOf(globe, "temperature", inRow(globe, 15)) < -100);
  for (const std::string setting : {"latitudes=[45,30]", "latitudes=30", "latitudes=[0,91]"})
    CHECK_THROWS_WITH(worldWith({setting}), Mentions("latitudes"));
}

}  // namespace mapgen::test::weather
