#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "core/format.hpp"
#include "render/canvas/icon_pen.hpp"
#include "render/canvas/palette.hpp"
#include "render/canvas/raster_painter.hpp"
#include "support/catch.hpp"

namespace mapgen {
namespace {

constexpr Colour kIconMain = rgb(0x2060c0);

IconSet iconsFrom(const std::string& icons) {
  return IconSet(parseJson("{\"icons\":\n" + icons + "}", "mine.json"));
}

/// One pixel for each unit, with the icon's centre at (100, 100).
Image pictureOf(const Icon& icon, IconStyle style = {}) {
  Image image(200, 200, kWhite);
  RasterPainter painter(image);
  style.main = kIconMain;
  drawIcon(painter, icon, {100, 100}, 100, style);
  return image;
}

Image pictureOf(const std::string& shapes, const IconStyle& style = {}) {
  const IconSet icons = iconsFrom(R"({"dot": [{"circle": [20, 0, 5]}], "it": )" + shapes + "}");
  return pictureOf(icons.at(IconFamily::land, "it"), style);
}

TEST_CASE("an icon's shapes land where its numbers say, in its colours") {
  const Image shapes =
      pictureOf(R"([{"rect": [-40, -40, 20, 10]}, {"circle": [30, 30, 8], "fill": "#ff0000", "edge": 4},
      {"line": [-40,20, -10,20], "stroke": "main darker 50%", "width": 6}, {"ellipse": [20, -30, 20, 4], "fill": "#000000", "opacity": 0.5}])");
  CHECK(shapes.at(61, 61) == kIconMain);
  CHECK(shapes.at(61, 71) == kWhite);
  CHECK(shapes.at(130, 130) == rgb(0xff0000));
  CHECK(shapes.at(140, 130) == rgb(0x660000));
  CHECK(shapes.at(75, 121) == rgb(0x103060));
  CHECK(shapes.at(135, 70) == rgb(0x808080));

  CHECK(pictureOf(R"([{"use": "dot", "rotate": 90}])").at(100, 120) == kIconMain);
  CHECK(pictureOf(R"([{"use": "dot", "mirror": true, "scale": 2, "at": [0, 10]}])").at(60, 110) == kIconMain);
  CHECK(pictureOf(R"([{"use": "dot", "main": ["#000000", "#00ff00"]}])", {.variant = 3}).at(120, 100) ==
        rgb(0x00ff00));
  const std::string either = R"([{"variants": [{"use": "dot"}, {"use": "dot", "mirror": true}]}])";
  CHECK(pictureOf(either, {.variant = 1}).at(120, 100) == kWhite);
  CHECK(pictureOf(either, {.variant = 2}).at(120, 100) == kIconMain);

  const Image night =
      pictureOf(R"([{"use": "dot"}, {"circle": [0, 0, 5], "night": "lamp"}])", {.lamp = rgb(0xffee00)});
  CHECK(night.at(100, 100) == rgb(0xffee00));
  CHECK(night.at(120, 100) == kWhite);
}

TEST_CASE("every built-in icon can be read, and stays within its stated reach") {
  const IconSet icons;
  int drawn = 0;
  for (std::size_t index = 0; index < kIconFamilyNames.size(); ++index) {
    const auto family = static_cast<IconFamily>(index);
    for (const std::string& symbol : icons.symbols(family)) {
      const Icon& icon = icons.at(family, symbol);
      Image image(64, 64, kWhite);
      RasterPainter painter(image);
      drawIcon(painter, icon, {32, 32}, 16, {.main = kIconMain, .variant = 1, .stream = Stream(drawn++)});
      int reach = 0;
      for (int pixel = 0; pixel < 64 * 64; ++pixel) {
        if (image.pixels[pixel] != kWhite)
          reach = std::max({reach, std::abs(pixel % 64 - 32), std::abs(pixel / 64 - 32)});
      }
      CAPTURE(index, symbol);
      CHECK(reach <= 16 * reachOf(icon) + 2);
    }
  }
  CHECK(drawn > 140);
}

TEST_CASE("a preset's icons come before the built-in ones, and a row's own before its symbol's") {
  const IconSet builtIn;
  const IconSet own = iconsFrom(R"({"gem": [], "gem/jade": [], "sites/ruin": [], "gone": null})");
  CHECK(own.find(IconFamily::resources, "gem", "ruby") != builtIn.find(IconFamily::resources, "gem"));
  CHECK(own.find(IconFamily::resources, "gem", "jade") != own.find(IconFamily::resources, "gem"));
  CHECK(own.find(IconFamily::sites, "ruin") != builtIn.find(IconFamily::sites, "ruin"));
  CHECK(own.find(IconFamily::scenery, "ruin") == builtIn.find(IconFamily::scenery, "ruin"));
  CHECK(own.find(IconFamily::land, "board/crown") == &builtIn.at(IconFamily::board, "crown"));
  CHECK(own.find(IconFamily::land, "gone") == nullptr);
}

TEST_CASE("a mistake in an icon is refused with its place and cause") {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {R"([{"circle": [0, 0]}])", "icons.a[0].circle: expected [x, y, radius]"},
      {R"([{"rect": [0, 0, -4, 4]}])", "sizes above 0"},
      {R"([{"polygon": [0,0, 1,1, 2]}])", "but found 5 numbers"},
      {R"([{"circle": [0, 0, 5], "rect": [0, 0, 1, 1]}])", "exactly one of polygon"},
      {R"([{"circle": [0, 0, 5], "fil": "main"}])", "did you mean \"fill\""},
      {R"([{"circle": [0, 0, 5], "fill": "red"}])", "\"red\" is not a colour"},
      {R"([{"circle": [0, 0, 5], "fill": "main darker 130%"}])", "is not a colour"},
      {R"([{"circle": [0, 0, 5], "width": 3}])", "a \"stroke\" too"},
      {R"([{"circle": [0, 0, 50], "scale": 9}])", "reaches 450 units"},
      {R"([{"variants": []}])", "at least one variant"},
      {R"([{"use": "castle"}])", "there is no icon \"castle\""},
      {R"([{"use": "b"}], "b": [{"use": "a"}])", "a uses b uses a"}};
  for (const auto& [shapes, cause] : mistakes) {
    CHECK_THROWS_WITH(iconsFrom("{\"a\": " + shapes + "}"), Mentions("mine.json:2") && Mentions(cause));
  }
  std::string doubling = R"({"i0": [{"circle": [0, 0, 1]}])";
  for (int level = 1; level < 40; ++level)
    doubling +=
        formatted(R"(, "i{0}": [{{"use": "i{1}"}}, {{"use": "i{1}"}}, {{"use": "i{1}"}}])", level, level - 1);
  CHECK_THROWS_WITH(iconsFrom(doubling + "}"), Mentions("more than 1000 shapes"));
}

}  // namespace
}  // namespace mapgen
