#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "mapgen/core/json.hpp"

namespace mapgen {

struct OutputFile {
  std::string name;  ///< relative to the folder
  std::function<void(const TextSink&)> produce;
};

/// Replaces one map in a folder with another, so that no failure or kill leaves files of both.
///
/// The new files are written to a hidden folder first; if that fails, the old map stays whole. Then the old
/// files go, in the order of `ownNames`, and the new ones move in, `files.front()` last: where that file is
/// present, the folder is complete. Only files among `ownNames` that mapgen wrote are removed. Throws
/// OutputError.
void replaceFolderContent(const std::filesystem::path& folder, const std::vector<OutputFile>& files,
                          const std::vector<std::string>& ownNames, int jobs);

}  // namespace mapgen
