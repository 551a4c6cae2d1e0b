
#include "cli/check/check.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "mapgen/io/disk_files.hpp"
#include "mapgen/io/preset_file.hpp"
#include "obstacles/biome_file.hpp"
#include "obstacles/choice.hpp"
#include "obstacles/scenery_files.hpp"

namespace mapgen::cli {
namespace {

using obstacles::Catalogue;

/// Zones get their factions as in the default preset.
obstacles::Settings settingsForCheck() {
  const Json preset = loadPreset("continents");
  const JsonView factions = JsonView(preset).at("tiles").at("scenery").at("factions");
  return readSettings<obstacles::Settings>(Json::object({{"factions", factions.json()}}));
}

InputFile asInput(const CheckedFile& file) {
  return {{{}, file.path, contentHash(file.bytes)}, file.path, file.bytes};
}

/// The files that the flags name, and last the one being checked, or else the files of its mod.
obstacles::SceneryFiles filesWith(const InputFile& checked, bool isMod, const Arguments& arguments) {
  DiskFiles disk;
  std::vector<std::string> names = arguments.values("biomes");
  if (isMod) names.push_back(checked.location);
  obstacles::SceneryFiles files = obstacles::openSceneryFiles(names, arguments.values("objects"), disk);
  if (isMod) return files;
  std::erase_if(files.biomes, [&](const InputFile& file) { return file.record.hash == checked.record.hash; });
  files.biomes.push_back(checked);
  return files;
}

/// A catalogue that indexes the mods' own terrains too, but keeps the warnings about them.
Catalogue catalogueOfAllTerrains(std::span<const InputFile> biomes, std::span<const InputFile> objects) {
  obstacles::Settings settings = settingsForCheck();
  Catalogue plain = makeCatalogue(settings, biomes, objects);
  for (const obstacles::ObstacleSet& set : plain.sets) {
    for (const std::string& terrain : set.terrains) settings.terrains.emplace_back(terrain, terrain);
  }
  Catalogue full = makeCatalogue(settings, biomes, objects);
  full.warnings = std::move(plain.warnings);
  return full;
}

void tabulateSets(const Catalogue& catalogue, Verdict& verdict) {
  verdict.lines.push_back(formatted("{:<12} {}  fall-back", "terrain", joined(obstacles::kTypeNames, "  ")));
  Json terrains = Json::object();
  for (const obstacles::BiomeTerrainId id : catalogue.biomeTerrains.ids()) {
    const obstacles::BiomeTerrain& biomeTerrain = catalogue.biomeTerrains[id];
    std::string line = formatted("{:<12} ", biomeTerrain.id);
    Json row = Json::object();
    for (int type = 0; type < obstacles::kTypeCount; ++type) {
      line += formatted("{:>{}}  ", biomeTerrain.sets[type].size(), obstacles::kTypeNames[type].size());
      row.set(obstacles::kTypeNames[type], biomeTerrain.sets[type].size());
    }
    const std::string_view risk = obstacles::kFallbackRiskNames[static_cast<int>(
        fallbackRisk(catalogue, id, biomeTerrain.id == "water"))];
    row.set("fallback", risk);
    terrains.set(biomeTerrain.id, std::move(row));
    verdict.lines.push_back(line.append(risk));
  }
  verdict.details.set("terrains", std::move(terrains));
}

Verdict checkObjects(const InputFile& file) {
  obstacles::Masks masks;
  const int count = obstacles::readMasks(file, masks);
  Verdict verdict{"objects"};
  verdict.lines = {formatted("{} templates with a mask", count)};
  verdict.details.set("masks", count);
  return verdict;
}

}  // namespace

std::optional<Verdict> checkBiomes(const CheckedFile& file, const Arguments& arguments) {
  if (!file.json) return std::nullopt;
  if (obstacles::looksLikeObjects(*file.json)) return checkObjects(asInput(file));
  const bool mod = lowerCase(pathOf(file.path).filename().string()) == "mod.json";
  if (!mod && !obstacles::looksLikeBiomes(*file.json)) return std::nullopt;
  const obstacles::SceneryFiles files = filesWith(asInput(file), mod, arguments);
  const std::vector<InputFile>& biomes = files.biomes;
  const Catalogue catalogue = catalogueOfAllTerrains(biomes, files.objects);

  Verdict verdict{"biomes"};
  verdict.lines = {formatted("{} sets in {}", catalogue.sets.size(), counted(std::ssize(biomes), "file"))};
  verdict.details.set("sets", catalogue.sets.size());
  tabulateSets(catalogue, verdict);
  verdict.warnings = files.notes;
  for (const std::string& warning : catalogue.warnings) {
    // The file's own name is printed before each warning.
    const bool own = warning.starts_with(file.path + ":");
    verdict.warnings.push_back(own ? "line " + warning.substr(file.path.size() + 1) : warning);
  }
  return verdict;
}

}  // namespace mapgen::cli
