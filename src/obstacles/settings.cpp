#include "obstacles/settings.hpp"

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen::obstacles {
namespace {

void describeFaction(Fields& fields, Faction& faction) {
  fields.require("id");
  fields.text("id", faction.id, "The faction, as biome files name it; \"none\" for zones that have none");
  fields.check(!plainId(faction.id).empty(), "id", "is empty; name the faction");
  fields.choice("alignment", faction.alignment, kAlignmentNames, "The alignment of its zones");
  fields.number("weight", faction.weight, 0, 1000, "How often a zone has it, relative to the others");
  fields.texts("home", faction.home, "Its own terrains, as biome files name them");
  fields.number("home_weight", faction.homeWeight, 0, 1000, "Its weight on those terrains");
}

void describeCover(Fields& fields, Cover& cover) {
  fields.number("peaks", cover.peaks, 0, 1, "Mountains, on mountain tiles");
  fields.number("woods", cover.woods, 0, 1, "Trees, on wooded tiles");
  fields.number("large", cover.large, 0, 1,
                "Lakes and craters on open ground; groves and peaks too where they block");
  fields.number("small", cover.small, 0, 1, "Plants, rocks, structures, animals and others, in the gaps");
  fields.number("water", cover.water, 0, 1, "Small objects on shallow water");
}

}  // namespace

void describe(Fields& fields, Settings& settings) {
  fields.flag("enabled", settings.enabled, "Whether the map has zones and obstacles");
  fields.texts("biomes", settings.biomes,
               "VCMI biome files, or folders of them; \"builtin\" is mapgen's own sets");
  fields.check(!settings.biomes.empty(), "biomes",
               "names no file; give \"builtin\", or set enabled to false");
  fields.texts("objects", settings.objects, "VCMI object files, or folders of them, which give footprints");
  fields.table("terrains", settings.terrains,
               "For each terrain of this preset, the one that biome files know it as; \"none\" for no zones");
  for (const auto& [ours, theirs] : settings.terrains) {
    fields.check(!plainId(theirs).empty(), "terrains",
                 formatted("{} is mapped to an empty id; give a terrain, or \"none\"", inQuotes(ours)));
  }
  fields.choice("level", settings.level, kLevelNames, "The level of the zones");
  fields.texts("underground", settings.underground,
               "Terrains, as biome files name them, whose zones are underground whatever the level");
  fields.list("factions", settings.factions, "The factions that a zone may belong to", describeFaction);
  fields.integer("zone_tiles", settings.zoneTiles, 7, static_cast<int>(limits::kMapTiles),
                 "Areas of more tiles than this are split into zones of about half as many");
  fields.integer("enough_sets", settings.enoughSets, 0, 11,
                 "A zone adds a structure, an animal and an other set until it has this many sets");
  fields.number("other_chance", settings.otherChance, 0, 1,
                "The chance that a zone still short of sets adds an other set");
  fields.group("cover", "The chance that a tile starts an obstacle",
               [&](Fields& inner) { describeCover(inner, settings.cover); });
}

std::string mappedTerrain(const Settings& settings, std::string_view id) {
  const auto* row = findBy(settings.terrains, id, &Table<std::string>::value_type::first);
  return row == nullptr ? std::string() : plainId(row->second);
}

}  // namespace mapgen::obstacles
