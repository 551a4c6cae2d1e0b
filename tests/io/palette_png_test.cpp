#include "io/palette_png.hpp"

#include <algorithm>
#include <cstdlib>

#include "mapgen/io/png.hpp"
#include "support/catch.hpp"

namespace mapgen {
namespace {

TEST_CASE("A palette PNG keeps flat colours exactly, and a small symbol and blends closely") {
  constexpr Colour kCream = rgb(0xfbf8ea);
  constexpr int kFlatRows = 200;
  Image image(301, 260, rgb(0xffffff));
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      Colour& pixel = image.pixels[y * image.width + x];
      if (y >= kFlatRows) {
        pixel = blend(blend(rgb(0x102040), rgb(0x20c040), x / 300.0), rgb(0xc08020), (y - kFlatRows) / 60.0);
      } else if (x > 150) {
        pixel = kCream;
      }
    }
  }
  image.pixels.back() = rgb(0xff00ff);
  const Image back = decodeImage(encodePalettePng(image), "test");
  REQUIRE(back.width == image.width);
  REQUIRE(back.height == image.height);
  CHECK(std::equal(image.pixels.begin(), image.pixels.begin() + std::ptrdiff_t{kFlatRows} * image.width,
                   back.pixels.begin()));
  int worst = 0;
  for (std::size_t index = 0; index < image.pixels.size(); ++index) {
    const Colour one = image.pixels[index];
    const Colour other = back.pixels[index];
    worst = std::max({worst, std::abs(one.red - other.red), std::abs(one.green - other.green),
                      std::abs(one.blue - other.blue)});
  }
  CHECK(worst <= 12);
  CHECK(decodeImage(encodePalettePng(Image(1, 1, kCream)), "test").pixels.front() == kCream);
}

}  // namespace
}  // namespace mapgen
