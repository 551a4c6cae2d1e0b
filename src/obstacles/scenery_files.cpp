#include "obstacles/scenery_files.hpp"

#include <algorithm>

#include "core/embedded.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "obstacles/biome_file.hpp"
#include "obstacles/settings.hpp"

namespace mapgen::obstacles {
namespace {

InputFile builtInFile(const std::string& path) {
  return {{{}, std::string(kBuiltInBiomes), {}}, path, std::string(findEmbedded(path).value_or(""))};
}

std::string fileNameOf(const std::string& path) { return pathOf(path).filename().string(); }

void addOnce(std::vector<InputFile>& files, InputFile file) {
  const auto same = [&](const InputFile& other) { return other.record.hash == file.record.hash; };
  if (std::ranges::none_of(files, same)) files.push_back(std::move(file));
}

/// Most of a mod's objects are no obstacles, so a fault in one of their files must not stop the map.
void addObjectsOfMod(SceneryFiles& found, InputFile file) {
  try {
    // Notes are stored in maps, so they name a file as the recipe does.
    if (Masks masks; readMasks({file.record, file.record.name, file.bytes}, masks) > 0)
      addOnce(found.objects, std::move(file));
  } catch (const InputError& error) {
    found.notes.push_back(formatted("{} (so this file gives no footprints)", error.what()));
  }
}

void addNamed(SceneryFiles& found, std::string_view role, const std::string& name, FileSource& source) {
  const bool biomes = role == kBiomesRole;
  bool any = false;
  for (InputFile& file : source.openAll(role, name)) {
    if (file.record.role != role) {
      addObjectsOfMod(found, std::move(file));
      continue;
    }
    const Json document = readSceneryJson(file, role);
    const bool fromFolder = fileNameOf(file.record.name) != fileNameOf(name);
    if (fromFolder && !(biomes ? looksLikeBiomes(document) : looksLikeObjects(document))) {
      found.notes.push_back(formatted(
          "{}: passed over, since it holds no {}{}", file.record.name, biomes ? "obstacle sets" : "objects",
          biomes && looksLikeObjects(document) ? "; give it with --objects for its footprints" : ""));
      continue;
    }
    addOnce(biomes ? found.biomes : found.objects, std::move(file));
    any = true;
  }
  if (!any)
    refuse("{}: nothing in this folder holds {}; give another", name, biomes ? "obstacle sets" : "objects");
}

}  // namespace

SceneryFiles openSceneryFiles(const std::vector<std::string>& biomes, const std::vector<std::string>& objects,
                              FileSource& files) {
  SceneryFiles found;
  if (contains(biomes, kBuiltInBiomes)) found.objects.push_back(builtInFile("presets/scenery/objects.json"));
  for (const std::string& name : biomes) {
    if (name == kBuiltInBiomes) {
      addOnce(found.biomes, builtInFile("presets/scenery/biomes.json"));
    } else {
      addNamed(found, kBiomesRole, name, files);
    }
  }
  for (const std::string& name : objects) addNamed(found, kObjectsRole, name, files);
  return found;
}

Json readSceneryJson(const InputFile& file, std::string_view role) {
  Json document = parseJson(file.bytes, file.location);
  const Json* inner = lowerCase(fileNameOf(file.record.name)) == "mod.json" ? document.find(role) : nullptr;
  return inner != nullptr && inner->is<Json::Object>() ? *inner : document;
}

}  // namespace mapgen::obstacles
