#include "world/tables.hpp"

#include <algorithm>

#include "core/math.hpp"
#include "core/text.hpp"
#include "mapgen/map/map.hpp"

namespace mapgen::world {
namespace {

constexpr std::array<std::string_view, 7> kWaterNeedNames{
    "any", "river", "no_river", "fresh_water", "no_fresh_water", "seaside", "inland"};
constexpr std::array<std::string_view, 3> kOnlyInNames{"anywhere", kRegionNames[0], kRegionNames[1]};

void describeYields(Fields& fields, Yields& yields) {
  fields.integer("food", yields.food, -100, 100, "Food.");
  fields.integer("production", yields.production, -100, 100, "Production.");
  fields.integer("trade", yields.trade, -100, 100, "Trade.");
}

void describeType(Fields& fields, TileType& type) {
  fields.require("id");
  fields.text("id", type.id, "What the map's legend and the other tables call it.");
  fields.check(!type.id.empty() && type.id != "none", "id", "give it a name other than \"none\"");
  fields.text("name", type.name, "What pictures and reports call it. By default, the id.");
  if (type.name.empty()) type.name = titleOf(type.id);
  fields.colour("colour", type.colour, "Its colour in pictures.");
  fields.text("symbol", type.symbol, "Which of the renderer's drawings stands for it.");
  fields.text("rule", type.rule, "What it does in the game, in words.");
  describeYields(fields, type.yields);
  fields.flag("replaces_yields", type.replacesYields,
              "Its yields replace those of the terrain, relief and feature beneath it.");
  fields.number("weight", type.bonusWeight, -100, 100, "What it is worth beyond its yields.");
}

void describeFilter(Fields& fields, Fields::Key key, RowFilter& filter, std::vector<std::string> ids,
                    Fields::Help help) {
  fields.texts(key, filter.names, help);
  if (!fields.reading() || filter.names.empty()) return;
  ids.insert(ids.begin(), "none");
  filter.allowed.assign(ids.size(), 0);
  for (const std::string& name : filter.names) {
    if (const int row = fields.checkName(key, name, ids); row >= 0) filter.allowed[row] = 1;
  }
}

void describeClimate(Fields& fields, Interval& temperature, Interval& rainfall) {
  fields.interval("temperature", temperature, -100, 100, "Degrees Celsius.");
  fields.interval("rainfall", rainfall, 0, 100000, "Millimetres a year.");
}

void describeHabitat(Fields& fields, Habitat& habitat, const Tables& tables) {
  describeFilter(fields, "terrains", habitat.terrains, idsOf(tables.terrains),
                 "The terrains that it stands on; any, if left out.");
  describeFilter(fields, "reliefs", habitat.reliefs, idsOf(tables.reliefs),
                 "The reliefs that it stands on; any, if left out.");
  describeClimate(fields, habitat.temperature, habitat.rainfall);
  fields.interval("elevation", habitat.elevation, -20000, 20000, "Metres above the sea.");
  fields.choice("water", habitat.water, kWaterNeedNames, "The water that it needs, or shuns.");
  int region = static_cast<int>(habitat.region) + 1;
  fields.choice("region", region, kOnlyInNames, "The only region that has it.");
  habitat.region = static_cast<Region>(region - 1);
}

void describeTerrains(Fields& fields, Tables& tables) {
  fields.list("terrains", tables.terrains, "The kinds of ground and water.",
              [](Fields& row, TerrainType& terrain) {
                describeType(row, terrain);
                terrain.water = terrain.id == "ocean" || terrain.id == "coast" || terrain.id == "lake";
                if (terrain.water) {
                  terrain.passable = false;
                } else {
                  row.flag("passable", terrain.passable, "Whether it can be crossed on foot.");
                }
              });
  const std::vector<std::string> ids = idsOf(tables.terrains);
  for (auto [id, terrain] :
       {std::pair{"ocean", &tables.ocean}, {"coast", &tables.coast}, {"lake", &tables.lake}}) {
    const auto row = std::find(ids.begin(), ids.end(), id);
    fields.check(row != ids.end(), "terrains",
                 std::string("there is no row with the id \"") + id + "\"; every world needs one");
    *terrain = TerrainId(static_cast<int>(row - ids.begin()));
  }
  fields.list("biomes", tables.biomes, "The first row that matches a land tile's climate gives its terrain.",
              [&](Fields& row, BiomeRow& biome) {
                row.text("terrain", biome.terrainName, "The id of a terrain.");
                biome.terrain = TerrainId(row.checkName("terrain", biome.terrainName, ids));
                row.check(!biome.terrain.valid() || !tables[biome.terrain].water, "terrain",
                          "a biome cannot be water; name a terrain of the land");
                describeClimate(row, biome.temperature, biome.rainfall);
              });
  const BiomeRow open;
  const auto covers = [](const Interval& given, const Interval& all) {
    return given.low == all.low && given.high == all.high;
  };
  fields.check(!tables.biomes.empty() && covers(tables.biomes.back().temperature, open.temperature) &&
                   covers(tables.biomes.back().rainfall, open.rainfall),
               "biomes",
               "the last row must take all that is left; end the list with one that gives only a terrain");
}

void describeContent(Fields& fields, Tables& tables) {
  fields.list("features", tables.features, "What grows or lies on a tile. Earlier rows choose first.",
              [&](Fields& row, FeatureType& feature) {
                describeType(row, feature);
                row.flag("passable", feature.passable, "Whether it can be crossed on foot.");
                describeHabitat(row, feature.habitat, tables);
                row.number("cover", feature.cover, 0, 1, "The share of its habitat that it takes.");
                row.number("patch_tiles", feature.patchTiles, 0, 100,
                           "The width of its patches; 0 for lone tiles that never touch.");
                row.flag("wonder", feature.wonder, "A natural wonder, which a map has once at most.");
              });
  fields.list(
      "resources", tables.resources, "What can be worked on a tile.",
      [&](Fields& row, ResourceType& resource) {
        describeType(row, resource);
        row.choice("class", resource.resourceClass, kResourceClassNames, "What kind of resource it is.");
        describeHabitat(row, resource.habitat, tables);
        describeFilter(row, "features", resource.habitat.features, idsOf(tables.features),
                       "The features that it stands on, with \"none\" for a bare tile; any, if left out.");
        row.number("frequency", resource.frequency, 0, 1, "The share of its habitat that it takes.");
        row.integer("spacing", resource.spacing, 1, 20, "The least steps between two of its kind.");
        row.integer("minimum_per_region", resource.minimumPerRegion, 0, 1000,
                    "Each region gets this many, if it has the habitat for them.");
      });
}

bool meets(WaterNeed need, const Tile& tile) {
  switch (need) {
    case WaterNeed::river:
      return tile.river != kNoRiver;
    case WaterNeed::noRiver:
      return tile.river == kNoRiver;
    case WaterNeed::freshWater:
      return tile.freshWater;
    case WaterNeed::noFreshWater:
      return !tile.freshWater;
    case WaterNeed::seaside:
      return tile.besideSea;
    case WaterNeed::inland:
      return !tile.besideSea;
    case WaterNeed::any:
      break;
  }
  return true;
}

/// From the ground up.
template <class Visit>
void forEachType(const Tables& tables, const Tile& tile, Visit visit) {
  visit(tables[tile.terrain]);
  visit(tables[tile.relief]);
  if (tile.feature.valid()) visit(tables[tile.feature]);
  if (tile.resource.valid()) visit(tables[tile.resource]);
}

Yields sumOf(const Yields& a, const Yields& b) {
  return {a.food + b.food, a.production + b.production, a.trade + b.trade};
}

}  // namespace

bool Habitat::suits(const Tile& tile) const {
  return terrains.allows(tile.terrain.index()) && reliefs.allows(static_cast<int>(tile.relief)) &&
         features.allows(tile.feature.index()) && temperature.contains(tile.temperatureTenths / 10.0) &&
         rainfall.contains(tile.rainfallMm) && elevation.contains(tile.elevationMetres) &&
         meets(water, tile) && (region == Region::none || region == tile.region);
}

bool Tables::isPassable(const Tile& tile) const {
  bool passable = !tile.blocked;
  forEachType(*this, tile, [&](const TileType& type) { passable = passable && type.passable; });
  return passable;
}

Yields Tables::yieldsOf(const Tile& tile) const {
  Yields total;
  if (tile.blocked) return total;
  forEachType(*this, tile, [&](const TileType& type) {
    total = type.replacesYields ? type.yields : sumOf(total, type.yields);
  });
  if (tile.river != kNoRiver) total = sumOf(total, riverYields);
  return {std::max(total.food, 0), std::max(total.production, 0), std::max(total.trade, 0)};
}

std::int32_t Tables::scaledWeightOf(const Tile& tile) const {
  if (tile.blocked) return 0;
  const Yields yields = yieldsOf(tile);
  double weight =
      yields.food * foodWeight + yields.production * productionWeight + yields.trade * tradeWeight;
  forEachType(*this, tile, [&](const TileType& type) { weight += type.bonusWeight; });
  return roundToInt(weight * powerOfTen(kWeightDecimals));
}

void describe(Fields& fields, Tables& tables) {
  fields.group("weights", "What each yield adds to a tile's weight.", [&](Fields& weights) {
    weights.number("food", tables.foodWeight, 0, 50, "The weight of one food.");
    weights.number("production", tables.productionWeight, 0, 50, "The weight of one production.");
    weights.number("trade", tables.tradeWeight, 0, 50, "The weight of one trade.");
  });
  fields.group("river_yields", "What a river adds to its tile.",
               [&](Fields& river) { describeYields(river, tables.riverYields); });
  describeTerrains(fields, tables);
  fields.list("reliefs", tables.reliefs, "What each relief does to a tile.",
              [](Fields& row, TileType& relief) {
                describeType(row, relief);
                row.flag("passable", relief.passable, "Whether it can be crossed on foot.");
              });
  const std::vector<std::string> reliefs = idsOf(tables.reliefs);
  fields.check(std::equal(reliefs.begin(), reliefs.end(), kReliefNames.begin(), kReliefNames.end()),
               "reliefs", "the rows must be flat, hills, mountain and volcano, in that order");
  describeContent(fields, tables);
}

}  // namespace mapgen::world
