// Reads and checks the tables of terrains, features and resources.
#include "world/content/tables.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"

namespace mapgen::world {
namespace {

/// Gathers what happened to the rows of a built-in preset while the user's tables were read.
struct InheritedRows {
  std::vector<std::string> moved;
  std::vector<std::string> homeless;
  std::vector<std::string> lostYields;

  void note(const std::string& id, Inheritance fate) {
    if (fate != Inheritance::whole) (fate == Inheritance::moved ? moved : homeless).push_back(id);
  }

  template <class Rows>
  void dropHomeless(Rows& rows, std::size_t firstNoted) const {
    std::erase_if(rows, [&](const TileType& row) {
      return std::find(homeless.begin() + firstNoted, homeless.end(), row.id) != homeless.end();
    });
  }

  std::vector<std::string> warnings() const {
    std::vector<std::string> lines;
    if (!moved.empty()) {
      lines.push_back(
          "these built-in rows name terrains or features that the preset lacks, and keep to the rest "
          "and to its new terrains (to choose, give a terrain \"like\": \"grassland\" or such): " +
          joined(moved));
    }
    if (!homeless.empty())
      lines.push_back("these built-in rows have no habitat left, and are left out: " + joined(homeless));
    if (!lostYields.empty()) {
      lines.push_back(
          "these built-in rows lose the yields that the preset does not list (give each \"yields\" of "
          "your own): " +
          joined(lostYields));
    }
    return lines;
  }
};

void describeType(Fields& fields, TileType& type, const Tables& tables, InheritedRows& inherited) {
  fields.require("id");
  fields.text("id", type.id, "What the map's legend and the other tables call it.");
  fields.check(!type.id.empty() && type.id != "none", "id", "give it a name other than \"none\"");
  fields.text("name", type.name, "What pictures and reports call it. By default, the id.");
  if (type.name.empty()) type.name = titleOf(type.id);
  fields.colour("colour", type.colour, "Its colour in pictures.");
  fields.text("symbol", type.symbol, "Which of the renderer's drawings stands for it.");
  fields.text("rule", type.rule, "What it does in the game, in words.");
  const YieldKeys keys{
      .table = "yields", .range = {-100, 100}, .help = "How much of each yield it gives, by id."};
  if (!describeByYield(fields, keys, tables.yields, type.yields)) inherited.lostYields.push_back(type.id);
  fields.flag("replaces_yields", type.replacesYields,
              "Its yields replace those of the terrain, relief and feature beneath it.");
  fields.number("weight", type.bonusWeight, -100, 100, "What it is worth beyond its yields.");
}

void describePatches(Fields& row, double& cover, double& patchTiles) {
  row.number("cover", cover, 0, 1, "The share of its habitat that it takes.");
  row.number("patch_tiles", patchTiles, 0, 100,
             "The width of its patches; 0 for lone tiles that never touch.");
}

void describeTerrains(Fields& fields, Tables& tables, InheritedRows& inherited) {
  fields.list("terrains", tables.terrains, "The kinds of ground and water.",
              [&](Fields& row, TerrainType& terrain) {
                describeType(row, terrain, tables, inherited);
                terrain.builtIn = row.builtIn("id");
                terrain.water = terrain.id == "ocean" || terrain.id == "coast" || terrain.id == "lake";
                if (row.reading()) terrain.passable = !terrain.water;
                row.flag("passable", terrain.passable,
                         "Whether it can be crossed on foot; by default, if it is land.");
                if (!row.writing() || !terrain.like.empty())
                  row.text("like", terrain.like,
                           "A name, such as grassland, by which inherited rows know this terrain.");
              });
  for (auto [id, terrain] :
       {std::pair{"ocean", &tables.ocean}, {"coast", &tables.coast}, {"lake", &tables.lake}}) {
    *terrain = TerrainId(indexIn(tables.terrains, id, &TerrainType::id));
    fields.check(terrain->valid(), "terrains",
                 std::string("there is no row with the id \"") + id + "\"; every world needs one");
  }
}

TerrainId terrainCalled(Fields& row, const std::string& name, const Tables& tables) {
  const std::vector<std::string> ids = idsOf(tables.terrains);
  const int alike = name.empty() ? -1 : indexIn(tables.terrains, name, &TerrainType::like);
  if (alike >= 0 && !contains(ids, name)) return TerrainId(alike);
  row.check(
      !row.builtIn("terrain") || contains(ids, name), "terrain",
      formatted("this built-in biome names {}, which the preset lacks; give tiles.biomes of your own, or "
                "give one of your terrains \"like\": {}",
                inQuotes(name), inQuotes(name)));
  return TerrainId(row.checkName("terrain", name, ids));
}

void describeBiomes(Fields& fields, Tables& tables) {
  fields.list("biomes", tables.biomes, "Which terrain the land has. Earlier rows choose first.",
              [&](Fields& row, BiomeRow& biome) {
                row.text("terrain", biome.terrainName, "The id of a terrain.");
                biome.terrain = terrainCalled(row, biome.terrainName, tables);
                row.check(!biome.terrain.valid() || !tables[biome.terrain].water, "terrain",
                          "a biome cannot be water; name a terrain of the land");
                describeHabitat(row, biome.habitat, Dweller::terrain, tables);
                describePatches(row, biome.cover, biome.patchTiles);
              });
  const auto takesAll = [](const BiomeRow& row) {
    return !row.habitat.limitsClimate() && !row.habitat.limitsPlace() && row.cover == 1;
  };
  fields.check(!tables.biomes.empty() && takesAll(tables.biomes.back()), "biomes",
               "the last row must take all that is left; end the list with one that gives only a terrain");
}

void describeContent(Fields& fields, Tables& tables, InheritedRows& inherited) {
  fields.list("features", tables.features, "What grows or lies on a tile. Earlier rows choose first.",
              [&](Fields& row, FeatureType& feature) {
                describeType(row, feature, tables, inherited);
                row.flag("passable", feature.passable,
                         "Whether it can be crossed on foot, or on water by ship.");
                inherited.note(feature.id, describeHabitat(row, feature.habitat, Dweller::feature, tables));
                describePatches(row, feature.cover, feature.patchTiles);
                row.flag("wonder", feature.wonder, "A natural wonder, which a map has once at most.");
              });
  inherited.dropHomeless(tables.features, 0);
  const std::size_t homelessFeatures = inherited.homeless.size();
  fields.list(
      "resources", tables.resources, "What can be worked on a tile.",
      [&](Fields& row, ResourceType& resource) {
        describeType(row, resource, tables, inherited);
        row.choice("class", resource.resourceClass, kResourceClassNames, "What kind of resource it is.");
        inherited.note(resource.id, describeHabitat(row, resource.habitat, Dweller::resource, tables));
        row.number("frequency", resource.frequency, 0, 1, "The share of its habitat that it takes.");
        row.integer("spacing", resource.spacing, 1, 20, "The least steps between two of its kind.");
        row.integer("minimum_per_region", resource.minimumPerRegion, 0, 1000,
                    "Each region gets this many, if it has the habitat for them.");
      });
  inherited.dropHomeless(tables.resources, homelessFeatures);
}

/// A yield that is 0 everywhere would be level at every start, and so look fair.
void warnOfUnusedYields(Tables& tables) {
  std::vector<std::string> unused;
  for (int yield = 0; yield < tables.yieldCount(); ++yield) {
    const auto anyGives = [yield](const auto& rows) {
      return std::ranges::any_of(rows, [yield](const TileType& row) { return row.yields[yield] > 0; });
    };
    if (tables.riverYields[yield] <= 0 && !anyGives(tables.terrains) && !anyGives(tables.reliefs) &&
        !anyGives(tables.features) && !anyGives(tables.resources))
      unused.push_back(tables.yields[yield].id);
  }
  if (!unused.empty())
    tables.warnings.push_back("no row gives these yields, so no tile has any: " + joined(unused));
}

}  // namespace

void describe(Fields& fields, Tables& tables) {
  InheritedRows inherited;
  describeYieldTypes(fields, tables.yields);
  describeByYield(fields,
                  {.table = "river_yields",
                   .range = {-100, 100},
                   .help = "What a river adds to its tile, or to both of its banks, by the yields' ids."},
                  tables.yields, tables.riverYields);
  describeTerrains(fields, tables, inherited);
  fields.list("reliefs", tables.reliefs, "What each relief does to a tile.",
              [&](Fields& row, TileType& relief) {
                describeType(row, relief, tables, inherited);
                row.flag("passable", relief.passable, "Whether it can be crossed on foot.");
              });
  const std::vector<std::string> reliefs = idsOf(tables.reliefs);
  fields.check(std::equal(reliefs.begin(), reliefs.end(), kReliefNames.begin(), kReliefNames.end()),
               "reliefs", "the rows must be flat, hills, mountain and volcano, in that order");
  describeBiomes(fields, tables);
  describeContent(fields, tables, inherited);
  if (!fields.reading()) return;
  tables.warnings = inherited.warnings();
  // The usual three come unasked, and a game may have no use for one.
  if (fields.given("yields") && !fields.builtIn("yields") && idsOf(tables.yields) != idsOf(defaultYields()))
    warnOfUnusedYields(tables);
}

}  // namespace mapgen::world
