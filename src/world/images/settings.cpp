#include "world/images/settings.hpp"

#include <array>
#include <string_view>

namespace mapgen::world {

void describe(Fields& fields, PictureSettings& settings) {
  static constexpr std::array<std::string_view, 2> kShadeNames{"light", "dark"};
  fields.text("mask", settings.mask,
              "A black and white picture of the coastline. It replaces growth and erosion.");
  fields.choice("land", settings.land, kShadeNames, "Which pixels of the mask are land.");
  fields.text("heightmap", settings.heightmap,
              "A grey picture that gives the coast, the relief and the heights.");
  fields.interval("heights", settings.heights, -100000, 100000,
                  "The metres of the heightmap's black and white, with the sea at 0.");
  fields.text("sketch", settings.sketch,
              "A painting of sea, land, mountains and terrains. What is transparent is generated.");
  const int pictures = (settings.mask.empty() ? 0 : 1) + (settings.heightmap.empty() ? 0 : 1) +
                       (settings.sketch.empty() ? 0 : 1);
  fields.check(pictures <= 1, settings.role(),
               "a mask, a heightmap and a sketch each give the coastline; keep one of them");
  fields.check(settings.land == LandShade::light || !settings.mask.empty(), "land",
               "this says how to read a mask, and there is none; add --mask FILE, or leave it out");
  const Interval usual = PictureSettings().heights;
  fields.check((settings.heights.low == usual.low && settings.heights.high == usual.high) ||
                   !settings.heightmap.empty(),
               "heights",
               "this says how to read a heightmap, and there is none; add --heightmap FILE, or leave it out");
  fields.check(settings.heights.high > 0 && settings.heights.low < settings.heights.high, "heights",
               "white must be higher than black, and above the sea at 0, such as -200..4000");
}

}  // namespace mapgen::world
