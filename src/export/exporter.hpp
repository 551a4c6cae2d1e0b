#pragma once

#include "core/json_view.hpp"
#include "mapgen/export/export.hpp"

// To add a format: write one of these functions in a file of its own, and give it a row in registry.cpp.
namespace mapgen {

struct ExportJob {
  const Map& map;
  const ExportOptions& options;
  JsonView mapping;  ///< mappings/<format>.json, with the user's laid over it
  FileSource& files;
};

Export exportTiled(const ExportJob& job);
Export exportFreeciv(const ExportJob& job);
Export exportWesnoth(const ExportJob& job);
Export exportGeoJson(const ExportJob& job);
Export exportCsv(const ExportJob& job);
Export exportHeightmap(const ExportJob& job);

}  // namespace mapgen
