#include "io/small_png.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/random.hpp"
#include "mapgen/io/png.hpp"
#include "support/catch.hpp"

namespace mapgen {
namespace {

int worstChange(const Image& image, const Image& back) {
  int worst = 0;
  for (std::size_t index = 0; index < image.pixels.size(); ++index) {
    const Colour one = image.pixels[index];
    const Colour other = back.pixels.at(index);
    worst = std::max({worst, std::abs(one.red - other.red), std::abs(one.green - other.green),
                      std::abs(one.blue - other.blue)});
  }
  return worst;
}

TEST_CASE("A rounded PNG is small, and changes no channel by more than 2, even beside black and white") {
  Image image(203, 150);
  Random random(Stream(1));
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const Colour sea = blend(rgb(0x103060), rgb(0x80c0e0), x / 200.0);
      const Colour speck = rgb(static_cast<std::uint32_t>(random.bits()));
      image.at(x, y) = y < 4 ? rgb(random.chance(0.5) ? 0xffffff : 0) : blend(sea, speck, 0.02);
    }
  }
  const std::string file = encodeRoundedPng(image);
  CHECK(worstChange(image, decodeImage(file, "test")) <= 2);
  CHECK(file.size() < encodePng(image).size() * 2 / 3);
}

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
  CHECK(worstChange(image, back) <= 12);
  CHECK(decodeImage(encodePalettePng(Image(1, 1, kCream)), "test").pixels.front() == kCream);
}

}  // namespace
}  // namespace mapgen
