#pragma once

#include <string_view>
#include <vector>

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

/// The formats that take maps of this kind.
std::vector<std::string_view> exportFormatsOf(Kind kind);
/// The format's file extension with its dot. Empty if its files have none, or if it writes a folder. Throws
/// InputError.
std::string_view usualExtension(std::string_view format);
/// Everything but the files, as `export --json` and the C interface give it: notes, facts, instructions,
/// fairness and errors.
Json exportSummary(const Export& result);

/// A row of export_registry.cpp.
struct Exporter {
  std::string_view format;
  std::string_view extension;
  Export (*write)(const ExportJob&);
  /// The presets that have a game's tables, the usual one first. Empty for a format that is no game.
  std::vector<std::string_view> editions;
  bool worldsOnly = true;
};

/// Writes the game's file, reads it back, and judges what it holds by the game's tables. If that is less fair
/// than the map was, it is evened out on the same land and written again.
Export exportFairly(const Map& map, const Exporter& game, const ExportOptions& options, FileSource& files);

}  // namespace mapgen
