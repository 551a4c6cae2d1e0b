#pragma once

#include <optional>
#include <vector>

#include "endless/country/blueprint.hpp"
#include "endless/settings.hpp"
#include "mapgen/preset/file_source.hpp"

namespace mapgen::endless {

/// A preset's tileset with the preset's own rules, roles and buildings added.
struct LoadedTileset {
  Tileset tileset;
  std::optional<InputFile> file;
  std::vector<FileRecord> buildingFiles;
  std::optional<Country> country;  ///< if it is from Tiled, and its terrains are planned
  SteeredTerrains steered;
};

/// Renames the files in the settings as the recipe records them. With `fitWeights`, a sample that has no
/// country gets the weights that give its tiles their painted shares. Throws InputError.
LoadedTileset loadTileset(const Json& preset, EndlessSettings& settings, FileSource& files, bool fitWeights);

}  // namespace mapgen::endless
