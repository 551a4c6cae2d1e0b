#include "endless/settings.hpp"

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "endless/tilesets/own_format.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen::endless {

void describe(Fields& fields, WindowSettings& window) {
  fields.integer("x", window.x, JsonView::kLowest, JsonView::kHighest, "The column of its west edge.");
  fields.integer("y", window.y, JsonView::kLowest, JsonView::kHighest, "The row of its north edge.");
  fields.integer("width", window.width, 1, limits::kMapSide, "In tiles.");
  fields.integer("height", window.height, 1, limits::kMapSide, "In tiles.");
  fields.check(static_cast<std::int64_t>(window.width) * window.height <= limits::kMapTiles, "width",
               formatted("a window may hold at most {} tiles; write it in parts, which join exactly",
                         limits::kMapTiles));
  const std::string beyond =
      formatted("the window ends beyond the last coordinate, {}; move or shrink it", JsonView::kHighest);
  fields.check(window.area().right() - 1 <= JsonView::kHighest, "x", beyond);
  fields.check(window.area().bottom() - 1 <= JsonView::kHighest, "y", beyond);
}

void describe(Fields& fields, CollapseSettings& settings) {
  fields.seed(settings.seed);
  fields.integer(
      "block", settings.block, 6, 96,
      "The side of the blocks that are solved at once, in tiles. Larger ones allow larger shapes.");
  fields.integer("retries", settings.retries, 0, 1000,
                 "Local retries in a block before it keeps what it had.");
  fields.flag("steered", settings.steered, "Whether the base properties steer the weights of tiles.");
  fields.flag("planned", settings.planned,
              "Whether a tileset from Tiled gets roles and planned regions. If false, and no role is given, "
              "only weights place its tiles.");
  fields.list("steering", settings.steering, "Where tiles belong, on top of what the tileset says.");
  fields.list("rules", settings.rules, "Constraints on neighbours, on top of the tileset's.");
}

void describe(Fields& fields, LiveSettings& settings) {
  fields.integer("budget", settings.budget, 1, 1 << 24,
                 "The tiles that a step collapses, and refines, by default.");
  fields.integer("keep", settings.keep, 1, 16,
                 "Supertiles further than this many from the unit's are unloaded.");
}

void describe(Fields& fields, EndlessSettings& settings) {
  describe(fields, settings.header);
  fields.section("window", settings.window, "The rectangle to write.");
  fields.integer("supertile", settings.supertile, 8, 1024,
                 "The side of the squares that a live world loads, in tiles. It changes no tile.");
  fields.json("tileset", settings.tileset,
              "The tiles and their rules, or the name of a file that holds them.");
  fields.require("tileset");
  fields.text("subset", settings.subset,
              "A subset of a simple-tiled file, one Wang set of a Tiled file, or the layers of a sample.");
  fields.check(settings.subset.empty() || settings.tileset.is<std::string>(), "subset",
               "only a tileset from a file has subsets; give one with --tileset");
  fields.texts("colours", settings.colours,
               "The colours of a Wang set to use; all of them if this is empty.");
  fields.check(settings.colours.empty() || settings.tileset.is<std::string>(), "colours",
               "only a Wang set has colours; give one with --tileset");
  fields.flag("learn", settings.learn,
              "The tileset is a map painted in Tiled, from which the tiles and rules are learnt.");
  fields.check(!settings.learn || settings.tileset.is<std::string>(), "learn",
               "there is no file to learn from; give one with --sample");
  fields.table(
      "roles", settings.roles,
      formatted("Which colour, class or tile of a Tiled file has each role: {}.", joined(kRoleNames)));
  for (const auto& [role, name] : settings.roles) {
    fields.check(contains(kRoleNames, role), "roles",
                 formatted("unknown role {}; {}", inQuotes(role), suggestName(role, kRoleNames)));
    fields.check(role != "ground" || name != kNoRole, "roles",
                 "every map has a ground; name it, or leave the role out");
  }
  fields.list("buildings", settings.buildings, "Hand-made pieces that line the streets of towns.");
  fields.check(settings.buildings.size() <= kMaxBuildings, "buildings",
               formatted("at most {} buildings are allowed", kMaxBuildings));
  fields.section("base", settings.base, "Stage 1: the land, and the plan of its rivers, towns and roads.");
  describeSites(fields, settings.base.sites);
  fields.list("stamps", settings.stamps, "Hand-made pieces, fixed in the world.");
  fields.check(settings.stamps.size() <= kMaxStamps, "stamps",
               formatted("at most {} stamps are allowed", kMaxStamps));
  fields.section("collapse", settings.collapse, "Stage 2: wave function collapse.");
  fields.group("refine", "Stage 3: replacements that add interest.", [&](Fields& refine) {
    refine.seed(settings.refineSeed);
    refine.list("rules", settings.refineRules,
                "Replacements for 3x3 neighbourhoods, tried after the tileset's.");
  });
  fields.group("variants", "Stage 4: the look of each tile.",
               [&](Fields& variants) { variants.seed(settings.variantsSeed); });
  fields.section("scenery", settings.scenery, "Zones and their obstacles, which follow the variants' seed.");
  fields.section("live", settings.live, "A live world, and --stream.");
}

Json endlessSchema() {
  Json schema = settingsSchema<EndlessSettings>();
  schema.find("properties")
      ->find("tileset")
      ->set("anyOf", Json::list({Json::object({{"type", "string"}}), settingsSchema<TilesetSettings>()}));
  return schema;
}

}  // namespace mapgen::endless
