#include <algorithm>

#include "core/format.hpp"
#include "world/images/picture.hpp"
#include "world/images/pixels.hpp"

namespace mapgen::world {
namespace {

bool isLight(Colour pixel) { return 299 * pixel.red + 587 * pixel.green + 114 * pixel.blue >= 127500; }

template <class Test>
double shareOfPixels(const Image& image, Test test) {
  return static_cast<double>(std::count_if(image.pixels.begin(), image.pixels.end(), test)) /
         static_cast<double>(image.pixels.size());
}

}  // namespace

void warnOfColour(const Image& image, std::string_view role, UserPicture& picture) {
  constexpr int kLeastChroma = 48;
  constexpr double kMostColoured = 0.05;
  const double coloured = shareOfPixels(image, [](Colour pixel) {
    const auto [least, most] = std::minmax({pixel.red, pixel.green, pixel.blue});
    return isOpaque(pixel) && most - least >= kLeastChroma;
  });
  if (coloured <= kMostColoured) return;
  picture.warnings.push_back(formatted(
      "the {} is in colour, but only its brightness is read; --sketch reads blue as sea and green as land",
      role));
}

UserPicture readMask(const Grid& grid, const Image& image, LandShade shade) {
  constexpr int kSamples = 5;
  const bool silhouette =
      shareOfPixels(image, isOpaque) < 1 &&
      shareOfPixels(image, [](Colour pixel) { return isOpaque(pixel) && isLight(pixel); }) == 0;
  const bool dark = silhouette || shade == LandShade::dark;
  const auto isLand = [dark](Colour pixel) { return isOpaque(pixel) && isLight(pixel) != dark; };
  const Canvas canvas{grid, image.width, image.height};
  UserPicture picture{{PerTile<Stroke>(grid.tileCount())}};
  for (const TileId tile : grid.tiles()) {
    int votes = 0;
    canvas.sample(grid.centre(tile), kSamples,
                  [&](Vec2 at) { votes += isLand(image.pixels[canvas.pixel(at)]) ? 1 : 0; });
    picture.drawing.strokes[tile].footing = 2 * votes > kSamples * kSamples ? Footing::land : Footing::sea;
  }
  const double land = shareOfPixels(image, isLand);
  picture.notes.push_back(formatted("mask: the {} pixels are land, {:.0f}% of the picture{}",
                                    silhouette ? "opaque"
                                    : dark     ? "dark"
                                               : "light",
                                    100 * land, dark ? "" : " (--land dark takes the dark ones)"));
  const auto isMidGrey = [](Colour pixel) { return pixel.green > 16 && pixel.green < 240; };
  if (!silhouette && (land < 0.1 || land > 0.9) && shareOfPixels(image, isMidGrey) > 0.2) {
    picture.warnings.emplace_back(
        "the mask is mostly grey, and is cut at half brightness; if its greys are heights, use --heightmap "
        "with "
        "--heights LOW..HIGH");
  }
  if (!silhouette) warnOfColour(image, "mask", picture);
  return picture;
}

}  // namespace mapgen::world
