#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "cli/arguments/command.hpp"
#include "flags/preset_choice.hpp"
#include "io/stage_file.hpp"
#include "mapgen/io/disk_files.hpp"

namespace mapgen::cli {

/// The flags of every kind, grouped by the kinds that take them.
std::vector<OptionGroup> shorthandOptions();

/// From --preset, the kinds' flags and --set. Throws InputError.
ChosenPreset choosePreset(const Arguments& arguments);

/// Where maps come from: a preset, or the stage file of --from.
struct Source {
  std::unique_ptr<DiskFiles> files;
  std::unique_ptr<Generator> generator;
  std::optional<StageFile> stored;
  int storedStage = -1;
  std::filesystem::path storedPath;
};

/// Throws InputError.
Source openSource(const Arguments& arguments);
/// The same for a stage file that has been read from `path`.
Source openStageFile(StageFile file, const std::string& path, const Arguments& arguments);

}  // namespace mapgen::cli
