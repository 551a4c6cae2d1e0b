#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "io/orientation.hpp"
#include "mapgen/io/png.hpp"
#include "support/catch.hpp"
#include "support/paths.hpp"
#include "world/sample.hpp"

namespace mapgen::test::drawn {
namespace {

constexpr int kWide = 240;
constexpr int kHigh = 152;
constexpr Colour kBlue = rgb(0x1e5ac8);
constexpr Colour kGreen = rgb(0x288c32);

/// Across and down the picture, from 0 to 1.
template <class T>
using Painting = std::function<T(double, double)>;

std::string pngOf(const Painting<Colour>& paint) {
  Image image(kWide, kHigh);
  for (int y = 0; y < kHigh; ++y) {
    for (int x = 0; x < kWide; ++x) image.at(x, y) = paint((x + 0.5) / kWide, (y + 0.5) / kHigh);
  }
  return encodePng(image);
}

/// For heights from -1000 to 5553.5, a tenth of a metre a level.
std::string heightsOf(const Painting<double>& metres) {
  std::vector<std::uint16_t> greys;
  for (int y = 0; y < kHigh; ++y) {
    for (int x = 0; x < kWide; ++x)
      greys.push_back(static_cast<std::uint16_t>(10 * (1000 + metres((x + 0.5) / kWide, (y + 0.5) / kHigh))));
  }
  return encodeGreyPng16(kWide, kHigh, greys);
}

Sample worldFrom(const std::string& role, const std::string& file, std::vector<std::string> settings = {},
                 int seed = 1) {
  const ScratchFolder folder;
  settings.insert(
      settings.begin(),
      {"size=tiny", "players=0", "landmasses." + role + "=" + folder.write("picture.png", file).string()});
  return Sample(worldGenerator("continents", settings)->generate(Seed(seed)));
}

bool inBox(double x, double y, double left, double top, double right, double bottom) {
  return x >= left && x < right && y >= top && y < bottom;
}

/// The share of the tiles in a box that pass a test.
double shareIn(const Sample& world, const std::array<double, 4>& box, const Sample::Test& test) {
  const Sample::Test inside = [&](int tile) {
    const int row = tile / world.width;
    return inBox((tile % world.width + 0.5) / world.width, (row + 0.5) / world.height, box[0], box[1], box[2],
                 box[3]);
  };
  return world.countOf([&](int tile) { return inside(tile) && test(tile); }) / world.countOf(inside);
}

Sample::Test peaksOf(const Sample& world) {
  return [&relief = world["relief"]](int tile) { return relief[tile] >= 2; };
}

std::string notesOf(const Sample& world) { return toText(*world.map.details.find("picture_notes")); }
std::string warningsOf(const Sample& world) { return toText(Json::listOf(world.map.report.warnings)); }

Painting<Colour> island(Colour land, Colour sea) {
  return [=](double x, double y) { return inBox(x, y, 0.1, 0.2, 0.6, 0.8) ? land : sea; };
}

/// An Exif block with the orientation after another tag.
std::string exifBlock(char orientation, bool littleEndian) {
  using namespace std::string_literals;
  return littleEndian ? "II*\0\x08\0\0\0\x02\0\x00\x01\x03\0\x01\0\0\0\x06\0\0\0\x12\x01\x03\0\x01\0\0\0"s +
                            orientation + "\0\0\0"s
                      : "MM\0*\0\0\0\x08\0\x02\x01\x00\0\x03\0\0\0\x01\0\x06\0\0\x01\x12\0\x03\0\0\0\x01\0"s +
                            orientation + "\0\0"s;
}

}  // namespace

TEST_CASE("a mask says which pixels it took, and can take the dark ones") {
  const Colour white = rgb(0xffffff);
  const Colour black = rgb(0x000000);
  const Sample light = worldFrom("mask", pngOf(island(white, black)));
  CHECK_THAT(notesOf(light), Mentions("light pixels are land, 30%"));
  CHECK_THAT(warningsOf(light), !Mentions("colour"));
  CHECK_THAT(notesOf(worldFrom("mask", pngOf(island(black, white)))), Mentions("light pixels are land, 70%"));
  const Sample dark = worldFrom("mask", pngOf(island(black, white)), {"landmasses.land=dark"});
  CHECK(dark["terrain"] == light["terrain"]);
  CHECK_THAT(notesOf(dark), Mentions("dark pixels are land, 30%"));

  CHECK_THAT(warningsOf(worldFrom("mask", pngOf(island(kGreen, rgb(0x87ceeb))))), Mentions("--sketch"));
  CHECK_THROWS_WITH(worldFrom("mask", pngOf(island(kGreen, kBlue)), {"players=4"}), Mentions("--sketch"));
}

TEST_CASE("a picture is turned as its camera's tag says") {
  using namespace std::string_literals;
  // The stored pixels are 1 2 3 over 4 5 6.
  const std::array<std::string, 9> upright{"123456", "123456", "321654", "654321", "456123",
                                           "142536", "415263", "635241", "362514"};
  Image stored(3, 2);
  for (int index = 0; index < 6; ++index) stored.pixels[index] = rgb('1' + index);
  for (char tag = 0; tag <= 8; ++tag) {
    CAPTURE(static_cast<int>(tag));
    const std::string block = exifBlock(tag, tag % 2 == 0);
    const Image image = decodeImage(
        encodePng(stored).insert(33, "\0\0\0"s + static_cast<char>(block.size()) + "eXIf" + block + "crc!"),
        "test");
    std::string digits;
    for (const Colour pixel : image.pixels) digits += static_cast<char>(pixel.blue);
    CHECK(digits == upright[tag]);
    CHECK(image.width == (tag >= 5 ? 2 : 3));
  }
  const std::string block = exifBlock(6, false);
  const std::string jpeg =
      "\xff\xd8\xff\xe0\0\x04ok\xff\xe1\0"s + static_cast<char>(block.size() + 8) + "Exif\0\0"s + block;
  CHECK(orientationOf(jpeg).transposed);
  for (std::size_t length = 0; length + 3 < jpeg.size(); ++length)
    CHECK_FALSE(orientationOf(jpeg.substr(0, length)).transposed);
}

TEST_CASE("a heightmap gives the coast, the heights, the mountains and the way of the rivers") {
  // A plain that falls to the west, a flat plateau, and a lower range of jagged peaks.
  const std::string file = heightsOf([](double x, double y) {
    if (!inBox(x, y, 0.1, 0.15, 0.9, 0.85)) return -800.0;
    if (inBox(x, y, 0.65, 0.3, 0.85, 0.7)) return 4000.0;
    if (inBox(x, y, 0.5, 0.25, 0.55, 0.75)) return 1800 + 900 * std::sin(400 * x) * std::sin(300 * y);
    return 1000 * (x - 0.09) + 1200 * std::abs(y - 0.5);
  });
  const std::string grid = GENERATE("hex", "hex-flat", "square");
  const Sample world = worldFrom("heightmap", file,
                                 {"landmasses.heights=[-1000,5553.5]", "grid=" + grid,
                                  "tiles.climate.rainfall=3", "islands.mountains.share=0.2"});
  const auto& elevation = world["elevation"];
  CHECK(world.countOf(world.isLand()) / world.count == Approx(0.8 * 0.7).margin(0.025));
  CHECK(shareIn(world, {0, 0, 1, 0.1}, [&](int tile) { return elevation[tile] == -800; }) == 1);
  const std::array plateau{0.69, 0.36, 0.81, 0.64};
  CHECK(shareIn(world, plateau, [&](int tile) { return std::abs(elevation[tile] - 4000) < 30; }) == 1);
  CHECK(shareIn(world, plateau, peaksOf(world)) == 0);
  CHECK(shareIn(world, {0.505, 0.27, 0.54, 0.73}, peaksOf(world)) > 0.7);
  const std::array plain{0.15, 0.3, 0.45, 0.7};
  CHECK(shareIn(world, plain, peaksOf(world)) == 0);
  // The plain's largest river leaves by the valley in the middle of the west coast.
  const auto& flow = world["flow"];
  const std::vector<int> west = world.where([&](int tile) { return tile % world.width < 25; });
  const int mouth =
      *std::max_element(west.begin(), west.end(), [&](int a, int b) { return flow[a] < flow[b]; });
  CHECK(mouth % world.width < 9);
  CHECK(std::abs(mouth / world.width - 19) <= 2);
}

TEST_CASE("a heightmap of 8 bits is read too, and flat land gets no mountains") {
  const std::string file = pngOf(island(rgb(0x141414), rgb(0x000000)));
  const Sample world = worldFrom("heightmap", file);
  CHECK(world.countOf(world.isLand()) / world.count == Approx(0.3).margin(0.025));
  CHECK(world.countOf(peaksOf(world)) == 0);
  const int metres = -200 + 4200 * 0x14 / 255;
  CHECK(shareIn(world, {0.15, 0.3, 0.55, 0.7},
                [&](int tile) { return std::abs(world["elevation"][tile] - metres) < 40; }) > 0.95);
  CHECK_THAT(warningsOf(worldFrom("heightmap", file, {"landmasses.heights=[10,900]"})),
             Mentions("above the sea"));
  CHECK_THAT(warningsOf(worldFrom("heightmap", pngOf(island(kGreen, kBlue)))), Mentions("--sketch"));
}

TEST_CASE("a traced sketch keeps what is painted, and leaves the transparent part to the generator") {
  const std::string file = pngOf([](double x, double y) {
    if (x > 0.65) return rgb(0, 0);
    if (inBox(x, y, 0.3, 0.2, 0.325, 0.8)) return rgb(0x8b4513);
    if (inBox(x, y, 0.1, 0.38, 0.26, 0.62)) return rgb(0xecd69c);
    if (inBox(x, y, 0.38, 0.2, 0.54, 0.45)) return rgb(0x3d7a3c);
    if (inBox(x, y, 0.06, 0.15, 0.58, 0.85)) return kGreen;
    return inBox(x, y, 0.055, 0.14, 0.585, 0.86) ? rgb(0x000000) : kBlue;
  });
  std::vector<double> openLand;
  for (int seed = 1; seed <= 4; ++seed) {
    const Sample world =
        worldFrom("sketch", file, {"tiles.water.lake_share=0", "landmasses.looseness=0"}, seed);
    CHECK(shareIn(world, {0.1, 0.22, 0.54, 0.78}, world.isLand()) > 0.97);
    CHECK(shareIn(world, {0.03, 0, 0.62, 0.08}, world.isLand()) == 0);
    const std::array desert{0.13, 0.44, 0.23, 0.56};
    CHECK(shareIn(world, desert, world.is("terrain", "desert")) > 0.9);
    CHECK(shareIn(world, {0.41, 0.26, 0.51, 0.39}, world.is("feature", "forest")) > 0.9);
    CHECK(shareIn(world, {0.27, 0.25, 0.355, 0.75}, peaksOf(world)) > 0.25);
    CHECK(shareIn(world, {0.38, 0.22, 0.54, 0.78}, peaksOf(world)) == 0);
    // The painted coast is a ruled line, which would make each row all land or all sea.
    const double shoreRow = shareIn(world, {0.1, 0.135, 0.54, 0.155}, world.isLand());
    CHECK((shoreRow > 0 && shoreRow < 1));
    openLand.push_back(shareIn(world, {0.7, 0, 0.97, 1}, world.isLand()));
    for (const char* reading :
         {"#1e5ac8 is sea", "#288c32 is land", "#8b4513 is mountains", "#ecd69c is desert",
          "#3d7a3c is forest", "transparent is left to the generator (35.0%)",
          "#000000 is taken for outlines"})
      CHECK_THAT(notesOf(world), Mentions(reading));
  }
  CHECK(medianOf(openLand) > 0.1);
  CHECK(openLand[0] != openLand[1]);
}

TEST_CASE("any plain blue and green make the same sketch, with ranges of its own") {
  const Sample world = worldFrom("sketch", pngOf(island(kGreen, kBlue)));
  CHECK(world.countOf(world.isLand()) / world.count == Approx(0.3).margin(0.03));
  CHECK(world.countOf(peaksOf(world)) > 0.05 * world.countOf(world.isLand()));
  CHECK(worldFrom("sketch", pngOf(island(rgb(0x228b22), rgb(0x87ceeb))))["terrain"] == world["terrain"]);
  CHECK(worldFrom("sketch", pngOf(island(rgb(0x00ff00), rgb(0x000080))))["terrain"] == world["terrain"]);
}

TEST_CASE("settings that contradict a picture are refused") {
  const std::string file = pngOf(island(rgb(0xffffff), rgb(0x000000)));
  CHECK_THROWS_WITH(worldFrom("sketch", file), Mentions("--mask"));
  CHECK_THROWS_WITH(worldFrom("mask", file, {"landmasses.heightmap=other.png"}), Mentions("keep one"));
  CHECK_THROWS_WITH(worldFrom("mask", file, {"landmasses.heights=[0,900]"}), Mentions("--heightmap"));
  CHECK_THROWS_WITH(worldFrom("heightmap", file, {"landmasses.land=dark"}), Mentions("--mask"));
  CHECK_THROWS_WITH(worldFrom("heightmap", file, {"landmasses.heights=[-900,0]"}), Mentions("above the sea"));
  CHECK_THROWS_WITH(worldFrom("heightmap", file, {"symmetry=mirror"}), Mentions("heightmap fixes"));
  CHECK_THROWS_WITH(worldFrom("heightmap", file.substr(0, 90)), Mentions("damaged"));
}

}  // namespace mapgen::test::drawn
