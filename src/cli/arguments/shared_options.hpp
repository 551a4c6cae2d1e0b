#pragma once

#include <filesystem>

#include "cli/arguments/command.hpp"
#include "cli/files/user_files.hpp"
#include "mapgen/io/disk_files.hpp"
#include "mapgen/map/map.hpp"
#include "mapgen/render/picture_options.hpp"

// Options that several commands take, each described and read in one place.
namespace mapgen::cli {

Option jobsOption();
/// By default, the cores that this process may use.
int readJobs(const Arguments& arguments);

Option strictOption();

OptionGroup pictureOptions();
PictureOptions readPictureOptions(const Arguments& arguments);
/// For a command that has drawn the map as a PNG, whose font lacks some scripts.
void warnOfUnshownLabels(const Map& map);

/// --mask and the like, for a command that reads a stored recipe.
OptionGroup outsideFileOptions();
/// Finds a stored recipe's outside files: through their flags, as recorded, or beside `storedFile`.
DiskFiles filesFor(const Recipe& recipe, const std::filesystem::path& storedFile, const Arguments& arguments);
/// Throws InputError for an outside file's flag that the recipe has no use for.
void refuseUnusedFiles(const Recipe& recipe, const Arguments& arguments);

}  // namespace mapgen::cli
