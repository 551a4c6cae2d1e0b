#include <numbers>

#include "core/random.hpp"
#include "mapgen/core/error.hpp"
#include "mapgen/io/png.hpp"
#include "render/canvas/raster_painter.hpp"
#include "render/canvas/svg_painter.hpp"
#include "render/layers/tile_fill.hpp"
#include "render/layout/frame.hpp"
#include "support/catch.hpp"

using namespace mapgen;

namespace {

/// The area, in pixels, that a drawing in white covers on black.
double paintedArea(const Painter::Drawing& drawing) {
  Image image(60, 60, rgb(0x000000));
  RasterPainter painter(image);
  drawing(painter);
  double area = 0;
  for (const Colour pixel : image.pixels) area += pixel.red / 255.0;
  return area;
}

Image randomImage(int width, int height, bool opaque) {
  Random random{Stream(5)};
  Image image(width, height);
  for (Colour& pixel : image.pixels) {
    const std::uint64_t bits = random.bits();
    pixel = rgb(static_cast<std::uint32_t>(bits), opaque ? 255 : static_cast<std::uint8_t>(bits >> 32));
  }
  return image;
}

}  // namespace

TEST_CASE("shapes cover their geometric area") {
  Random random{Stream(1)};
  const auto point = [&] { return Vec2{random.uniform(10, 50), random.uniform(10, 50)}; };
  for (int round = 0; round < 40; ++round) {
    const Vec2 a = point();
    const Vec2 b = point();
    const Vec2 c = point();
    const double size = random.uniform(2, 8);
    CHECK(paintedArea([&](Painter& painter) { painter.polygon({a, b, c}, kWhite); }) ==
          Approx(std::abs(cross(b - a, c - a)) / 2).margin(0.5));
    CHECK(paintedArea([&](Painter& painter) { painter.circle(a, size, kWhite); }) ==
          Approx(std::numbers::pi * size * size).margin(1));
    CHECK(paintedArea([&](Painter& painter) { painter.line(a, b, {kWhite, size}); }) ==
          Approx(length(b - a) * size + std::numbers::pi * size * size / 4).epsilon(0.05));
    CHECK(paintedArea([&](Painter& painter) { painter.rectangle({a.x, a.y, size, 3.3}, kWhite); }) ==
          Approx(size * 3.3).margin(0.2));
  }
}

TEST_CASE("drawing is cut at the picture's edge and at the clip") {
  CHECK(paintedArea([](Painter& painter) { painter.polygon({{-40, -40}, {70, -40}, {-40, 70}}, kWhite); }) ==
        Approx(450).margin(0.5));
  CHECK(paintedArea([](Painter& painter) {
          painter.clip(Rect{10, 20, 30, 5});
          painter.circle({30, 30}, 500, kWhite);
        }) == 150);
  CHECK(paintedArea([](Painter& painter) {
          const double nothing = std::numeric_limits<double>::quiet_NaN();
          painter.polygon({{nothing, 0}, {9, 9}, {0, 9}}, kWhite);
          painter.line({1e300, 0}, {5, 5}, {kWhite, 2});
          painter.text({nothing, 5}, "x", {12, kWhite});
        }) == 0);
}

TEST_CASE("a translucent stroke is painted once at its joins") {
  Image image(30, 30, rgb(0x000000));
  RasterPainter(image).polyline({{5, 15}, {15, 15}, {15, 25}}, {rgb(0xffffff, 128), 6});
  CHECK(image.at(15, 15) == image.at(8, 15));
}

TEST_CASE("filled tiles agree with the grid") {
  for (const Shape shape : {Shape::hex, Shape::square, Shape::iso}) {
    const Grid grid(shape, 7, 5);
    PerTile<Colour> colours(grid.tileCount());
    for (const TileId tile : grid.tiles()) colours[tile] = rgb(tile.index() * 0x050301);
    const PictureFrame frame({}, tileBounds(grid), 300);
    Image image = frame.blank();
    fillTiles(image, frame.view(), grid, colours);
    int wrong = 0;
    for (const TileId tile : grid.tiles()) {
      const TileShape inner = frame.view().shape(grid, tile, 0.85);
      for (const Vec2 corner : Points(inner)) {
        wrong += image.at(static_cast<int>(corner.x), static_cast<int>(corner.y)) != colours[tile] ? 1 : 0;
      }
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("text is cut to fit, at whole characters") {
  const TextStyle style{14};
  CHECK(fitText("Short", style, 200) == "Short");
  const std::string cut = fitText("ééééééééééééééé", style, 45);
  CHECK(cut == "ééé…");
  CHECK(textWidth(cut, style) <= 45);
}

TEST_CASE("text stays text in an SVG") {
  const std::string name = "</text><b>\"Fish\" & 'chips'";
  SvgPainter painter(10, 10);
  painter.clip(Rect{0, 0, 5, 5});
  painter.stamp(name, {}, 1, [&](Painter& inner) { inner.text({}, name, {}); });
  const std::string document = painter.document(name);
  CHECK_THAT(document, !Mentions("<b>"));
  CHECK_THAT(document, Mentions("&lt;/text&gt;&lt;b&gt;"));
}

TEST_CASE("PNG files give back their pixels") {
  constexpr int kColourType = 25;
  for (const bool opaque : {true, false}) {
    const Image image = randomImage(37, 11, opaque);
    const std::string file = encodePng(image);
    CHECK(file[kColourType] == (opaque ? 2 : 6));
    CHECK(decodeImage(file, "a.png").pixels == image.pixels);
  }
  const std::vector<std::uint16_t> heights{0, 0x1234, 0xffff, 0x8000, 0x00ff, 0xab00};
  const Image grey = decodeImage(encodeGreyPng16(3, 2, heights), "b.png");
  for (std::size_t index = 0; index < heights.size(); ++index)
    CHECK(grey.pixels[index].green == heights[index] >> 8);
}

TEST_CASE("damaged and oversized pictures are refused by name") {
  const std::string file = encodePng(randomImage(20, 20, true));
  CHECK_THROWS_WITH(decodeImage("", "mask.png"), Mentions("mask.png"));
  CHECK_THROWS_WITH(decodeImage(file.substr(0, file.size() / 2), "mask.png"), Mentions("cut short"));
  CHECK_THROWS_WITH(decodeImage(encodePng(Image(20000, 1)), "mask.png"), Mentions("20000x1"));
  CHECK_THROWS_AS(PictureFrame({}, {0, 0, 1, 1000}, 1600), InputError);
}
