#include "endless/scenery_rules.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"

namespace mapgen::endless {
namespace {

using obstacles::Spot;

std::string terrainOfTile(const Tile& tile) { return plainTextAt(tile.legend.properties, "terrain"); }

bool answersTo(const Tile& tile, const std::string& name) {
  return name == tile.legend.id || name == terrainOfTile(tile) || contains(tile.groups, name);
}

/// A shore, or another tile between two materials.
bool isBlend(const Tile& tile) {
  const Json* corners = tile.legend.properties.find("corners");
  const auto* materials = corners != nullptr ? corners->as<Json::List>() : nullptr;
  return materials != nullptr && std::ranges::count(*materials, materials->front()) != kSides;
}

bool isAmong(const Tile& tile, const std::vector<std::string>& names) {
  return std::ranges::any_of(names, [&](const std::string& name) { return answersTo(tile, name); });
}

Spot spotOfTile(const Tile& tile, const ScenerySettings& settings, bool water) {
  // A symbol means that something already stands there.
  if (tile.legend.is("road") || tile.legend.is("building") || !tile.legend.symbol.empty() ||
      isAmong(tile, settings.bare))
    return Spot::closed;
  if (isAmong(tile, settings.woods)) return Spot::wood;
  if (isAmong(tile, settings.peaks)) return Spot::peak;
  if (isBlend(tile)) return Spot::closed;
  if (water) return Spot::water;
  return isAmong(tile, settings.hills) ? Spot::narrow : Spot::open;
}

/// Only a warning, so that a preset can replace the tileset of one that it extends.
void warnOfStrayNames(const ScenerySettings& settings, const Tileset& tileset,
                      std::vector<std::string>& warnings) {
  std::vector<std::string> names;
  for (const auto& row : settings.sets.terrains) names.push_back(row.first);
  for (const auto* list : {&settings.woods, &settings.peaks, &settings.hills, &settings.bare, &settings.thin})
    append(names, *list);
  std::erase_if(names, [&](const std::string& name) {
    return std::ranges::any_of(tileset.tiles, [&](const Tile& tile) { return answersTo(tile, name); });
  });
  for (std::string& name : names) name = inQuotes(name);
  if (!names.empty())
    warnings.push_back(formatted("scenery names what the tileset does not have: {}", joined(names)));
}

}  // namespace

void describe(Fields& fields, ScenerySettings& settings) {
  describe(fields, settings.sets);
  fields.flag("imported", settings.imported,
              "Also decorate a tileset from a file. Giving biome files implies it.");
  fields.texts("woods", settings.woods, "The terrains, tiles or groups that trees stand on.");
  fields.texts("peaks", settings.peaks, "Those that mountains stand on.");
  fields.texts("hills", settings.hills, "Those that take small objects only.");
  fields.texts("bare", settings.bare, "Those that take no obstacle.");
  fields.flag("block", settings.block, "Solid obstacles block, and are left out where they would cut a way.");
  fields.texts("thin", settings.thin,
               "The terrains, tiles or groups on which one walks between the obstacles.");
}

SceneryRules::SceneryRules(ScenerySettings& settings, const Tileset& tileset, bool tilesetIsImported,
                           FileSource& files)
    : grounds_(tileset.tiles.size()), block_(settings.block) {
  const bool ownFiles =
      settings.sets.biomes != obstacles::Settings().biomes || !settings.sets.objects.empty();
  if (tilesetIsImported && !settings.imported && !ownFiles) return;
  catalogue_ = loadCatalogue(settings.sets, files);
  settings.sets = catalogue_.settings;
  if (!settings.sets.enabled) return;
  std::vector<std::string> terrains;
  for (int index = 0; index < tileset.count(); ++index) {
    const std::string terrain = terrainOfTile(tileset.tiles[index]);
    const std::string mapped = mappedTerrain(settings.sets, terrain);
    Ground& ground = grounds_[index];
    ground.thin = isAmong(tileset.tiles[index], settings.thin);
    ground.biomeTerrain = catalogue_.findBiomeTerrain(mapped.empty() ? terrain : mapped);
    if (!ground.biomeTerrain.valid()) continue;
    if (!contains(terrains, terrain)) terrains.push_back(terrain);
    ground.terrain = indexIn(terrains, terrain);
    ground.water = terrain == "water" || catalogue_.biomeTerrains[ground.biomeTerrain].id == "water";
    ground.spot = spotOfTile(tileset.tiles[index], settings, ground.water);
  }
  active_ = !terrains.empty();
  if (active_ && !tilesetIsImported) warnOfStrayNames(settings, tileset, catalogue_.warnings);
  if (!active_ && (ownFiles || settings.imported))
    catalogue_.warnings.emplace_back(
        "no tile has a terrain that scenery.terrains maps, so there are no zones");
}

}  // namespace mapgen::endless
