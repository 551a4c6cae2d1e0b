#pragma once

#include <string>
#include <vector>

#include "mapgen/preset/file_source.hpp"

namespace mapgen::obstacles {

inline constexpr std::string_view kBiomesRole = "biomes";
inline constexpr std::string_view kObjectsRole = "objects";

struct SceneryFiles {
  std::vector<InputFile> biomes;
  std::vector<InputFile> objects;
  std::vector<std::string> notes;  ///< one for each file in a folder that was skipped
};

/// What the values of --biomes and --objects name: files, folders of them, mods, or our own sets. A mod
/// brings its objects along. Content given twice counts once. Throws InputError.
SceneryFiles openSceneryFiles(const std::vector<std::string>& biomes, const std::vector<std::string>& objects,
                              FileSource& files);

/// The JSON of a biome or object file, or what a mod.json holds under `role`. Throws InputError.
Json readSceneryJson(const InputFile& file, std::string_view role);

}  // namespace mapgen::obstacles
