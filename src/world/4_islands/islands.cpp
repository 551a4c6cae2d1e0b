#include "world/4_islands/islands.hpp"

namespace mapgen::world {
namespace {

void describeGroup(Fields& fields, IslandGroup& group) {
  fields.require("id");
  fields.text("id", group.id, "Names the group, for --set and for presets that extend this one.");
  fields.choice("region", group.region, kRegionNames, "The region that these islands belong to.");
  fields.flag("inshore", group.inshore,
              "The islands lie in the shallows of the settled landmasses, as much for each player, and take "
              "their region.");
  fields.number("share", group.share, 0.001, 1000,
                "Its part of the islands' area, relative to the other groups.");
  fields.number("chance", group.chance, 0, 1, "The chance that a map has this group.");
  fields.interval("tiles", group.tiles, 1, 2000,
                  "The size of one island on a standard map; small ones are the commonest.");
  group.patterns.describe(fields, "patterns", kIslandPatternNames,
                          "How the islands lie; each seed draws one.");
  growth::describeRules(fields, "seed_rules", group.seedRules, "How an island chooses its seed.");
}

}  // namespace

void describe(Fields& fields, IslandSettings& settings) {
  fields.seed(settings.seed);
  fields.number("world_age", settings.worldAge, -1, 1,
                "-1 is young, with 50% more mountains and hills; 1 is old, with half as many.");
  fields.list("groups", settings.groups, "The kinds of islands.", describeGroup);
  growth::describeRules(fields, "rules", settings.rules, "How islands choose their next cell.");
  fields.group("erosion", "The sea eats into the coasts.", [&](Fields& erosion) {
    erosion.interval("of_continents", settings.erosion.ofContinents, 0, 0.5,
                     "The share of each continent that it takes.");
    erosion.interval("of_islands", settings.erosion.ofIslands, 0, 0.5,
                     "The share of each island that it takes.");
    growth::describeRules(erosion, "rules", settings.erosion.rules, "How the sea chooses its next cell.");
  });
  fields.group("mountains", "Ranges grow on the land.", [&](Fields& mountains) {
    mountains.number("share", settings.mountains.share, 0, 0.4,
                     "The share of the land that is mountains, volcanoes included.");
    mountains.interval("range_tiles", settings.mountains.rangeTiles, 1, 2000,
                       "The size of one range on a standard map. On a larger one it is a belt of several.");
    mountains.number("spurs", settings.mountains.spurs, 0, 3,
                     "Branches for each 10 tiles of a range's length, on a standard map.");
    mountains.number("plateaus", settings.mountains.plateaus, 0, 1,
                     "The chance that a long range has a plateau behind it.");
    mountains.number(
        "worn", settings.mountains.worn, 0, 3,
        "The extent of old ranges inland, worn down to hills, relative to that of the mountains.");
    growth::describeRules(mountains, "seed_rules", settings.mountains.seedRules,
                          "How a range chooses its seed.");
    growth::describeRules(mountains, "rules", settings.mountains.rules, "How a range chooses its course.");
  });
  fields.group("volcanoes", "Some mountains are volcanoes.", [&](Fields& volcanoes) {
    volcanoes.number(
        "share", settings.volcanoes.share, 0, 0.3,
        "The share of the mountains that are volcanoes on a standard map; less on a larger one.");
    growth::describeRules(volcanoes, "rules", settings.volcanoes.rules, "How volcanoes are chosen.");
  });
}

Islands shapeLand(const Frame& frame, const Points& points, const Plates& plates,
                  const Landmasses& landmasses, const Layout& layout, std::optional<double> islandArea,
                  const IslandSettings& settings, Stream stream) {
  const LandScene scene{frame, points.fine, plates, layout, landmasses.reserved};
  Islands islands{landmasses.land, PerCell<Flag>(points.fine.cellCount()), {}, {}};
  if (islandArea) {
    growIslands(scene, settings, *islandArea, stream.named("islands"), islands.land);
    islands.eroded = erodeCoasts(scene, settings.erosion, stream.named("erosion"), islands.land);
  }
  raiseMountains(scene, settings, stream.named("mountains"), islands);
  return islands;
}

}  // namespace mapgen::world
