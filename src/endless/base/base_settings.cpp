#include "endless/base/base_settings.hpp"

#include "core/noise.hpp"

namespace mapgen::endless {

void describe(Fields& fields, FieldSettings& settings) {
  fields.number("wavelength", settings.wavelength, 2, 100000, "The size of its largest features, in tiles.");
  fields.integer("octaves", settings.octaves, 1, Noise::kMaxOctaves,
                 "Levels of detail, each twice as fine as the last.");
  fields.number("roughness", settings.roughness, 0, 1, "The strength of each level, relative to the last.");
  fields.number("bias", settings.bias, -1, 1, "Added everywhere. The property runs from -1 to 1.");
}

void describe(Fields& fields, TownSettings& settings) {
  fields.integer("spacing", settings.spacing, 24, 240, "The side of the squares that hold one town each.");
  fields.number("chance", settings.chance, 0, 1, "The share of squares with a site that get a town.");
  fields.interval("radius", settings.radius, 2, 60,
                  "From the smallest village to the largest town, in tiles.");
  fields.interval("height", settings.height, -1, 1, "The heights at which towns and their streets lie.");
  fields.check(settings.radius.high * 2 <= settings.spacing, "radius",
               "a town may reach at most half the spacing; lower the radius or raise the spacing");
}

void describe(Fields& fields, RoadSettings& settings) {
  fields.number("chance", settings.chance, 0, 1, "The share of neighbouring towns that a road joins.");
  fields.interval("height", settings.height, -1, 1, "The heights that a road can cross.");
  fields.number("streets", settings.streets, 0, 1, "How much of a town its streets reach.");
}

void describe(Fields& fields, BaseSettings& settings) {
  fields.seed(settings.seed);
  fields.section("height", settings.height, "The lie of the land.");
  fields.section("moisture", settings.moisture, "Wet and dry regions.");
  fields.integer(
      "home", settings.home, 0, 10000,
      "Within this many tiles of 0,0 the land is gentler and nearer a town's height; 0 for nowhere.");
  fields.section("towns", settings.towns, "The places around which settlement rises from 0 to 1.");
  fields.section("roads", settings.roads, "The courses between towns, which road tiles follow.");
}

}  // namespace mapgen::endless
