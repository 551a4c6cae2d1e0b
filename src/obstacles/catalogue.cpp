#include "obstacles/catalogue.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "obstacles/biome_file.hpp"
#include "obstacles/scenery_files.hpp"

namespace mapgen::obstacles {
namespace {

std::vector<std::string> knownTerrains(const Settings& settings) {
  std::vector<std::string> known(kVcmiTerrains.begin(), kVcmiTerrains.end());
  for (const auto& [ours, theirs] : settings.terrains) {
    const std::string id = plainId(theirs);
    if (id != kNone && !contains(known, id, plainId)) known.push_back(id);
  }
  return known;
}

void giveMasks(Catalogue& catalogue, std::span<const InputFile> objectFiles) {
  Masks masks;
  for (const InputFile& file : objectFiles) {
    if (readMasks(file, masks) > 0) continue;
    catalogue.warnings.push_back(formatted(
        "{}: holds no mask; they are sought at <object>.types.<type>.templates.<id>.mask", file.record.name));
  }
  for (ObstacleSet& set : catalogue.sets) {
    for (Template& model : set.templates) {
      const auto known = masks.find(plainId(model.id));
      model.mask = known != masks.end() ? known->second : defaultMask(set.type);
    }
    // Placing tries the large ones first and ends with the smallest.
    std::ranges::stable_sort(set.templates, [](const Template& a, const Template& b) {
      return a.mask.offsets.size() > b.mask.offsets.size();
    });
  }
}

BiomeTerrain makeBiomeTerrain(const Catalogue& catalogue, const std::string& id) {
  const Settings& settings = catalogue.settings;
  BiomeTerrain biomeTerrain{
      id, contains(settings.underground, id, plainId) ? Level::underground : settings.level, {}, {}};
  for (const SetId set : catalogue.sets.ids()) {
    const std::vector<std::string>& terrains = catalogue.sets[set].terrains;
    if (contains(terrains, id)) biomeTerrain.sets[indexOf(catalogue.sets[set].type)].push_back(set);
  }
  for (const Faction& faction : settings.factions)
    biomeTerrain.factionWeights.push_back(contains(faction.home, id, plainId) ? faction.homeWeight
                                                                              : faction.weight);
  const bool anyFaction =
      std::ranges::any_of(biomeTerrain.factionWeights, [](double weight) { return weight > 0; });
  biomeTerrain.factionWeights.push_back(anyFaction ? 0 : 1);
  return biomeTerrain;
}

}  // namespace

BiomeTerrainId Catalogue::findBiomeTerrain(std::string_view terrain) const {
  return BiomeTerrainId(indexIn(biomeTerrains, terrain, &BiomeTerrain::id));
}

BiomeTerrainId Catalogue::biomeTerrainOf(std::string_view id) const {
  return findBiomeTerrain(mappedTerrain(settings, id));
}

Catalogue makeCatalogue(Settings settings, std::span<const InputFile> biomeFiles,
                        std::span<const InputFile> objectFiles) {
  Catalogue catalogue;
  const std::vector<std::string> terrains = knownTerrains(settings);
  Biomes biomes = readBiomes(biomeFiles, terrains);
  catalogue.settings = std::move(settings);
  catalogue.sets.raw() = std::move(biomes.sets);
  catalogue.warnings = std::move(biomes.warnings);
  giveMasks(catalogue, objectFiles);
  catalogue.factions = catalogue.settings.factions;
  catalogue.factions.emplace_back();
  for (Faction& faction : catalogue.factions) faction.id = plainId(faction.id);
  for (const std::string& id : terrains)
    catalogue.biomeTerrains.raw().push_back(makeBiomeTerrain(catalogue, id));
  for (const std::span<const InputFile> group : {biomeFiles, objectFiles}) {
    for (const InputFile& file : group) {
      if (!file.record.role.empty()) catalogue.files.push_back(file.record);
    }
  }
  return catalogue;
}

Catalogue loadCatalogue(Settings settings, FileSource& files) {
  const bool builtIn = contains(settings.biomes, kBuiltInBiomes);
  if (!settings.enabled) {
    if (!builtIn || settings.biomes.size() > 1 || !settings.objects.empty())
      refuse(
          "biome or object files are given, but scenery is switched off; set scenery's \"enabled\" to true");
    return makeCatalogue(std::move(settings), {}, {});
  }
  const SceneryFiles opened = openSceneryFiles(settings.biomes, settings.objects, files);
  // The recipe names each file, in place of its folder.
  settings.biomes.clear();
  settings.objects.clear();
  for (const InputFile& file : opened.biomes) settings.biomes.push_back(file.record.name);
  for (const InputFile& file : std::span(opened.objects).subspan(builtIn ? 1 : 0))
    settings.objects.push_back(file.record.name);
  Catalogue catalogue = makeCatalogue(std::move(settings), opened.biomes, opened.objects);
  catalogue.warnings.insert(catalogue.warnings.begin(), opened.notes.begin(), opened.notes.end());
  return catalogue;
}

}  // namespace mapgen::obstacles
