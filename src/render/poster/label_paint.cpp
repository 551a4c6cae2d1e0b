#include "render/poster/label_layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

#include "core/math.hpp"

namespace mapgen::poster {
namespace {

// In steps of brightness, from 0 to 255.
constexpr double kDarkWater = 132;
constexpr double kDarkLand = 122;
constexpr double kEvenDeviation = 14;
constexpr double kRuggedDeviation = 48;

double brightnessOf(Colour colour) { return 0.3 * colour.red + 0.6 * colour.green + 0.1 * colour.blue; }

struct Backdrop {
  Colour mean;
  double ruggedness = 0;  ///< from 0 to 1
};

Backdrop backdropOf(const Image& image, const Label& label) {
  constexpr std::array<Vec2, 5> kSamples{{{0, 0}, {-0.3, 0.3}, {0.3, -0.3}, {0.3, 0.3}, {-0.3, -0.3}}};
  const double share =
      1 / static_cast<double>(std::max<std::size_t>(label.letters.size(), 1) * kSamples.size());
  double red = 0;
  double green = 0;
  double blue = 0;
  double sum = 0;
  double squares = 0;
  for (const Letter& letter : label.letters) {
    for (const Vec2 offset : kSamples) {
      const Vec2 at = letter.centre + offset * letter.type.size;
      const Colour under = image.at(std::clamp(floorToInt(at.x), 0, image.width - 1),
                                    std::clamp(floorToInt(at.y), 0, image.height - 1));
      red += under.red * share;
      green += under.green * share;
      blue += under.blue * share;
      sum += brightnessOf(under) * share;
      squares += square(brightnessOf(under)) * share;
    }
  }
  return {{static_cast<std::uint8_t>(red), static_cast<std::uint8_t>(green), static_cast<std::uint8_t>(blue)},
          smoothStep(kEvenDeviation, kRuggedDeviation, std::sqrt(std::max(squares - square(sum), 0.0)))};
}

/// Blends the ground towards one colour, fading out a little beyond the letters.
void evenOut(Image& image, const Label& label, Colour colour, double strength) {
  // In ems from a letter's centre.
  constexpr double kFullWithin = 0.5;
  constexpr double kGoneBeyond = 1.15;
  if (strength < 0.05) return;
  const double size = label.letters.front().type.size;
  PointBounds centres;
  for (const Letter& letter : label.letters) centres.add(letter.centre);
  const auto [low, high] = centres;
  const double reach = kGoneBeyond * size;
  for (int y = std::max(floorToInt(low.y - reach), 0); y < std::min(roundToInt(high.y + reach), image.height);
       ++y) {
    for (int x = std::max(floorToInt(low.x - reach), 0);
         x < std::min(roundToInt(high.x + reach), image.width); ++x) {
      double nearest = std::numeric_limits<double>::max();
      for (const Letter& letter : label.letters)
        nearest = std::min(nearest, square(x + 0.5 - letter.centre.x) + square(y + 0.5 - letter.centre.y));
      if (nearest >= square(reach)) continue;
      image.at(x, y) = blend(image.at(x, y), colour,
                             strength * smoothStep(kGoneBeyond, kFullWithin, std::sqrt(nearest) / size));
    }
  }
}

}  // namespace

void paintLabel(Image& image, const Label& label) {
  constexpr double kEvening = 0.62;
  const Backdrop backdrop = backdropOf(image, label);
  const bool pale = !label.rocky && brightnessOf(backdrop.mean) < (label.afloat ? kDarkWater : kDarkLand);
  const Colour halo = label.afloat ? rgb(pale ? 0x0d2c52 : 0xe4f4fb) : rgb(pale ? 0x14260f : 0xfff9ea);
  const double opacity =
      label.afloat ? mix(45, 170, backdrop.ruggedness) : mix(115, 200, backdrop.ruggedness);
  // Widely spaced letters are large, and would each stand in a blot.
  if (!label.letters.empty() && label.letters.front().type.spacing < 0.26)
    evenOut(image, label, blend(backdrop.mean, halo, pale ? 0.15 : 0.45), kEvening * backdrop.ruggedness);
  RasterPainter painter(image);
  paintLetters(
      painter, label.letters,
      {pale ? label.ink.onDark : label.ink.onLight, withAlpha(halo, static_cast<std::uint8_t>(opacity))});
}

}  // namespace mapgen::poster
