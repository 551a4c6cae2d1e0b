#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments/command.hpp"
#include "mapgen/export/export.hpp"

namespace mapgen::cli {

/// Calls exportMap. If the export's tile sheet would replace one that another Tiled map in the folder uses,
/// the new sheet gets another name.
Export exportSparingOtherMaps(const Map& map, std::string_view format, const ExportOptions& options,
                              FileSource& files, const Arguments& arguments);

/// Writes the files in place of an earlier export of that name, and returns their paths.
std::vector<std::string> saveExport(const Export& result, const std::filesystem::path& out,
                                    const Arguments& arguments);

}  // namespace mapgen::cli
