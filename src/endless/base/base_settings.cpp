#include "endless/base/base_settings.hpp"

#include <algorithm>

#include "core/noise.hpp"

namespace mapgen::endless {

void describe(Fields& fields, FieldSettings& settings) {
  fields.number("wavelength", settings.wavelength, 2, 100000, "The size of its largest features, in tiles.");
  fields.integer("octaves", settings.octaves, 1, Noise::kMaxOctaves,
                 "Levels of detail, each twice as fine as the last.");
  fields.number("roughness", settings.roughness, 0, 1, "The strength of each level, relative to the last.");
  fields.number("bias", settings.bias, -1, 1, "Added everywhere. The property runs from -1 to 1.");
}

void describe(Fields& fields, RiverSettings& settings) {
  fields.number("chance", settings.chance, 0, 1, "The share of squares in which a river may rise.");
  fields.integer("spacing", settings.spacing, 32, 1024, "The side of those squares, in tiles.");
  fields.interval("source", settings.source, -1, 1, "The heights at which rivers rise.");
  fields.number("mouth", settings.mouth, -1, -0.05, "A river ends where the sea is this deep.");
  fields.integer("shortest", settings.shortest, 16, 400,
                 "Rivers of fewer tiles than about this are left out.");
  fields.integer("reach", settings.reach, 16, 400,
                 "How far a spring may lie from its sea, in tiles along each axis.");
  fields.interval("width", settings.width, 1, 6, "At the source, and far downstream, in tiles.");
}

void describe(Fields& fields, TownKind& kind) {
  fields.text("id", kind.id, "Its name, which its sites give as their kind.");
  fields.require("id");
  fields.number("weight", kind.weight, 0.001, 1000, "How often it is chosen.");
  fields.interval("size", kind.size, 0, 1, "From 0 for the smallest radius of a town to 1 for the largest.");
  fields.choice("plan", kind.plan, kTownPlanNames, "How its streets run.");
  fields.number("density", kind.density, 0.5, 1, "The settlement at its landmark, beside its centre.");
  fields.flag("walled", kind.walled, "It has a wall with gates, where there is dry and level room for one.");
}

void describe(Fields& fields, WaySettings& settings) {
  fields.integer("spacing", settings.spacing, 16, 96,
                 "The side of the squares that are joined one to the next, in tiles.");
  fields.list("closed", settings.closed,
              "Where the ground blocks. All other ground is open and joined. With no rows, none is joined.",
              describeRanges);
}

void describe(Fields& fields, SiteSettings& site) {
  constexpr std::array<std::string_view, 5> kPlaceNames{"town", "road", "wild", "spawn", "stamp"};
  fields.text("id", site.id, "The type of its sites, with which their ids begin.");
  fields.require("id");
  fields.text("name", site.name, "Its name in pictures; by default from the id.");
  fields.colour("colour", site.colour, "Its colour in pictures.");
  fields.text("symbol", site.symbol, "Which of the renderer's drawings marks it; none if left out.");
  fields.choice(
      "place", site.place, kPlaceNames,
      "In each town's centre, along the roads, in the wild, once near 0,0, or where a road leaves a stamp.");
  if (site.place == SitePlace::road)
    fields.integer("interval", site.interval, 6, 1000,
                   "Each road is cut into equal legs of about this many tiles.");
  if (site.place != SitePlace::wild) return;
  fields.number("chance", site.chance, 0, 1, "The share of the towns' squares in which a place is sought.");
  fields.interval("distance", site.distance, 3, 90,
                  "At least this many tiles from any road, and at most that many from a site on one.");
  fields.group("where", "The land on which it may stand.", [&](Fields& where) {
    where.interval("height", site.habitat.ranges[condition::kHeight], -1, 1, "The heights.");
    where.interval("moisture", site.habitat.ranges[condition::kMoisture], -1, 1, "The moisture.");
  });
}

void describeSites(Fields& fields, std::vector<SiteSettings>& sites) {
  fields.list("sites", sites, "The places that a game can use, which the road graph joins.",
              [](Fields& row, SiteSettings& site) { describe(row, site); },
              {{.place = SitePlace::road}, {.place = SitePlace::wild}});
  const auto rowsIn = [&](SitePlace place) { return std::ranges::count(sites, place, &SiteSettings::place); };
  fields.check(sites.empty() || rowsIn(SitePlace::town) == 1, "sites",
               R"(roads run between towns, so give exactly one row with "place": "town")");
  fields.check(rowsIn(SitePlace::spawn) <= 1, "sites", R"(give at most one row with "place": "spawn")");
  fields.check(rowsIn(SitePlace::stamp) <= 1, "sites", R"(give at most one row with "place": "stamp")");
}

void describe(Fields& fields, TownSettings& settings) {
  fields.integer("spacing", settings.spacing, 24, 240, "The side of the squares that hold one town each.");
  fields.number("chance", settings.chance, 0, 1, "The share of squares with a site that get a town.");
  fields.interval("radius", settings.radius, 2, 60,
                  "From the smallest village to the largest town, in tiles.");
  fields.interval("height", settings.height, -1, 1, "The heights at which towns and their streets lie.");
  fields.list("kinds", settings.kinds, "The sizes and plans of towns. With no rows, all grow as lanes.");
  fields.check(settings.radius.high * 2 <= settings.spacing, "radius",
               "a town may reach at most half the spacing; lower the radius or raise the spacing");
}

void describe(Fields& fields, RoadSettings& settings) {
  fields.number("chance", settings.chance, 0, 1, "The share of neighbouring towns that a road joins.");
  fields.interval("height", settings.height, -1, 1, "The heights that a road can cross.");
  fields.number("streets", settings.streets, 0, 1, "How much of a town its streets reach.");
  fields.flag("diagonals", settings.diagonals,
              "Also join the towns of squares that touch at a corner, where neither square between has one.");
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
  fields.section("rivers", settings.rivers, "The courses from the hills to the sea.");
  fields.section("ways", settings.ways, "Tunnels that join all open ground.");
}

}  // namespace mapgen::endless
