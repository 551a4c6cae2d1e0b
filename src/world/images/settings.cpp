#include "world/images/settings.hpp"

#include <array>
#include <string_view>

#include "mapgen/core/limits.hpp"

namespace mapgen::world {

void describe(Fields& fields, PictureSettings& settings) {
  static constexpr std::array<std::string_view, 2> kShadeNames{"light", "dark"};
  fields.text("mask", settings.mask,
              "A black and white picture of the coastline. It replaces growth and erosion.");
  fields.choice("land", settings.land, kShadeNames, "Which pixels of the mask are land.");
  fields.text("heightmap", settings.heightmap,
              "A grey picture, a GeoTIFF or a .raw file that gives the coast, the relief and the heights.");
  fields.interval("heights", settings.heights, -kMostHeightsMetres, kMostHeightsMetres,
                  "The metres of the heightmap's black and white, with the sea at 0.");
  if (!fields.writing() || !settings.heightmap.empty()) {
    fields.choice("height_encoding", settings.encoding, kHeightEncodingNames,
                  "How the heightmap's values become metres: `heights` scales a grey one, and auto tells "
                  "grey from metres.");
    fields.integer(
        "raw_width", settings.rawWidth, 0, limits::kPictureSide,
        "The values in a row of a .raw or .r16 heightmap. With 0 it is square, or has a scale file.");
  }
  if (!fields.writing() || !settings.keepShape) {
    fields.flag("keep_shape", settings.keepShape,
                "Where you give no size, the map takes the shape of its mask, heightmap or sketch.");
  }
  fields.text("sketch", settings.sketch,
              "A painting of sea, land, mountains and terrains. What is transparent is generated.");
  if (!fields.writing() || !settings.sketch.empty()) {
    fields.number(
        "looseness", settings.looseness, 0, 1,
        "How freely a sketch is followed. At 0 it is traced; above that, bays, peninsulas and islands "
        "appear and ranges bend.");
  }
  fields.check(!settings.sketch.empty() || settings.looseness == 0 ||
                   settings.looseness == PictureSettings().looseness,
               "looseness",
               "this says how to follow a sketch, and there is none; add --sketch FILE, or leave it out");
  const int pictures = (settings.mask.empty() ? 0 : 1) + (settings.heightmap.empty() ? 0 : 1) +
                       (settings.sketch.empty() ? 0 : 1);
  fields.check(pictures <= 1, settings.role(),
               "a mask, a heightmap and a sketch each give the coastline; keep one of them");
  fields.check(settings.land == LandShade::light || !settings.mask.empty(), "land",
               "this says how to read a mask, and there is none; add --mask FILE, or leave it out");
  const auto needsHeightmap = [&](bool given, std::string_view key) {
    fields.check(
        !given || !settings.heightmap.empty(), key,
        "this says how to read a heightmap, and there is none; add --heightmap FILE, or leave it out");
  };
  needsHeightmap(settings.hasOwnHeights(), "heights");
  needsHeightmap(settings.encoding != HeightEncoding::automatic, "height_encoding");
  needsHeightmap(settings.rawWidth != 0, "raw_width");
  fields.check(!settings.hasOwnHeights() || settings.encoding <= HeightEncoding::grey, "heights",
               "this scales a grey heightmap, and height_encoding says that it holds metres; leave one out");
  fields.check(settings.heights.high > 0 && settings.heights.low < settings.heights.high, "heights",
               "white must be higher than black, and above the sea at 0, such as -200..4000");
}

}  // namespace mapgen::world
