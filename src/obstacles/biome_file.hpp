#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "mapgen/preset/file_source.hpp"
#include "obstacles/obstacle_set.hpp"

namespace mapgen::obstacles {

struct Biomes {
  std::vector<ObstacleSet> sets;  ///< those that are switched on; their templates have no masks yet
  std::vector<std::string> warnings;
};

/// Reads VCMI biome files: all definitions first, then the patches, in the order of the files. Any terrain
/// outside `knownTerrains` earns a warning. Throws InputError.
Biomes readBiomes(std::span<const InputFile> files, std::span<const std::string> knownTerrains);

/// Whether a document is shaped like a biome file, and not like a preset, map or tileset.
bool looksLikeBiomes(const Json& document);

/// The key is the plainId() of a template.
using Masks = std::map<std::string, Mask>;

/// Adds the masks in a VCMI object file, replacing any with the same id, and returns their number. Throws
/// InputError.
int readMasks(const InputFile& file, Masks& masks);

/// The mask of a template that no object file describes.
Mask defaultMask(ObjectType type);

/// Whether a document is shaped like an object file.
bool looksLikeObjects(const Json& document);

}  // namespace mapgen::obstacles
