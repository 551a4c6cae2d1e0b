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
using SoilId = Id<struct SoilTag>;
using SetsByType = std::array<std::vector<SetId>, kTypeCount>;

/// A terrain as biome files name it, with all that its zones draw from.
struct Soil {
  std::string id;
  Level level = Level::surface;
  SetsByType sets;
  std::vector<double> factionWeights;  ///< in the order of Catalogue::factions
};

/// The sets of one preset, read and indexed once for all its seeds.
struct Catalogue {
  Settings settings;  ///< names each file as the recipe records it
  IdVector<SetId, ObstacleSet> sets;
  IdVector<SoilId, Soil> soils;
  std::vector<Faction> factions;  ///< with plain ids; the last is "none"
  std::vector<FileRecord> files;
  std::vector<std::string> warnings;

  /// The soil that one of the map's ids is mapped to, or none.
  SoilId soilOf(std::string_view id) const;
  SoilId findSoil(std::string_view terrain) const;
};

/// Opens the biome and object files that the settings name. Throws InputError.
Catalogue loadCatalogue(Settings settings, FileSource& files);

/// The same from files that are already open, whatever the settings name. Later masks win.
Catalogue makeCatalogue(Settings settings, std::span<const InputFile> biomeFiles,
                        std::span<const InputFile> objectFiles);

}  // namespace mapgen::obstacles
