#include "io/small_png.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <cstdlib>

#include "core/deflate.hpp"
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

/// Noise, runs and copies of earlier bytes, from near and from beyond the reach of a match.
std::string mixedBytes(Random& random, std::size_t size) {
  const int values = 1 << random.below(9);
  const int longest = 1 << random.below(11);
  std::string bytes;
  while (bytes.size() < size) {
    const std::size_t back = 1 + random.below(1 << random.below(17));
    const bool copied = back <= bytes.size() && random.chance(0.6);
    for (int count = random.below(longest); count >= 0; --count)
      bytes +=
          copied ? bytes[bytes.size() - back] : static_cast<char>(random.below(1 + random.below(values)));
  }
  return bytes.substr(0, size);
}

TEST_CASE("Compressed rows inflate to the same bytes, whatever their size and content") {
  Random random(Stream(2));
  for (int round = 0; round < 600; ++round) {
    std::string rows = mixedBytes(random, round < 300 ? round : random.below(1 << (10 + round % 11)));
    // The sample then misses nearly every symbol.
    if (round % 7 == 0) std::fill_n(rows.begin(), rows.size() * 2 / 3, 'a');
    const std::size_t stride = 1 + random.below(1 << random.below(17));
    for (const Repeats repeats : {Repeats::runs, Repeats::shapes}) {
      const std::string packed = deflatedRows(rows, stride, repeats);
      std::string back(rows.size(), '\0');
      libdeflate_decompressor* const inflater = libdeflate_alloc_decompressor();
      const auto result = libdeflate_zlib_decompress(inflater, packed.data(), packed.size(), back.data(),
                                                     back.size(), nullptr);
      libdeflate_free_decompressor(inflater);
      CAPTURE(round, stride);
      REQUIRE(result == LIBDEFLATE_SUCCESS);
      REQUIRE((back == rows));
    }
  }
}

}  // namespace
}  // namespace mapgen
