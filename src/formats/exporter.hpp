#pragma once

#include "core/json_view.hpp"
#include "formats/common/signature.hpp"
#include "mapgen/export/export.hpp"

// To add a format: write one of these functions in a file of its own, and give it a row in
// export_registry.cpp.
namespace mapgen {

struct ExportJob {
  const Map& map;
  const ExportOptions& options;
  JsonView mapping;  ///< <format>_mapping.json, with the user's laid over it
  FileSource& files;
  games::Rules rules;             ///< what a game's file is judged by
  const Map* original = nullptr;  ///< the user's map, of which `map` may be an evened-out copy
};

/// A format's built-in mapping, merged with the user's.
Json mappingFor(std::string_view format, const std::optional<Json>& own);

Export exportTiled(const ExportJob& job);
Export exportFreeciv(const ExportJob& job);
Export exportWesnoth(const ExportJob& job);
Export exportCiv5(const ExportJob& job);
Export exportUnciv(const ExportJob& job);
Export exportCiv7(const ExportJob& job);
Export exportGeoJson(const ExportJob& job);
Export exportCsv(const ExportJob& job);
Export exportHeightmap(const ExportJob& job);

}  // namespace mapgen
