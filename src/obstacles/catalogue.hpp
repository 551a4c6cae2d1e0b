#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "mapgen/core/id.hpp"
#include "mapgen/preset/file_source.hpp"
#include "obstacles/settings.hpp"

namespace mapgen::obstacles {

using SetId = Id<struct SetTag>;
using BiomeTerrainId = Id<struct BiomeTerrainTag>;
using SetsByType = std::array<std::vector<SetId>, kTypeCount>;

/// A terrain as biome files name it, with the sets and factions that its zones choose from.
struct BiomeTerrain {
  std::string id;
  Level level = Level::surface;
  SetsByType sets;
  std::vector<double> factionWeights;  ///< in the order of Catalogue::factions
};

/// The sets of one preset, read and indexed once for all its seeds.
struct Catalogue {
  Settings settings;  ///< names each file as the recipe records it
  IdVector<SetId, ObstacleSet> sets;
  IdVector<BiomeTerrainId, BiomeTerrain> biomeTerrains;
  std::vector<Faction> factions;  ///< with plain ids; the last is "none"
  std::vector<FileRecord> files;
  std::vector<std::string> warnings;

  /// The terrain that one of the map's terrains or features is mapped to, or an invalid id.
  BiomeTerrainId biomeTerrainOf(std::string_view id) const;
  BiomeTerrainId findBiomeTerrain(std::string_view terrain) const;
};

/// Opens the biome and object files that the settings name. Throws InputError.
Catalogue loadCatalogue(Settings settings, FileSource& files);

/// Makes the catalogue from files that are already open. Where two files have a mask for one template, the
/// later one is used.
Catalogue makeCatalogue(Settings settings, std::span<const InputFile> biomeFiles,
                        std::span<const InputFile> objectFiles);

}  // namespace mapgen::obstacles
